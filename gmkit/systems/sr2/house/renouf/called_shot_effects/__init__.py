"""Four things that a called shot can do, alone or together."""

from collections.abc import Callable

from gmkit.rules import ACTOR, TARGET, Combatant, Example, HouseRule, Modifiers, Play, Remember, Tally
from gmkit.systems.sr2.character import condition_penalty
from gmkit.systems.sr2.fight_hooks import more_conditions
from gmkit.systems.sr2.house.renouf.called_shot_effects.in_melee import call_shots_in_melee
from gmkit.systems.sr2.house.renouf.called_shot_effects.special_effects import BLINDED, SpecialEffect, take_effect
from gmkit.systems.sr2.ranged.calls import NO_CALL, Call, called_shot
from gmkit.systems.sr2.ranged.inputs import SHOTS, Firing
from gmkit.systems.sr2.ranged.resolve import after_hit
from gmkit.systems.sr2.ranged.shot import Shot

LEVEL, SPECIAL = "Raise the level", "Special effect"


class CalledEffects(SpecialEffect):
    call = Modifiers("Called shot", "called-shot-effects", "Ranged", of=ACTOR, rare=True, section="Called shot")

    @property
    def effects(self) -> set[str]:
        return {modifier.row.name for modifier in self.call} | ({SPECIAL} if self.special else set())


RULE = HouseRule(
    "renouf.called-shot-effects",
    "Called shot effects",
    summary="A called shot may turn Stun into Physical, avoid armour, raise the level, or have a special effect. "
    "Raising the level costs {called-shot-effects:Raise the level|Ranged} at range and "
    "{called-shot-effects:Raise the level|Melee} in melee. Effects stack: see {@called-shot-effects}.",
    author="Marc Renouf",
    subject="Ranged combat",
    details=(
        "A special effect adds no damage: it blinds, trips, disarms or the like. Blinded is +8 to combat tests.",
        "Option: it works even if all the damage is resisted.",
    ),
    rulings=("Avoiding armour leaves hardened armour and barriers in the way.",),
    aliases=("bypass armour", "disarm", "blind", "trip"),
    inputs=dict.fromkeys(SHOTS, CalledEffects),
    meets={"lemos.hit-locations": "A location stands for the special effect; the other three effects add to it."},
    example=Example(
        "sr2.ranged", {"dice": 10, "tn": 4, "damage": "9M", "body": 4, "armor": 6, "call": "Avoid armour"}, "armor"
    ),
)
call_shots_in_melee(RULE)


@RULE.wraps(called_shot, "late")
def stacked(inner: Callable[..., Call | None], play: Play, inputs: Firing, tn: Tally) -> Call | None:
    call, effects = inner(play, inputs, tn), inputs.as_(CalledEffects).effects
    if not effects:
        return call
    call = call or NO_CALL
    paid = ({LEVEL} if call.levels else set()) | ({SPECIAL} if call.located else set())
    for row in play.table("called-shot-effects").named_rows():
        if row.name in effects - paid:
            tn.add_row(row, "Ranged", f"Called shot: {row.label}", play)
    return call._replace(
        levels=max(call.levels, LEVEL in effects),
        physical="Stun to Physical" in effects,
        avoids_armor=call.avoids_armor or "Avoid armour" in effects,
    )


@RULE.adds_to(after_hit)
def special_effect(play: Play, shot: Shot, boxes: int) -> None:
    if SPECIAL in shot.inputs.as_(CalledEffects).effects:
        harmless = shot.sighted.call.top == 0
        take_effect(play, shot.inputs.but(even_if_resisted=True) if harmless else shot.inputs, boxes, shot.victim.who)


@RULE.wraps(condition_penalty)
def blinded(inner: Callable[..., int], play: Play, who: Combatant, combat: bool) -> int:
    penalty = inner(play, who, combat)
    if combat and who.mark(BLINDED):
        penalty += play.table("special-effects").row("Blinded").number()
    return penalty


@RULE.wraps(more_conditions)
def conditions(inner: Callable[..., list[Remember]], play: Play) -> list[Remember]:
    return [*inner(play), Remember(TARGET, BLINDED, label="Blinded")]
