"""A damage roll on its own, with no attack."""

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Code, Flag, Play, RowOf
from gmkit.systems.cpr.checks import chosen, only
from gmkit.systems.cpr.dice import read_d6
from gmkit.systems.cpr.harm import (
    HARM_STEPS,
    SUMMARY,
    Blow,
    InReach,
    Struck,
    Wound,
    attack_damage,
    drops,
    harm_fill,
    headline,
    stopping_power,
    strike,
)


class Damaging(InReach):
    damage = Code("Damage", read_d6, example="3d6").needed()
    aim = RowOf("Aimed at", "aimed-shots", keep="once")
    half_sp = Flag("Half SP", help="Melee weapons and martial arts")
    sp = Struck.sp

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return only(cls, harm_fill(bout, chosen(bout, cls.aim)))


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
