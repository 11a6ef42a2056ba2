"""The exchange: who wins it, and the melee calculator."""

from functools import partial
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Calculator, Inputs, Mean, Play, Share, Spend, hook
from gmkit.systems.sr2.character import ACTIONS, COMPLEX
from gmkit.systems.sr2.damage import wound_text
from gmkit.systems.sr2.melee.contest import READS_FACES, Thrown, roll_move, take_dice
from gmkit.systems.sr2.melee.hits import Hit, Landed, land
from gmkit.systems.sr2.melee.inputs import Exchange, Melee
from gmkit.systems.sr2.melee.moves import Move, ready
from gmkit.systems.sr2.melee.sides import Side
from gmkit.systems.sr2.resistance import RESIST_STEPS, melee_dodge
from gmkit.systems.sr2.rolls import Karma, karma_steps, opposed


class Outcome(NamedTuple):
    winner: str
    """"attacker", "defender", "both" or "none"."""
    boxes: int = 0
    """The loser's; where both are hit, the defender's."""
    dealt: int = 0
    taken: int = 0
    """The boxes on the defender's and on the attacker's condition monitor."""
    effect: str = ""


NOBODY = Outcome("none")


class Lead(NamedTuple):
    """What the rest of the exchange needs of the two rolls."""

    winner: str
    """As in an Outcome, or "tie"."""
    net: int = 0
    scored: int = 0
    """The winner's own successes, where they count apart from the net: against full defense, and for `thrown`."""
    thrown: Thrown | None = None
    """The winner's dice, for a move that reads their faces."""


def melee(play: Play, inputs: Inputs) -> Chance[Outcome]:
    return engage(play, Side(inputs))


@hook
def engage(play: Play, attacker: Side) -> Chance[Outcome]:
    """Resolve the attacker's whole action: spend it, declare both moves, fight the exchange, and return the outcome."""
    play.effect(Spend(ACTOR, ACTIONS, COMPLEX))
    return exchange(play, ready(play, attacker), ready(play, attacker.foe))


@hook
def exchange(play: Play, attack: Move, defense: Move) -> Chance[Outcome]:
    """Resolve two declared moves, from their rolls to the wounds, and return the outcome.

    Wrap it for a test that comes first and may change a move or cancel the attack.
    """
    return contest(play, attack, defense).then(lambda lead: settle(play, attack, defense, lead))


@hook
def contest(play: Play, attack: Move, defense: Move) -> Chance[Lead]:
    """Throw both sides' rolls, and return who leads and by how much. Nothing is damaged yet."""
    attack_dice = take_dice(play, attack, defense)
    attacked = roll_move(play, attack, attack_dice, attack.fighter.karma)
    dodged = _dodge(play, defense) if defense.use == "dodge" else None
    defense_dice = take_dice(play, defense, attack)

    def defend(karma: Karma) -> Chance[int]:
        return roll_move(play, defense, defense_dice, karma) if dodged is None else dodged

    def compare(mine: int, theirs: int) -> Lead:
        if play.live and defense.use != "none":
            play.note(f"Net successes: {max(mine, theirs)} − {min(mine, theirs)}", abs(mine - theirs))
        if theirs > mine and dodged is None:
            if READS_FACES in defense.tags:
                return Lead("defender", theirs - mine, theirs, defense_dice)
            return Lead("defender", theirs - mine)
        if theirs > mine or not mine:
            return Lead("none")
        winner = "attacker" if mine > theirs else "tie"
        if READS_FACES in attack.tags:
            return Lead(winner, mine - theirs, mine, attack_dice)
        return Lead(winner, mine - theirs, mine if defense.use == "full" else 0)

    return opposed(play, attacked, defense.fighter.karma, defend, compare)


def _dodge(play: Play, defense: Move) -> Chance[int] | None:
    play.note("The dodge replaces the counterattack")
    for term in defense.state:
        term.play.note(f"{term.label}, among the dodge's conditions", term.value)
    penalty = defense.fighter.penalty + sum(term.value for term in defense.state)
    return melee_dodge(play, defense.side.but(penalty=penalty).inputs)


@hook
def tie(play: Play, attack: Move, defense: Move) -> str:
    """Return who hits on equal successes above 0: "attacker" (the book), "defender", "both" or "none"."""
    return "attacker"


@hook
def settle(play: Play, attack: Move, defense: Move, lead: Lead) -> Chance[Outcome]:
    """Break any tie, land the blow, and return the outcome. Wrap it for what follows an exchange, whoever won."""
    winner = tie(play, attack, defense) if lead.winner == "tie" else lead.winner
    if winner == "none":
        return Chance.sure(NOBODY)
    if winner == "defender":
        return land(play, Hit(defense, attack, lead.net, "", lead.scored, lead.thrown)).map(
            partial(won_by, defense.side)
        )
    hit = land(play, Hit(attack, defense, lead.net, "", lead.scored, lead.thrown)).map(partial(won_by, attack.side))
    if winner == "attacker":
        return hit
    back = land(play, Hit(defense, attack, 0, ".2")).map(partial(won_by, defense.side))
    return hit.both(back, lambda first, second: first._replace(winner="both", taken=second.taken))


def won_by(side: Side, landed: Landed) -> Outcome:
    if landed.missed:
        return NOBODY
    wounds = landed.boxes if landed.wounding else 0
    if side.attacks:
        return Outcome("attacker", landed.boxes, wounds, 0, landed.effect)
    return Outcome("defender", landed.boxes, 0, wounds, landed.effect)


def headline(outcome: Outcome) -> str:
    if outcome.winner == "both":
        return f"Both hit: {wound_text(outcome.dealt)} to the target, {wound_text(outcome.taken)} to the attacker"
    who = {"attacker": "Attacker wins", "defender": "Target wins", "none": "Nobody hits"}[outcome.winner]
    harm = wound_text(outcome.boxes) if outcome.boxes or not (outcome.effect or outcome.winner == "none") else ""
    told = ", ".join(filter(None, (harm, outcome.effect)))
    return f"{who}: {told}" if told else who


def drops(outcome: Outcome, inputs: Inputs) -> bool:
    return outcome.dealt >= inputs.as_(Exchange).boxes_left


STEPS = (*karma_steps("attack", "defense"), "dodge", *RESIST_STEPS, "shock")
ROLES = {ACTOR: "Attacker", TARGET: "Target"}

CALCULATORS = [
    Calculator(
        "sr2.melee",
        "Melee",
        Melee,
        melee,
        about="An attack and its counterattack, through to the loser's boxes.",
        subject="Melee",
        aliases=("hand to hand", "unarmed", "martial arts", "counterattack"),
        steps=STEPS,
        headline=headline,
        chart="dealt",
        danger=drops,
        summary=[
            Share("hits", lambda outcome, _: outcome.winner in ("attacker", "both")),
            Mean("boxes on average", lambda outcome, _: outcome.dealt),
            Share("drops the target", drops),
            Share("is hurt in return", lambda outcome, _: outcome.taken > 0),
            Share("has a further effect", lambda outcome, _: bool(outcome.effect) or None),
        ],
        roles=ROLES,
    )
]
