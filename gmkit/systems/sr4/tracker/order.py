"""The turn order: passes, ties, glitches and Edge."""

from gmkit.rules import Combatant, Fight, Rules, Slot
from gmkit.rules.fight import Pending
from gmkit.systems.sr4 import marks, stats

GLITCHES = {"none": 0, "glitch": 1, "critical": 2}
_FIRST, _USUAL, _LAST = range(3)
_UNKNOWN_WINS = 1000
"""Above any attribute. Equal scores act together, so a player whose tie-breaker we lack is simply asked first."""


def score(rules: Rules, who: Combatant) -> int:
    """Initiative is kept without wounds, so that a new wound comes off at once."""
    return (who.initiative or 0) + stats.wound_modifier(rules, who) - who.number(marks.CALLED_WOUNDS)


def passes(rules: Rules, fight: Fight, who: Combatant) -> int:
    lost = _glitch(fight, who) == GLITCHES["critical"]
    return max(1, stats.initiative(rules, who).passes - lost) + (marks.EXTRA_PASS in who.marks)


def _glitch(fight: Fight, who: Combatant) -> int:
    """A group's one roll glitches for all of it."""
    group = [other for other in fight.combatants if other.group == who.group] if who.group else []
    return max(each.number(marks.GLITCH) for each in (who, *group))


def slots(rules: Rules, fight: Fight, who: Combatant) -> list[Slot]:
    now, glitch = score(rules, who), _glitch(fight, who)
    ties = (stats.edge_rating(who), stats.initiative(rules, who).dice, stats.stat(who, "reaction"))
    unknown = _UNKNOWN_WINS if who.player else 0
    rank = (-now, glitch, *(-(unknown if figure is None else figure) for figure in ties))
    place = _LAST if glitch == GLITCHES["critical"] else _USUAL
    first = who.number(marks.GO_FIRST)
    return [
        Slot(who.id, str(number), (number, _FIRST if number == first else place, *rank), number, now)
        for number in range(1, passes(rules, fight, who) + 1)
    ]


def timer_slot(timer: Pending) -> Slot:
    """Ahead of anyone with the same score."""
    phase = timer.phase or 1
    order = (phase, _FIRST - 1) if timer.score is None else (phase, _USUAL, -timer.score, -1)
    return Slot(timer.id, "timer", order, phase, timer.score or 0)


def next_pass(rules: Rules, fight: Fight, who: Combatant) -> int | None:
    """The pass of their next action in this turn."""
    current = fight.current.phase if fight.current else 1
    left = range(current, passes(rules, fight, who) + 1)
    return next((number for number in left if f"{who.id}/{number}" not in fight.taken), None)


def surprised_by(fight: Fight, who: Combatant, other: Combatant) -> bool:
    """In the first pass only. Where two sides have rolled, nobody is surprised by their own."""
    if not (who.mark(marks.SURPRISE) and other.mark(marks.SURPRISE)) or (fight.current and fight.current.phase > 1):
        return False
    sides = {stats.side_of(each) for each in fight.combatants if each.mark(marks.SURPRISE)}
    if stats.side_of(who) == stats.side_of(other) and sides != {"foe"}:
        return False
    return other.number(marks.SURPRISE) > who.number(marks.SURPRISE)
