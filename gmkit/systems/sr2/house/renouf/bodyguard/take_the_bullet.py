"""A bodyguard who steps into an ordinary ranged attack on his client."""

from collections.abc import Callable
from typing import Any

from gmkit.dice import Chance
from gmkit.rules import TARGET, Bout, Combatant, Forget, Inputs, Number, Play
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.damage import wound_text
from gmkit.systems.sr2.house.renouf.bodyguard.calculator import READY
from gmkit.systems.sr2.house.renouf.dodge.roll import Dodger, dodge, resist_after_dodge
from gmkit.systems.sr2.ranged.inputs import Shooting
from gmkit.systems.sr2.ranged.resolve import knock_down
from gmkit.systems.sr2.ranged.shot import Shot, meet_armor
from gmkit.systems.sr2.resistance import MISS, Blow, Wound
from gmkit.systems.sr2.visibility import vision_field

_GUARD, _SUFFIX = character.numbered(1)
_SECTION = "Bodyguard"


def _guard_of(bout: Bout) -> Combatant | None:
    client = bout.target
    ready = (each for each in bout.fight.combatants if client and each is not bout.actor and client.mark(READY, each))
    return next((each for each in ready if bout.rules.referee.status(each).state not in ("out", "dead")), None)


class Interposing(Inputs):
    guard_dice = Number("Bodyguard's dice", high=50, rare=True, section=_SECTION, help="To take the bullet")
    guard_body = Number("Guard's Body", high=50, rare=True, section=_SECTION).optional()
    guard_armor = Number("Guard's armour", high=60, rare=True, section=_SECTION, help="Ballistic")
    guard_impact = Number("Guard's Impact", high=60, rare=True, section=_SECTION)
    guard_wounds = Number("Guard's wound modifier", high=9, rare=True, section=_SECTION)
    guard_penalty = Number("Guard's conditions", high=50, rare=True, section=_SECTION)
    guard_vision = vision_field("Guard's vision", rare=True, section=_SECTION)

    @classmethod
    def bystanders(cls, bout: Any) -> dict[str, Combatant]:
        guard = _guard_of(bout)
        return {_GUARD: guard} if guard else {}

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        guard = _guard_of(bout)
        dice = bout.target.number(READY, guard) if bout.target and guard else 0
        left = character.pool_left(guard)
        return {
            "guard_dice": (dice if left is None else min(dice, left)) or None,
            "guard_body": character.body_dice(guard),
            "guard_armor": character.stat(guard, "ballistic"),
            "guard_impact": character.stat(guard, "impact"),
            "guard_wounds": character.wound_modifier(bout.rules, guard),
            "guard_penalty": character.hindrance(bout.rules, guard),
            "guard_vision": character.trait(guard, "vision"),
        }


def step_in(inner: Callable[..., Chance[Wound]], play: Play, shot: Shot, attack: Chance[int]) -> Chance[Wound]:
    """A bullet that the guard takes misses the client."""
    guard = shot.inputs.as_(Interposing)
    if not guard.guard_dice:
        return inner(play, shot, attack)
    if guard.guard_body is None and not play.is_player(_GUARD):
        raise Interposing.guard_body.refuse("a value is needed.")
    play.effect(Forget(TARGET, READY, about=_GUARD))

    def dive(hits: int) -> Chance[int | None]:
        """The shooter's successes, or None if the guard beats them."""
        if not hits:
            return Chance.sure(0)
        diver = Dodger(guard.guard_dice, guard.guard_wounds, guard.guard_penalty, guard.guard_vision, _GUARD, _SUFFIX)
        dived = dodge(play, shot.inputs.but(sees_attacker=False, dodge_modifier=0), diver)
        return dived.map(lambda count: None if count > hits else hits)

    def settle(hits: int | None) -> Chance[Wound]:
        if hits is None:
            play.follow_up(lambda: _take_the_bullet(play, shot, guard))
            return Chance.sure(MISS)
        if hits:
            play.explain("the bodyguard is too late")
        return inner(play, shot, Chance.sure(hits))

    return attack.then(dive).then(settle)


def _take_the_bullet(play: Play, shot: Shot, guard: Interposing) -> Chance[Wound]:
    worn = {name: guard.values[f"guard_{name}"] for name in ("body", "armor", "impact") if guard.given(f"guard_{name}")}
    damage, victim = meet_armor(play, Shooting(worn), shot.gun.damage, shot.ammo, 2)
    wound = resist_after_dodge(play, Blow(damage), 0, victim)
    if taken := wound.only():
        play.detail(guard_boxes=taken.boxes)
        play.headline(f"The bodyguard takes the bullet: {wound_text(taken.boxes, damage.stun)}")
    return knock_down(play, wound, victim, damage.power, shot.ammo, shotgun=shot.gun.shotgun)
