"""The calculator `sr2.ranged`, and what every shot costs the shooter."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Calculator, Mean, Play, Remember, Share, Spend, numbered
from gmkit.systems.sr2.character import ACTIONS, COMPLEX, SIMPLE
from gmkit.systems.sr2.damage import wound_text
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.carried import spend_rounds
from gmkit.systems.sr2.ranged.firing import walked_rounds
from gmkit.systems.sr2.ranged.guns import Gun
from gmkit.systems.sr2.ranged.inputs import Firing, Shooting
from gmkit.systems.sr2.ranged.modifiers import FIRED, FIRED_AT
from gmkit.systems.sr2.ranged.resolve import roll_attack, strike
from gmkit.systems.sr2.ranged.shot import Salvo, aim, ready, with_dice
from gmkit.systems.sr2.resistance import MISS, RESIST_STEPS, Wound
from gmkit.systems.sr2.rolls import karma_steps, successes
from gmkit.systems.sr2.unknown import needed

STEPS = ("draw", *karma_steps("attack"), "dodge", *RESIST_STEPS, "shock")


def shoot(play: Play, inputs: Shooting) -> Chance[Wound]:
    salvo = ready(play, inputs, walked_rounds(inputs, inputs.walk) if inputs.walk else 0)
    [shot] = with_dice(play, [aim(play, inputs, salvo)])
    return fire(play, inputs, salvo, 1, lambda: strike(play, shot, roll_attack(play, shot)))


def fire(play: Play, inputs: Firing, salvo: Salvo, targets: int, resolve: Callable[[], Chance[Wound]]) -> Chance[Wound]:
    """Draw if need be, spend the action and the rounds, and `resolve` the attack on so many `targets`."""
    burst = salvo.burst
    complex_action = "complex" in burst.row.text("Action").lower()
    if not (complex_action and inputs.fired):  # further bursts belong to the same Complex Action
        play.effect(Spend(ACTOR, ACTIONS, COMPLEX if complex_action else SIMPLE))

    def go(drawn: int) -> Chance[Wound]:
        if not drawn:
            play.explain("the quick draw fails: no shot this phase")
            return Chance.sure(MISS)
        if play.live:
            _remember(play, inputs, salvo, targets)
        return resolve()

    if not inputs.quick_draw:
        return go(1)
    if complex_action:
        play.refuse("Quick draw: it fires in a Simple Action, so not on full auto.")
    return _draw(play, inputs, salvo.gun).map(bool).then(go)


def _remember(play: Play, inputs: Firing, salvo: Salvo, targets: int) -> None:
    rounds = salvo.burst.rounds + salvo.burst.walked
    for number in range(1, targets + 1):
        play.effect(Remember(ACTOR, FIRED_AT, until="action-end", about=numbered(TARGET, number)))
    spend_rounds(play, salvo.gun, rounds, inputs.loaded)
    if not salvo.gun.projectile:
        play.effect(Remember(ACTOR, FIRED, inputs.fired + rounds, until="action-end"))


def _draw(play: Play, inputs: Firing, gun: Gun) -> Chance[int]:
    table = play.table("quick-draw")
    least = table.row("Least Concealability").number()
    if gun.firearm and gun.firearm.read("Conceal", cells.figure) < least:
        play.refuse(f"Quick draw: it needs a Concealability of {least} or more, which {gun.name} lacks.")
    dice = needed(play, inputs, "reaction") + inputs.threat
    tally = play.tally("Quick draw TN")
    tally.start("Quick draw", table.row("Target number").number(), table.row("Target number"))
    if inputs.quick_draw == "loose":
        tally.add_row(table.row("No proper holster"))
    inputs.but(modifier=0).add_state(play, tally)  # the other modifier is the shot's
    test = Test("quick draw", inputs=inputs)
    tn = test.tn(play, tally)
    return successes(play, "draw", test.dice(play, dice), tn, say=f"Reaction to draw, TN {tn}")


def headline(wound: Wound) -> str:
    return f"Hit: {wound_text(wound.boxes)}" if wound.hit else "Miss"


def drops(wound: Wound, inputs: Shooting) -> bool:
    return wound.boxes >= inputs.boxes_left


CALCULATORS = [
    Calculator(
        "sr2.ranged",
        "Ranged attack",
        Shooting,
        shoot,
        about="A shot, burst, arrow or thrown weapon, from the target number to the wound and knockdown.",
        steps=STEPS,
        headline=headline,
        chart="boxes",
        danger=drops,
        summary=(
            Share("hits", lambda wound, _: wound.hit),
            Mean("boxes on average", lambda wound, _: wound.boxes),
            Share("drops the target", drops),
        ),
        subject="Ranged combat",
        aliases=("shoot", "gun", "burst", "bow", "quick draw"),
        roles={ACTOR: "Attacker", TARGET: "Target"},
    )
]
