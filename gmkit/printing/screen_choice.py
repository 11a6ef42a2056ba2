"""What goes on a screen unless the GM says otherwise, and what gives way first."""

from collections.abc import Sequence

from gmkit.printing.distribution import FILLER, MOST_SESSIONS, MUST, WANTED
from gmkit.printing.selection import Chosen, rules_told
from gmkit.printing.source import Source
from gmkit.reference import Entry

_FEW_RULES = 8
"""Up to this many summaries of house rules go ahead of the extras. More would crowd out the rules of play."""
_LAST = 99


class ScreenChoice:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.used = [key for key in source.layout.used if key in source.entries]
        """Most used first."""
        self.attack = [key for key in source.prints.attack if key in source.entries]
        sure = [entry for entry in source.entries.values() if entry.screen == 1 or entry.id in self.attack]
        self.sure = set() if self.used else {entry.id for entry in sure}
        """The entries that are on it whatever else is."""
        own_tables = [entry for entry in source.entries.values() if entry.rule and entry.screen == 2]
        self.untold = set(source.house) - rules_told([*own_tables, *(source.entries[key] for key in self.sure)])

    def for_the_gm(self, entry: Entry) -> bool:
        others = (self.sure, self.used, self.untold, self.source.from_packs)
        return bool(entry.screen or self.source.layout.subjects) or any(entry.id in each for each in others)

    def for_players(self, entry: Entry) -> bool:
        """The house rules, and the screen's entries on the first half of the subjects, where a game has its basics."""
        source = self.source
        basics = source.subjects[: (len(source.subjects) + 1) // 2]
        return entry.id in source.house or (bool(entry.screen) and entry.subject in basics and entry.cards != "npcs")

    def rank(self, chosen: Chosen, most_used: Sequence[str] = ()) -> int:
        source, entry = self.source, chosen.entry
        if chosen.listed or entry.id in self.sure or entry.id in most_used:
            return MUST
        if entry.id in self.used:
            return FILLER
        if chosen.item.side == "gm" and entry.id in source.from_packs:
            return WANTED if source.rules else MUST
        if entry.id in source.house:
            gives_way = entry.id in source.built_in_rules and len(self.untold) > _FEW_RULES and chosen.item.side == "gm"
            return MOST_SESSIONS + 1 if gives_way else WANTED
        return FILLER + 2 * (entry.screen or _LAST) - bool(entry.rule)
