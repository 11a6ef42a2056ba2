"""Grenades that lie a moment before they go off, for the rules that allow them."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Combatant,
    Flag,
    HouseRule,
    Inputs,
    Number,
    Play,
    Share,
    Situation,
    Stat,
    Timer,
    numbered,
)
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.ranged.blast import Caught, Landing
from gmkit.systems.sr2.ranged.grenade import Throwing, waits
from gmkit.systems.sr2.ranged.inputs import Firing
from gmkit.systems.sr2.rolls import TestKarma, karma_steps, successes
from gmkit.systems.sr2.unknown import begin, needed


def _phase_now(situation: Situation, who: Combatant) -> int | None:
    current = situation.fight.current
    return current.phase if current and 1 <= current.phase <= 99 else None


class Fuse(Inputs):
    timed = Flag("Timed fuse", of=ROLL)
    phase = Number("Thrown in phase", of=ROLL, source=_phase_now, low=1, high=99, rare=True).optional()


def _settled(play: Play, person: Caught, place: int) -> dict[str, object]:
    """What the throw settles about someone. All that the tracker knows of them is read anew when it goes off."""
    fields, tracked = person.fields(), numbered(TARGET, place) in play.dice.ids
    return {name: value for name, value in person.values.items() if not (tracked and fields[name].source)}


def fuse_burns(play: Play, inputs: Throwing, landing: Landing) -> bool:
    given = inputs.as_(Fuse)
    if not (given.timed and play.live):
        return given.timed
    row = play.table("timed-grenades").row("Phases until it goes off")
    phase = max(1, given.phase - row.number()) if given.phase else None
    play.note(row.label, row.number(), row=row)
    play.headline(f"It goes off in phase {phase}" if phase else f"It goes off in {row.number()} phases")
    play.detail(goes_off=phase)
    lies: dict[str, object] = {
        "landed": landing.metres,
        "landed_direction": landing.direction,
        "landed_short": landing.short,
        "landed_successes": landing.successes,
    }
    play.carry(**lies)
    people = [_settled(play, person, place) for place, person in enumerate(inputs.targets, 1)]
    name = inputs.grenade.label if inputs.grenade else None
    later = lies | {"grenade": name, "damage": str(inputs.damage) if inputs.damage else None, "targets": people}
    if phase:
        play.effect(
            Timer(
                inputs.carried or name or "Grenade", phase=phase, calculator="sr2.grenade", inputs=tuple(later.items())
            )
        )
    return True


class Throwback(TestKarma, Acting):
    dice = Number("Quickness", of=ACTOR, source=Stat("quickness"), high=40, example=4, also=("quickness",)).optional()
    mini = Flag("Mini-grenade", of=ROLL)

    penalty = Firing.penalty


class Grabbed(NamedTuple):
    success: bool


def pick_up(play: Play, inputs: Throwback) -> Chance[Grabbed]:
    dice = play.tally("Dice")
    begin(dice, "Quickness", needed(play, inputs, "dice"))
    dice.add("Threat Rating", inputs.threat)
    inputs.karma.add_dice(play, dice, inputs.dice)
    test = Test("manoeuvre", inputs=inputs)
    count, tally = test.dice(play, dice), play.tally("Target number")
    row = play.table("timed-grenades").row("TN to pick up a mini-grenade" if inputs.mini else "TN to pick one up")
    tally.start(row.label, row.number(), row)
    inputs.add_state(play, tally)
    tn = test.tn(play, tally)
    return successes(play, "test", count, tn, say=f"Quickness, TN {tn}", karma=inputs.karma).map(
        lambda n: Grabbed(n > 0)
    )


THROWBACK = Calculator(
    "sr2.throwback",
    "Throw a grenade back",
    Throwback,
    pick_up,
    about="Pick up a timed grenade before it goes off. The throw itself is an ordinary one.",
    steps=karma_steps("test"),
    headline=lambda grabbed: "Picked up: throw it" if grabbed.success else "Fumbled: it stays where it lies",
    chart="success",
    summary=(Share("picks it up", lambda grabbed, _: grabbed.success),),
    subject="Ranged combat",
    roles={ACTOR: "Who picks it up"},
)


def allow_fuses(rule: HouseRule) -> None:
    """Let grenades be timed and thrown back under this rule, whose inputs for a grenade include `Fuse`."""
    rule.replaces(waits)(fuse_burns)
    rule.calculators.append(THROWBACK)
