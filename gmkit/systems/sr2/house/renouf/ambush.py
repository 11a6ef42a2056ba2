"""Stealth that carries into the surprise test."""

from collections.abc import Callable, Sequence

from gmkit.rules import Bout, Example, Flag, HouseRule, Inputs, Number, Play, Tally
from gmkit.systems.sr2.house.renouf.stealth.calculator import stealth_of, tally_of
from gmkit.systems.sr2.surprise import Person, ambush_modifiers, people_field, person_row


class Lurker(Person):
    name = Person.name
    reaction = Person.reaction
    side = Person.side
    ambusher = Person.ambusher
    stealth = Number("Stealth", help="Their Stealth successes, if they hide")
    perception = Number("Perception", high=1000, help="Their successes against the best hidden foe")
    distracted = Flag("Distracted")


class Ambush(Inputs):
    people = people_field(Lurker)
    stealth = Number("Ambushers' Stealth", keep="once", help="The successes of each ambusher with none of their own")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rows = [person_row(bout.rules, who) for who in bout.targets]
        for who, row in zip(bout.targets, rows, strict=True):
            foes = [each for each, theirs in zip(bout.targets, rows, strict=True) if theirs["side"] != row["side"]]
            best = max(foes, key=lambda foe: stealth_of(foe) or 0, default=None)
            row |= {"stealth": stealth_of(who), "perception": tally_of(who, best)}
        return {"people": rows}


_EXAMPLE = [{"name": "Guard", "reaction": 8}, {"name": "Sniper", "reaction": 4, "ambusher": True}]

RULE = HouseRule(
    "renouf.ambush",
    "Ambush",
    summary="In a surprise test, the victim is at +1 for each Stealth success that their Perception has not matched, "
    "and +2 if distracted. An ambusher who holds an action keeps the book's -2.",
    author="Marc Renouf",
    subject="Perception",
    rulings=("Against several hidden foes, the best Stealth counts.",),
    aliases=("surprise",),
    inputs={"sr2.surprise": Ambush},
    example=Example("sr2.surprise", {"people": _EXAMPLE, "stealth": 3}, "stealth"),
)


@RULE.wraps(ambush_modifiers)
def caught_out(
    inner: Callable[..., None], play: Play, tn: Tally, inputs: Inputs, person: Person, opponents: Sequence[Person]
) -> None:
    inner(play, tn, inputs, person, opponents)
    victim, table = person.as_(Lurker), play.table("standard-numbers")
    shared = inputs.as_(Ambush).stealth
    best = max(foe.as_(Lurker).stealth or (shared if foe.ambusher else 0) for foe in opponents)
    if best > victim.perception:
        row = table.row("Unmatched Stealth success")
        label = f"Stealth {best} over Perception {victim.perception}"
        tn.add(label, (best - victim.perception) * row.number(), row, play=play)
    if victim.distracted:
        tn.add_row(table.row("Distracted"), play=play)
