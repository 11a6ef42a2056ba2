"""The layout being worked on. The campaign keeps one for each game and product, and each change to it is an action."""

from dataclasses import replace
from functools import lru_cache

from gmkit.campaign.fight.npcs import npc_entries, printed_people
from gmkit.dashboards.print import edits
from gmkit.dashboards.print.worker import Job
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.printing.layout import Layout, layout_text, parse_layout
from gmkit.printing.selection import entry_id
from gmkit.printing.source import Source

PRODUCTS = ("screen", "sheet", "jobs", "cards", "handout")
_read = lru_cache(maxsize=8)(parse_layout)


class Draft:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._source: tuple[object, Source] | None = None

    @property
    def product(self) -> str:
        return str(self.session.setting("print.product", "screen"))

    @property
    def key(self) -> str:
        return self._key(self.product)

    @property
    def layout(self) -> Layout:
        return self._layout(self.product)

    def change(self, label: str, layout: Layout) -> None:
        """The GM has one kind of paper, so the other products follow a change of it."""
        before = self.layout
        changed = {self.product: layout} if layout != before else {}
        for product in PRODUCTS if layout.paper != before.paper else ():
            changed.setdefault(product, edits.loosened(replace(self._layout(product), paper=layout.paper)))
        with self.session.action(label) as change:
            change.game.layouts |= {product: layout_text(each) for product, each in changed.items()}

    def source(self) -> Source:
        """For listing: it works out no ready-made odds."""
        layout, extra = self.layout, npc_entries(self.session.campaign.state)
        made_of = (self.session.rules, layout.tables, layout.odds, extra)
        if not self._source or self._source[0] != made_of:
            bare = Layout(layout.system, rules=self._rules(), tables=layout.tables, odds=layout.odds)
            try:
                source = Source(bare, self.session.rules.packs, extra)
            except InputError:  # odds that the rules in force cannot give; rendering says why
                source = Source(replace(bare, odds=()), self.session.rules.packs, extra)
            self._source = (made_of, source)
        return self._source[1]

    def characters(self) -> list[str]:
        """Those whose figures are known, for the job sheets."""
        return list(dict.fromkeys(who.name for who in printed_people(self.session.campaign.state) if who.stats))

    def job(self) -> Job:
        """An entry whose pack or house rule has gone stays in the draft, in case it comes back."""
        layout, source, state = self.layout, self.source(), self.session.campaign.state
        entries = tuple(item for item in layout.entries if item.id in source.entries or item.id in source.ready_odds)
        start = "default" if layout.from_default else "empty"
        character = layout.character if layout.character and layout.character in self.characters() else ""
        layout = replace(layout, rules=self._rules(), entries=entries, start=start, character=character)
        if self.product == "jobs":
            layout = replace(layout, jobs=layout.jobs or ("all",))
        people = tuple(printed_people(state)) if self.product == "cards" or character else ()
        return Job(self.product, layout, self.session.rules.packs, tuple(npc_entries(state)), people)

    def file_text(self) -> str:
        """The command line prints it as the view does. Packs and people stay in the campaign, which it then names."""
        job = self.job()
        needs_it = job.packs or job.extra or job.layout.character
        campaign = self.session.campaign.path.resolve().as_posix() if needs_it else ""
        return layout_text(replace(job.layout, campaign=campaign))

    def take(self, layout: Layout, file_name: str) -> None:
        """From a file. House rules and packs stay the campaign's."""
        system = self.layout.system
        if layout.system not in ("", system):
            raise InputError(f"That layout is for {layout.system}, but this campaign plays {system}.")
        layout = replace(layout, system=system, rules=self._rules(), packs=(), campaign="", css="")
        source = Source(layout, self.session.rules.packs, npc_entries(self.session.campaign.state))
        entries = tuple(item._replace(id=entry_id(source, item.id) or item.id) for item in layout.entries)
        with self.session.action(f"Open the layout {file_name}") as change:
            change.game.layouts[self.product] = layout_text(replace(layout, rules=None, entries=entries))

    def _key(self, product: str) -> str:
        return f"print.{self.session.campaign.state.system}.{product}"

    def _layout(self, product: str) -> Layout:
        """A campaign of format 1 has its layouts among its settings, until each is first changed."""
        state = self.session.campaign.state
        text = state.game.layouts.get(product) or self.session.setting(self._key(product)) or layout_text(Layout())
        return replace(_read(str(text), "in the campaign"), system=state.system)

    def _rules(self) -> tuple[str, ...]:
        return tuple(rule.id for rule in self.session.rules.on)
