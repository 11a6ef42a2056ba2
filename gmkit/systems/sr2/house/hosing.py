"""What the rules for fire that covers an area share."""

from gmkit.rules import ACTOR, Bout, Inputs, Number, Play, Remember, Spend
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.ranged.carried import IN_HAND, arms, in_hand
from gmkit.systems.sr2.ranged.fields import WeaponOrClass
from gmkit.systems.sr2.ranged.firing import modes_of
from gmkit.systems.sr2.ranged.guns import Ammo, Gun, load, read_gun
from gmkit.systems.sr2.ranged.inputs import Firing


class Hosing(Inputs):
    weapon = WeaponOrClass("Weapon", "firearms", example="AK-97")
    damage, ammo, carried, loaded = Firing.damage, Firing.ammo, Firing.carried, Firing.loaded
    wounds = Number("Wound modifier", high=9, rare=True)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        known = arms(bout, *in_hand(bout, "fa"))
        return known | {"wounds": character.wound_modifier(bout.rules, bout.actor)}


def automatic_gun(play: Play, inputs: Hosing, rule: str) -> tuple[Gun, Ammo]:
    gun, ammo = load(play, read_gun(play, inputs.weapon, inputs.damage, carried=inputs.carried), inputs.ammo)
    if "fa" not in modes_of(gun):
        play.refuse(f"{rule}: it needs full auto, which {gun.name} lacks.")
    return gun, ammo


def spend_phase(play: Play, gun: Gun, rounds: int) -> None:
    play.effect(Spend(ACTOR, character.ACTIONS, character.COMPLEX), Spend(ACTOR, "ammo", rounds, gun.name))
    if gun.own_name:
        play.effect(Remember(ACTOR, IN_HAND, gun.name))
