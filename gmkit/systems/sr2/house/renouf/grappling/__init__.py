"""Grabs, holds and chokes."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import Combatant, Due, Example, Fight, HouseRule, Inputs, Mark, Play, Situation, Track
from gmkit.systems.sr2.character import SUBDUING, condition_penalty, penalty
from gmkit.systems.sr2.damage import Ladder
from gmkit.systems.sr2.fight_hooks import action_begins, more_tracks, still_due
from gmkit.systems.sr2.house.holds import holds_on, track_holds
from gmkit.systems.sr2.house.renouf.grappling import holds
from gmkit.systems.sr2.house.renouf.grappling.calculator import GRAPPLE
from gmkit.systems.sr2.house.renouf.grappling.holds import DOWN, FIGURES, FREE, HELD, HOLD_PENALTY, Clinch, Grappler
from gmkit.systems.sr2.melee.hits import Hit, Landed, knock_down, land
from gmkit.systems.sr2.melee.inputs import Fighter, fighting
from gmkit.systems.sr2.melee.moves import Move, Term, declare
from gmkit.systems.sr2.melee.sides import Corner, Side, both_sides
from gmkit.systems.sr2.melee.weapons import Fighting, skill_with
from gmkit.systems.sr2.ranged.inputs import SHOTS, Firing
from gmkit.systems.sr2.resistance import Victim

_MOST_GRIP = 60
"""The odds of a grab grow with the square of this."""


def _conditions_while_holding(situation: Situation, who: Combatant) -> int | None:
    total = penalty(situation.rules, who) or 0
    held = [each for each in situation.fight.combatants if each.mark(HELD, who)]
    figures = situation.rules.table(FIGURES)
    if held:
        total += figures.row("Attack while holding").number()
        if any(target not in held for target in situation.targets):
            total += figures.row("At someone else, a further").number()
    return total or None


class HandsFull(Inputs):
    """A shot while holding someone takes the holder's modifiers among its conditions."""

    penalty = Firing.penalty.but(source=_conditions_while_holding)


RULE = HouseRule(
    "renouf.grappling",
    "Grappling",
    summary="Grab with an unarmed attack, then win or tie an opposed Strength test to hold. The one held takes +1 TN "
    "per net success, and subduing damage each time that you hold on or tighten, until breaking out.",
    author="Marc Renouf",
    subject="Melee",
    details=[
        "The grab's net successes add to the holder's Strength. The grab is {grappling-figures:Grab, unless close or "
        "on the ground} unless already close or on the ground.",
        "The holder attacks the one held at {grappling-figures:Attack while holding}, and anyone else at a further "
        "{grappling-figures:At someone else, a further}. Knocking the holder down forces a new test.",
        "Subduing damage past 10 boxes goes to Stun, then to Physical.",
    ],
    rulings=(
        "The hold's penalty stays out of the Strength tests, and a failed break-out does no damage.",
        "Subduing boxes add a wound modifier of their own, +3 at most.",
    ),
    aliases=("wrestling", "choke", "subduing"),
    inputs={
        "sr2.melee": both_sides(Grappler, Clinch),
        "sr2.grapple": both_sides(holds.Untangled),
        **dict.fromkeys((*SHOTS, "sr2.grenade"), HandsFull),
    },
    steps={"sr2.melee": holds.STEPS},
    example=Example(
        "sr2.melee",
        {"dice": 10, "defense": 4, "strength": 6, "target_strength": 5, "body": 4, "attacker_body": 5, "grab": True},
        "strength",
    ),
)
RULE.calculators.append(GRAPPLE)
track_holds(RULE, HELD, "Let go", GRAPPLE.name)


@RULE.wraps(fighting, "late")
def bare_handed(inner: Callable[..., Fighting], play: Play, corner: Corner) -> Fighting:
    if corner.value(Grappler.grab):
        return skill_with(corner.me, None)._replace(most_pool=0)
    return inner(play, corner)


@RULE.wraps(still_due)
def while_still_held(inner: Callable[..., bool], play: Play, fight: Fight, who: Combatant, due: Due) -> bool:
    if due.calculator != GRAPPLE.name:
        return inner(play, fight, who, due)
    return any(each.id in due.targets and each.mark(HELD, who) for each in fight.combatants)


@RULE.wraps(declare, "hold")
def entangled(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    mine, theirs, figures = side.read(Grappler), side.foe.read(Grappler), play.table(FIGURES)
    move = inner(play, side.but(weapon=None, damage=None, technique=None, gun=None) if mine.grab else side)
    # A new grab starts by letting go.
    hold = 0 if theirs.grab else mine.hold or 0
    state = [Term(play, HOLD_PENALTY, hold)] if hold else []
    if mine.subdued:
        state.append(Term(play, "Subduing boxes", Ladder(play.rules).modifier(mine.subdued)))
    move = move._replace(state=(*move.state, *state)) if state else move
    if mine.grab and move.rolls:
        return _grabbing(play, move)
    if side.attacks and (theirs.hold is not None or mine.holds_another):
        move = move.plus(Term.of(play, figures.row("Attack while holding")))
        if theirs.hold is None:
            move = move.plus(Term.of(play, figures.row("At someone else, a further"), label="Second target"))
    return move


def _grabbing(play: Play, move: Move) -> Move:
    side, fighter = move.side, move.fighter
    most = move.skill.value + fighter.pool + fighter.threat + fighter.karma_dice + (fighter.strength or 0)
    if most > _MOST_GRIP:
        raise InputError(
            f"A grab's dice and Strength come to {most}, past the limit of {_MOST_GRIP}.", side.name("dice")
        )
    if side.foe.read(Grappler).hold is not None:
        play.note(f"{side.title} lets go, to grab anew")
        holds.record_hold(play, side.foe, 0, FREE)
    tangled = side.read(Grappler).hold is not None or side.foe.read(Grappler).hold is not None
    move = move._replace(name="grab").tagged("grab")
    if tangled or side.inputs.as_(Clinch).close or (move.fighter.prone and side.foe.read(Fighter).prone):
        return move
    return move.plus(Term.of(play, play.table(FIGURES).row("Grab, unless close or on the ground"), label="Grab"))


@RULE.wraps(land, "hold")
def grabbed(inner: Callable[..., Chance[Landed]], play: Play, hit: Hit) -> Chance[Landed]:
    if "grab" not in hit.move.tags:
        return inner(play, hit)
    if not hit.move.side.inputs.given("move"):
        hit.move.side.carry(play, grab=False)
    tally = play.tally("Effective Strength")
    tally.start("Strength", holds.strength_of(hit.move))
    tally.add("Net successes of the grab", hit.net)
    grip = tally.total()
    tested = holds.strength_test(play, hit.move, hit.against, grip)
    return tested.then(lambda hold: holds.squeeze(play, hit.move, hit.against, grip, hold, hit.suffix))


@RULE.wraps(knock_down, "late")
def hanging_on(inner: Callable[..., Chance[str]], play: Play, hit: Hit, victim: Victim, boxes: int) -> Chance[str]:
    """A hold knocks nobody down, and a holder who is knocked down must win a new Strength test."""
    if hit.move.track == SUBDUING:
        return Chance.sure("standing")
    held, holder = hit.move, hit.against
    if held.side.read(Grappler).hold is None or "grab" in holder.tags:
        return inner(play, hit, victim, boxes)
    ladder, given = Ladder(play.rules), holder.side.read(Grappler)
    before = given.stun_boxes if held.damage and held.damage.stun else given.physical_boxes
    wounds = holder.fighter.wounds + ladder.modifier(before + boxes) - ladder.modifier(before)

    def settle(hold: int) -> str:
        play.explain("the holder goes down: " + holds.record_hold(play, held.side, given.grip, hold))
        holds.go_down(play, holder.side, *(() if hold == FREE else (held.side,)))
        return "prone"

    def tested(result: str) -> Chance[str]:
        if before + boxes >= ladder.track:
            return Chance.sure(settle(FREE))
        if result != "prone":
            return Chance.sure(result)
        hurt = holder._replace(side=holder.side.but(wounds=wounds))
        return holds.strength_test(play, hurt, held, holds.grip_of(holder)).map(settle)

    # On the ground too, a blow that would floor the holder shakes the hold.
    upright = holder._replace(side=holder.side.but(prone=False))
    return inner(play, hit._replace(against=upright), victim, boxes).then(tested)


@RULE.wraps(action_begins, "late")
def fallen_holders(inner: Callable[..., list[Due]], play: Play, fight: Fight, who: Combatant) -> list[Due]:
    """A holder whom a shot, a blast or a third fighter has floored owes the same test."""
    due = inner(play, fight, who)
    for holder in fight.combatants:
        held = [each for each in fight.combatants if each.mark(HELD, holder)]
        if not (held and holder.mark("prone")):
            holder.marks.pop(DOWN, None)
        elif not holder.mark(DOWN):
            holder.marks[DOWN] = Mark()
            for each in held:
                text = f"{holder.name} is down: a Strength test to keep hold of {each.name}."
                due.append(Due(holder.id, text, GRAPPLE.name, (("move", "knocked-down"),), (each.id,), "fight"))
    return due


@RULE.wraps(condition_penalty)
def with_holds(inner: Callable[..., int], play: Play, who: Combatant, combat: bool) -> int:
    return inner(play, who, combat) + sum(mark.value for mark in holds_on(who, HELD) if isinstance(mark.value, int))


@RULE.wraps(more_tracks)
def with_subduing(inner: Callable[..., list[Track]], play: Play, who: Combatant) -> list[Track]:
    filled, ladder = who.damage.get(SUBDUING, 0), Ladder(play.rules)
    track = Track(SUBDUING, "Subduing", ladder.track, filled, tone="other")
    return [*inner(play, who), *([track] if filled or holds_on(who, HELD) else [])]
