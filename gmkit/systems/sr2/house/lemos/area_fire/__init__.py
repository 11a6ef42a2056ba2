"""Full auto that fills an area: more rounds give more dice."""

from collections.abc import Callable

from gmkit.rules import Combatant, Due, Example, Fight, HouseRule, Play
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.fight_hooks import action_begins, still_due
from gmkit.systems.sr2.house.lemos.area_fire.calculator import AREA_FIRE, IN_AREA, PINNED

RULE = HouseRule(
    "lemos.area-fire",
    "Area fire",
    summary="Hose an area with {area-fire:Rounds per metre each turn} rounds a metre each turn, and test against "
    "everyone in it, friend or foe. Further rounds add dice instead of recoil, and leaving cover takes a "
    "Willpower test.",
    author="Robert A. Lemos",
    subject="Ranged combat",
    details=(
        "Pool dice are added against a foe or taken off for a friend, person by person.",
        "Whoever breaks cover between the shooter's phases is tested with no pool. Option: only the intensity dice.",
        "Option: player characters need no Willpower test. Without a smartlink the GM may ask for a timed burst.",
    ),
    rulings=(
        "A width between two steps counts as the narrower. Wider than the base width gives no bonus.",
        "It does the weapon's plain damage code, staged by successes. Only wounds and cover add to the TN.",
        "It lifts the limit of 10 rounds a phase, and the cap on pool dice taken off for a friend.",
        "A phase's minimum and a shortfall per metre round up, further rounds per metre down.",
        "A timed burst is the rate of fire times the seconds, at most what the magazine holds.",
        "With no dice left, or against full cover, there is no test.",
    ),
    aliases=("suppression", "suppressive fire", "covering fire", "pinned down"),
    example=Example(
        "sr2.area-fire",
        {"weapon": "AK-97", "dice": 4, "range": 12, "width": 2, "phases": 2, "extra": 8}
        | {"targets": [{"name": "Pursuer", "body": 4, "armor": 4}]},
        "extra",
    ),
)
RULE.calculators.append(AREA_FIRE)
_BREAKING_COVER = (("between", True),)


@RULE.wraps(action_begins)
def under_fire(inner: Callable[..., list[Due]], play: Play, fight: Fight, who: Combatant) -> list[Due]:
    """Someone in the area who leaves cover is shot at, and a shooter goes on at those who were in it."""
    due = inner(play, fight, who)
    for shooter in fight.combatants:
        if (tn := shooter.number(PINNED, who)) and not character.is_down(play.rules, shooter):
            text = f"{who.name} is under {shooter.name}'s area fire: Willpower against TN {tn} to leave cover"
            due.append(Due(shooter.id, text, AREA_FIRE.name, _BREAKING_COVER, (who.id,), "fight"))
    area = [each for each in fight.combatants if who.marks.pop(f"{IN_AREA}@{each.id}", None)]
    area = [each for each in area if not character.is_down(play.rules, each)]
    if area:
        text = f"{who.name} may keep up the area fire on {', '.join(each.name for each in area)}"
        due.append(Due(who.id, text, AREA_FIRE.name, (), tuple(each.id for each in area), "action-end"))
    return due


@RULE.wraps(still_due)
def while_it_is_their_turn(inner: Callable[..., bool], play: Play, fight: Fight, who: Combatant, due: Due) -> bool:
    if due.calculator != AREA_FIRE.name or not dict(due.inputs).get("between"):
        return inner(play, fight, who, due)
    return fight.current is not None and fight.current.who in due.targets and not character.is_down(play.rules, who)
