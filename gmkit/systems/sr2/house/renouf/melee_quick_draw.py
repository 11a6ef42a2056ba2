"""Drawing and striking in one action."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Example, HouseRule, Inputs, Number, Play, RowOf
from gmkit.systems.sr2 import sources
from gmkit.systems.sr2.melee.contest import add_state, started
from gmkit.systems.sr2.melee.exchange import Outcome, exchange
from gmkit.systems.sr2.melee.inputs import FISTFIGHT
from gmkit.systems.sr2.melee.moves import Move, Term
from gmkit.systems.sr2.rolls import successes
from gmkit.text import slug


class Drawing(Inputs):
    draw = RowOf("Quick draw from", "melee-quick-draw", of=ACTOR, rare=True, section="Attacker")
    reaction = Number("Reaction", of=ACTOR, source=sources.reaction, high=50, rare=True, section="Attacker")


RULE = HouseRule(
    "renouf.melee-quick-draw",
    "Quick draw in melee",
    summary="Draw a melee weapon of any size and attack in one Complex Action, with a Reaction test at TN "
    "{melee-quick-draw:Sheath or easy reach}. It is TN {melee-quick-draw:Awkward place, as a pocket} from an "
    "awkward place, and impossible from a buried one. Cyberweapons need no test.",
    author="Marc Renouf",
    subject="Melee",
    rulings=("On a failure the weapon is out, but there is no attack and so no counterattack.",),
    aliases=("iaido", "quickdraw"),
    inputs={"sr2.melee": Drawing},
    steps={"sr2.melee": ["draw"]},
    example=Example("sr2.melee", FISTFIGHT | {"weapon": "Katana", "draw": "Sheath", "reaction": 3}, "reaction"),
)


@RULE.wraps(exchange, "late")
def drawn_first(inner: Callable[..., Chance[Outcome]], play: Play, attack: Move, defense: Move) -> Chance[Outcome]:
    given = attack.side.inputs.as_(Drawing)
    place = given.draw
    if place is None:
        return inner(play, attack, defense)
    if "cyber" in attack.tags:
        play.note("A cyberweapon needs no quick draw", "a Free Action")
        return inner(play, attack, defense)
    if slug(place.text()) == "impossible":
        play.refuse(f"Quick draw: a weapon cannot be drawn and used in one action from there ({place.label.lower()}).")
        return inner(play, attack, defense)
    reaction = attack.side.figure(play, "reaction", "Reaction, for the quick draw")
    tally = started(play, "Quick draw TN", Term.of(play, place))
    add_state(tally, attack)
    test = attack.test("quick draw")
    tn, dice = test.tn(play, tally), test.dice(play, reaction + attack.fighter.threat)
    drawn = successes(play, "draw", dice, tn, say=f"Reaction to draw, TN {tn}").map(bool)
    return drawn.then(lambda out: inner(play, attack, defense) if out else Chance.sure(_TOO_SLOW))


_TOO_SLOW = Outcome("none", effect="the draw is too slow")
