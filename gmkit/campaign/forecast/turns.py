"""Whose turn is next, at a cost that does not grow with the size of the fight."""

from collections.abc import Iterable

from gmkit.campaign.fight import tracker
from gmkit.rules import Fight, Referee, Slot


class TurnOrder:
    """Gives what `tracker.next_slot` gives, but within a round asks the referee again only about those who changed."""

    def __init__(self) -> None:
        self._round = (0, 0)
        """The round that is known, and how many combatants it had."""
        self._places: dict[str, int] = {}
        self._next: dict[str, tuple[tuple[float, ...], int, Slot]] = {}
        """By id: each one's next slot, behind its order and their place in the fight, which breaks a tie."""
        self._changed: set[str] = set()

    def note_changes(self, ids: Iterable[str]) -> None:
        self._changed.update(ids)

    def next_slot(self, fight: Fight, referee: Referee) -> Slot | None:
        now = (fight.round, len(fight.combatants))
        if fight.timers or fight.current is None or now != self._round:
            self._round, self._next = now, {}
            self._places = {each.id: place for place, each in enumerate(fight.combatants)}
            self._changed = set(self._places)
        if fight.timers:
            return tracker.next_slot(fight, referee)
        if fight.current:
            self._changed.add(fight.current.who)
        for who in self._changed & self._places.keys():
            place = self._places[who]
            slots = tracker.slots_left(fight, referee, fight.combatants[place])
            if first := min(slots, key=lambda slot: slot.order, default=None):
                self._next[who] = (first.order, place, first)
            else:
                self._next.pop(who, None)
        self._changed.clear()
        return min(self._next.values())[2] if self._next else None
