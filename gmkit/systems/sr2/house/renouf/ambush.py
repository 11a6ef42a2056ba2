"""Stealth that carries into the surprise test."""

from gmkit.rules import Bout, Example, Flag, HouseRule, Inputs, Number, Play, Tally
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.house.renouf.stealth.calculator import stealth_of, tally_of
from gmkit.systems.sr2.surprise import Person, opponents_of, people_field, person_row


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


@RULE.adds_to(tn_modifiers)
def caught_out(play: Play, test: Test, tn: Tally) -> None:
    if test.kind != "surprise":
        return
    ambush, victim, table = test.inputs.as_(Ambush), test.person.as_(Lurker), play.table("standard-numbers")
    people = ambush.people
    foes = [people[place].as_(Lurker) for place in opponents_of(people)[people.index(test.person)]]
    best = max(foe.stealth or (ambush.stealth if foe.ambusher else 0) for foe in foes)
    if best > victim.perception:
        row = table.row("Unmatched Stealth success")
        tn.add(f"Stealth {best} over Perception {victim.perception}", (best - victim.perception) * row.number(), row)
    if victim.distracted:
        tn.add_row(table.row("Distracted"))
