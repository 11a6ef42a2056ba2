"""The state of a plain grapple, and the opposed Strength test that settles it."""

from gmkit.dice import Chance
from gmkit.rules import ACTOR, PAIR, Combatant, Flag, Forget, Grid, Inputs, Number, Play, Remember, Situation
from gmkit.rules.sources import Source
from gmkit.systems.sr2.character import PHYSICAL, STUN, SUBDUING, hindrance, wound_modifier
from gmkit.systems.sr2.damage import Ladder, read_damage
from gmkit.systems.sr2.melee.contest import add_state, started
from gmkit.systems.sr2.melee.hits import Hit, Landed, land
from gmkit.systems.sr2.melee.inputs import Fighter
from gmkit.systems.sr2.melee.moves import DamageStep, Move, Term
from gmkit.systems.sr2.melee.sides import Corner, Own, Side, from_corner
from gmkit.systems.sr2.rolls import successes

FIGURES = "grappling-figures"
HELD, GRIP = "renouf.grappling.held", "renouf.grappling.grip"
"""Both are on the one held, about the holder: the penalty, and the holder's effective Strength."""
DOWN = "renouf.grappling.down"
"""On a holder whose being on the ground has been reckoned with."""
HOLD_PENALTY = "Held"
STEPS = ("strength", "struggle")
FREE = -1


def _hold(corner: Corner) -> int | None:
    me, foe = corner.me, corner.foe
    return me.number(HELD, foe) if foe and me.mark(HELD, foe) else None


def _grip(corner: Corner) -> int | None:
    me, foe = corner.me, corner.foe
    return foe.number(GRIP, me) if foe and foe.mark(HELD, me) else None


def _holds_another(corner: Corner) -> bool | None:
    return (
        any(each is not corner.foe and each.mark(HELD, corner.me) for each in corner.situation.fight.combatants) or None
    )


def _boxes(track: str) -> Source:
    return lambda situation, who: who.damage.get(track) or None


def _other_wounds(situation: Situation, who: Combatant) -> int | None:
    subduing = Ladder(situation.rules).modifier(who.damage.get(SUBDUING, 0))
    return (wound_modifier(situation.rules, who) or 0) - subduing or None


def _other_conditions(corner: Corner) -> int | None:
    return (hindrance(corner.situation.rules, corner.me) or 0) - (_hold(corner) or 0) or None


class Untangled(Own):
    """The tracker's totals include the subduing boxes and this opponent's hold, which are inputs of their own here."""

    wounds = Fighter.wounds.but(source=_other_wounds)
    penalty = Fighter.penalty.but(source=from_corner(_other_conditions))


class Grappler(Untangled):
    grab = Flag("Grabs", of=ACTOR, rare=True, help="A win starts a hold in place of a blow")
    hold = Number(
        "Hold penalty",
        of=ACTOR,
        source=from_corner(_hold),
        high=60,
        rare=True,
        help="While this opponent holds them; may be 0",
    ).optional()
    grip = Number(
        "Effective Strength",
        of=ACTOR,
        source=from_corner(_grip),
        high=100,
        rare=True,
        help="As the holder: with the grab's net successes",
    )
    subdued = Number("Subduing boxes", of=ACTOR, source=_boxes(SUBDUING), high=50, rare=True)
    holds_another = Flag("Holds someone else", of=ACTOR, source=from_corner(_holds_another), rare=True)
    stun_boxes = Number(
        "Stun boxes", of=ACTOR, source=_boxes(STUN), high=50, rare=True, help="To tell a holder's wounds after a blow"
    )
    physical_boxes = Number("Physical boxes", of=ACTOR, source=_boxes(PHYSICAL), high=99, rare=True, help="Likewise")


class Clinch(Inputs):
    close = Flag("Already close", of=PAIR, rare=True, help="The grab is no called shot")


def strength_of(move: Move) -> int:
    if move.fighter.strength is None:
        raise move.side.missing("strength", "Strength, for the grapple")
    return move.fighter.strength


def grip_of(holder: Move) -> int:
    return holder.side.read(Grappler).grip or strength_of(holder)


def strength_test(play: Play, holder: Move, held: Move, grip: int) -> Chance[int]:
    """The hold's new penalty, or FREE."""

    def rolled(step: str, move: Move, dice: int, against: Term) -> Chance[int]:
        tally = started(play, f"{move.side.title}'s Strength TN", against)
        add_state(tally, move._replace(state=tuple(term for term in move.state if term.label != HOLD_PENALTY)))
        test = move.test("manoeuvre")
        tn = test.tn(play, tally)
        say = f"{'effective ' if move is holder else ''}Strength {dice}, TN {tn}"
        return successes(play, step, test.dice(play, dice + move.fighter.threat), tn, by=move.side.role, say=say)

    strength = strength_of(held)
    pressed = rolled("strength", holder, grip, Term(play, "The other's Strength", strength))
    struggled = rolled("struggle", held, strength, Term(play, "The holder's effective Strength", grip))
    return pressed.both(struggled, lambda mine, theirs: max(FREE, mine - theirs))


def record_hold(play: Play, held: Side, grip: int, penalty: int) -> str:
    """Keep the hold, or its end, for the tracker and the next exchange. Returns it in words."""
    holder = held.foe
    play.detail(hold=None if penalty == FREE else penalty, grip=grip)
    holder.carry(play, grip=None if penalty == FREE else grip)
    held.carry(play, hold=None if penalty == FREE else penalty)
    if penalty == FREE:
        play.effect(Forget(held.role, HELD, holder.role), Forget(held.role, GRIP, holder.role))
        return "no hold"
    play.effect(
        Remember(held.role, HELD, penalty, f"Held +{penalty}", about=holder.role),
        Remember(held.role, GRIP, grip, about=holder.role),
    )
    if holder.read(Fighter).prone:
        play.effect(Remember(holder.role, DOWN))
    return f"held at +{penalty}"


def squeeze(play: Play, holder: Move, held: Move, grip: int, penalty: int, suffix: str = "") -> Chance[Landed]:
    """Set the hold and do its subduing damage."""
    state = record_hold(play, held.side, grip, penalty)
    if penalty == FREE:
        return Chance.sure(Landed(effect=state))
    row = play.table(FIGURES).row("Damage of a hold")
    step = DamageStep(play, "The hold", row.read("", read_damage).at_strength(grip), row)
    move = holder._replace(damage_steps=(step,), weapon=None, tags=frozenset({"unarmed"}), track=SUBDUING, parts=())

    def marked(landed: Landed) -> Landed:
        if play.live:
            _show_track(play, held.side, landed.boxes)
        return landed._replace(effect=state)

    return land(play, Hit(move, held._replace(use="none"), penalty, suffix)).map(marked)


def _show_track(play: Play, held: Side, boxes: int) -> None:
    """The subduing boxes, and what runs over into Stun and then Physical."""
    given, ladder = held.read(Grappler), Ladder(play.rules)
    over = max(0, given.subdued + boxes - ladder.track)
    spill = max(0, given.stun_boxes + over - ladder.track)
    after = (given.subdued + boxes - over, given.stun_boxes + over - spill, given.physical_boxes + spill)
    before = (given.subdued, given.stun_boxes, given.physical_boxes)
    rows = tuple(
        (name, "■" * min(now, ladder.track) + "□" * (ladder.track - now), str(now), f"+{ladder.modifier(now)}")
        for name, now in zip(("Subduing", "Stun", "Physical"), after, strict=True)
        if now or name == "Subduing"
    )
    play.show(Grid(f"{held.title}'s tracks", ("Track", "Boxes", "Filled", "TN"), rows))
    play.detail(subdued=after[0])
    held.carry(play, subdued=after[0])
    if over:
        worse = sum(ladder.modifier(now) - ladder.modifier(was) for now, was in zip(after[1:], before[1:], strict=True))
        held.carry(play, stun_boxes=after[1], physical_boxes=after[2], wounds=min(9, held.read(Fighter).wounds + worse))


def go_down(play: Play, *sides: Side) -> None:
    for side in sides:
        play.effect(Remember(side.role, "prone", label="Prone"), Remember(side.role, DOWN))
        side.carry(play, prone=True)
