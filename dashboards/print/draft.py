"""The layout being worked on: kept in the campaign's settings, one for each game and product."""

from dataclasses import replace
from functools import lru_cache

from gmkit.campaign.fight.npcs import npc_entries, printed_people
from gmkit.dashboards.print.worker import Job
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.printing.layout import Layout, layout_text, parse_layout
from gmkit.printing.selection import entry_id
from gmkit.printing.source import Source

_read = lru_cache(maxsize=8)(parse_layout)
_MOST_UNDOS = 100


class Draft:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._earlier: dict[tuple[object, ...], list[str]] = {}
        self._source: tuple[object, Source] | None = None

    @property
    def product(self) -> str:
        return str(self.session.setting("print.product", "screen"))

    @property
    def key(self) -> str:
        return f"print.{self.session.campaign.state.system}.{self.product}"

    @property
    def _text(self) -> str:
        return str(self.session.setting(self.key) or layout_text(Layout()))

    @property
    def layout(self) -> Layout:
        layout = _read(self._text, "in the campaign")
        return replace(layout, system=self.session.campaign.state.system)

    @property
    def earlier(self) -> list[str]:
        """What undo can go back to."""
        return self._earlier.setdefault((self.session.campaign.path, self.key), [])

    def change(self, layout: Layout) -> None:
        if layout != self.layout:
            self.earlier[:] = [*self.earlier[1 - _MOST_UNDOS :], self._text]
            self.session.save(self.key, layout_text(layout))

    def undo(self) -> None:
        if self.earlier:
            self.session.save(self.key, self.earlier.pop())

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

    def job(self) -> Job:
        """An entry whose pack or house rule has gone stays in the draft, in case it comes back."""
        layout, source = self.layout, self.source()
        entries = tuple(item for item in layout.entries if item.id in source.entries or item.id in source.ready_odds)
        start = "default" if layout.from_default else "empty"
        layout = replace(layout, rules=self._rules(), entries=entries, start=start)
        state = self.session.campaign.state
        people = tuple(printed_people(state)) if self.product != "screen" else ()
        return Job(self.product, layout, self.session.rules.packs, tuple(npc_entries(state)), people)

    def file_text(self) -> str:
        """The command line prints it as the view does. Packs and NPCs stay in the campaign, which it then names."""
        job = self.job()
        campaign = self.session.campaign.path.resolve().as_posix() if job.packs or job.extra else ""
        return layout_text(replace(job.layout, campaign=campaign))

    def take(self, layout: Layout) -> None:
        """From a file. House rules and packs stay the campaign's."""
        system = self.layout.system
        if layout.system not in ("", system):
            raise InputError(f"That layout is for {layout.system}, but this campaign plays {system}.")
        layout = replace(layout, system=system, rules=self._rules(), packs=(), campaign="", css="")
        source = Source(layout, self.session.rules.packs, npc_entries(self.session.campaign.state))
        entries = tuple(item._replace(id=entry_id(source, item.id) or item.id) for item in layout.entries)
        self.change(replace(layout, rules=None, entries=entries))

    def _rules(self) -> tuple[str, ...]:
        return tuple(rule.id for rule in self.session.rules.on)
