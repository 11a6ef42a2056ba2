"""A hold in the tracker: a mark on the one held, about the holder."""

from collections.abc import Callable

from gmkit.rules import Action, Combatant, Due, Effect, Fight, HouseRule, Mark, Play
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.fight_hooks import action_begins, forced_calculator, more_actions


def holds_on(who: Combatant | None, key: str) -> list[Mark]:
    return [mark for name, mark in who.marks.items() if name.startswith(key + "@")] if who else []


def track_holds(rule: HouseRule, key: str, release: str, calculator: str) -> None:
    """Let a holder let go, by an action with that label, and end the holds of anyone who is out or gone.

    The turn of someone who is held opens on `calculator`.
    """

    @rule.wraps(forced_calculator)
    def struggling(inner: Callable[..., str], play: Play, who: Combatant) -> str:
        return calculator if holds_on(who, key) else inner(play, who)

    def let_go(fight: Fight, holder: Combatant) -> list[Effect]:
        for each in fight.combatants:
            each.marks.pop(f"{key}@{holder.id}", None)
        return []

    @rule.wraps(more_actions)
    def with_letting_go(inner: Callable[..., list[Action]], play: Play, fight: Fight, who: Combatant) -> list[Action]:
        holding = any(each.mark(key, who) for each in fight.combatants)
        return [*inner(play, fight, who), *([Action(f"{rule.id}.release", release, let_go)] if holding else [])]

    @rule.wraps(action_begins)
    def slackened(inner: Callable[..., list[Due]], play: Play, fight: Fight, who: Combatant) -> list[Due]:
        for each in fight.combatants:
            for name in [name for name in each.marks if name.startswith(key + "@")]:
                holder = fight.find(name.partition("@")[2])
                if holder is None or character.is_down(play.rules, holder):
                    del each.marks[name]
        return inner(play, fight, who)
