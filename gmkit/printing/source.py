"""All that could be printed for one game, under the house rules and packs in force."""

from collections.abc import Sequence
from functools import cached_property

from gmkit import systems
from gmkit.errors import GmkitError, InputError
from gmkit.printing.game_prints import GamePrints, game_prints
from gmkit.printing.layout import Layout, Odds
from gmkit.reference import Entry, Pack, marked
from gmkit.reference.packs import UNCONFIRMED
from gmkit.reference.quoting import filled_text
from gmkit.reference.reading import for_readers
from gmkit.rules import Combatant, HouseRule, OddsTable, Ruleset
from gmkit.rules.odds_entry import odds_entry
from gmkit.rules.ruleset import add_entry
from gmkit.stat_blocks.table_rows import needs_force, npc_of
from gmkit.text import slug


class Source:
    """`extra` holds entries from outside the rules, such as the table of a campaign's own NPCs.

    `people` are the campaign's NPCs and players. A row of a deck of NPCs gets the card of the one with its name.
    """

    def __init__(
        self, layout: Layout, packs: Sequence[Pack] = (), extra: Sequence[Entry] = (), people: Sequence[Combatant] = ()
    ) -> None:
        self.layout, self.people = layout, people
        system = layout.system
        if not system:
            raise InputError('The layout names no game. Add a line such as system = "sr4".', "system")
        only_in_packs = system not in systems.game_ids() and any(
            entry.system == system for entry in (*layout.tables, *(e for pack in packs for e in pack.entries))
        )
        self.rules: Ruleset | None = None
        if only_in_packs:
            self.title, self.notice = system.replace("-", " ").title(), ""
            found = systems.entries(system, (), [*packs, Pack("", entries=(Entry("", "", system),))])
            self.entries = {entry.id: entry for entry in found if entry.title}
        else:
            self.rules = systems.ruleset(system, layout.rules or (), packs)
            self.title, self.notice = self.rules.game.title, self.rules.game.notice
            self.entries = dict(self.rules.entries)
        self.whole = self.entries
        """With their parameters, and their headings as written."""
        self.entries = {key: for_readers(entry) for key, entry in self.whole.items()}
        self.house: dict[str, HouseRule] = {rule.id: rule for rule in self.rules.on} if self.rules else {}
        book = {entry.id for entry in self.rules.game.entries} if self.rules else set()
        self.from_packs = {key for key, entry in self.entries.items() if key not in book and not entry.rule}
        self._add(extra)
        unknown = {item.id for item in layout.entries} - set(self.entries)
        offered = self.ready_odds if layout.ready_odds or unknown else {}
        ready = [table for key, table in offered.items() if layout.ready_odds or key in unknown]
        odds = [self._odds(table) for table in (*ready, *map(_odds_table, layout.odds))]
        self.from_layout = self._add([*layout.tables, *odds])
        """These print unless they are hidden."""

    @cached_property
    def ready_odds(self) -> dict[str, OddsTable]:
        return {table.id: table for table in self.rules.game.odds_tables} if self.rules else {}

    @cached_property
    def prints(self) -> GamePrints:
        return game_prints(self.rules.game.folder) if self.rules else GamePrints()

    @cached_property
    def built_in_rules(self) -> set[str]:
        return {rule.id for rule in self.rules.game.house_rules} if self.rules else set()

    def person(self, name: str) -> Combatant | None:
        row = self.rules.npc_rows.get(slug(name)) if self.rules else None
        if self.rules and row and name not in self._people_by_name and not needs_force(row):
            return npc_of(self.rules, row)
        return self._people_by_name.get(name)

    @cached_property
    def _people_by_name(self) -> dict[str, Combatant]:
        ready_made = self.rules.referee.npcs() if self.rules else []
        return {who.name: who for who in (*ready_made, *self.people)}

    def filled(self, entry: Entry, text: str) -> str:
        """A text of the game's own about this entry, with the figures that it quotes."""
        text = marked(text.removesuffix(UNCONFIRMED), unconfirmed=text.endswith(UNCONFIRMED))
        return filled_text(self.rules.entries if self.rules else {}, entry, text)

    def _odds(self, table: OddsTable) -> Entry:
        if not self.rules:
            raise InputError(f"{self.title} has no calculators, so no odds can be worked out for it.")
        try:
            return odds_entry(self.rules, table)
        except GmkitError as error:
            raise InputError(f"The odds table '{table.title}': {error}") from error

    def _add(self, entries: Sequence[Entry]) -> list[str]:
        """Returns the ids that they took."""
        for entry in entries:
            add_entry(self.entries, for_readers(entry))
        return list(self.entries)[len(self.entries) - len(entries) :]

    @cached_property
    def subjects(self) -> list[str]:
        """In the game's order."""
        usual = self.rules.game.subjects if self.rules else ()
        return list(dict.fromkeys([*usual, *(entry.subject for entry in self.entries.values())]))

    def belongs_to_a_rule_that_is_off(self, key: str) -> bool:
        offered = self.rules.offered if self.rules else ()
        return any(key in (rule.id, *(entry.id for entry in rule.pack.entries)) for rule in offered)


def _odds_table(odds: Odds) -> OddsTable:
    title = odds.title or f"Odds: {odds.down} against {odds.across}"
    down, across = (name.replace("-", "_") for name in (odds.down, odds.across))
    inputs = dict(odds.inputs)
    return OddsTable(slug(title), title, odds.calculator, down, odds.rows, across, odds.columns, odds.figure, inputs)
