"""A style's rating for a technique that it does not teach."""

from collections.abc import Callable

from gmkit.rules import ACTOR, Example, Flag, HouseRule, Play
from gmkit.systems.sr2.house.naughton import AUTHOR, SUBJECT
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import BestStyle, stance_of
from gmkit.systems.sr2.melee.moves import Move, Term, declare
from gmkit.systems.sr2.melee.sides import Side, both_sides


class Defaulting(BestStyle):
    use_best_style = Flag("Rolls the best style", of=ACTOR, help="At a higher TN, outside one's styles")


RULE = HouseRule(
    "naughton.style-default",
    "Defaulting to a style",
    summary="For a move outside your styles you may roll your best style at {style-default:Best style for Unarmed "
    "Combat} TN, in place of Unarmed Combat. Never for an exclusive technique.",
    author=AUTHOR,
    subject=SUBJECT,
    inputs={"sr2.melee": both_sides(Defaulting)},
    in_set=False,
    example=Example(
        "sr2.melee",
        {"dice": 2, "defense": 4, "damage": "5M Stun", "counter_damage": "4M Stun", "body": 4, "attacker_body": 4}
        | {"use_best_style": True, "best_style": 8},
        "dice",
    ),
)


@RULE.wraps(declare, "defaulting")
def with_best_style(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    move, given = inner(play, side), side.read(Defaulting)
    if not given.use_best_style or not move.rolls:
        return move
    technique, style, styles = stance_of(move)
    if move.weapon or (technique and style) or "specialised" in move.tags or "gun" in move.tags:
        play.note(f"{side.title} does not default", "it is for unarmed moves outside one's styles")
        return move
    if technique and technique.does("exclusive"):
        play.refuse(f"No style defaults to an exclusive technique such as {technique.row.label}.")
    best = max([given.best_style, *(each.rating for each in styles)])
    if not best:
        raise side.missing("best_style", "best style, to default to")
    price = Term.of(play, play.table("style-default").row("Best style for Unarmed Combat"))
    return move._replace(skill=Term(play, "Best style", best), side=move.side.but(defaulting="")).plus(price)
