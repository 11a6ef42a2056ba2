"""A damage roll on its own, with no attack."""

from gmkit.dice import Chance
from gmkit.rules import ACTOR, ROLL, TARGET, Calculator, Code, Flag, Play
from gmkit.systems.cpr.dice import read_d6
from gmkit.systems.cpr.harm import (
    HARM_STEPS,
    SUMMARY,
    Aimed,
    Blow,
    InReach,
    Struck,
    Wound,
    attack_damage,
    drops,
    headline,
    stopping_power,
)
from gmkit.systems.cpr.landing import strike


class Damaging(InReach):
    damage = Code("Damage", read_d6, of=ROLL, example="3d6").needed()
    aim = Aimed.aim
    half_sp = Flag("Half SP", of=ROLL, help="Melee weapons and martial arts")
    sp = Struck.sp


def damage_only(play: Play, inputs: Damaging) -> Chance[Wound]:
    play.detail(sp_after=stopping_power(inputs))
    blow = Blow(inputs.damage or 0, inputs, aim=inputs.aim, half_sp=inputs.half_sp)
    return strike(play, attack_damage(play, blow))


CALCULATORS = [
    Calculator(
        "cpr.damage",
        "Damage",
        Damaging,
        damage_only,
        about="Take a damage roll through cover and armour, with ablation and critical injuries.",
        subject="Damage",
        aliases=["ablation", "cover", "shield"],
        steps=HARM_STEPS,
        headline=headline,
        chart="hp_lost",
        danger=drops,
        summary=SUMMARY[1:],
        roles={ACTOR: "From", TARGET: "Target"},
    )
]
