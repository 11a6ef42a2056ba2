"""Stealth that carries into the surprise test."""

from gmkit.rules import ROLL, TARGET, Combatant, Example, Flag, HouseRule, Inputs, Number, Play, Situation, Tally
from gmkit.systems.sr2.hooks import Test, tn_modifiers
from gmkit.systems.sr2.house.renouf.stealth.calculator import stealth_of, tally_of
from gmkit.systems.sr2.surprise import Person, opponents_of, people_field, side_of


def _perception_of_best_hidden_foe(situation: Situation, who: Combatant) -> int | None:
    foes = [each for each in situation.targets if side_of(each) != side_of(who)]
    return tally_of(who, max(foes, key=lambda foe: (stealth_of(foe) or 0, foe.id), default=None))


class Lurker(Person):
    name = Person.name
    reaction = Person.reaction
    side = Person.side
    ambusher = Person.ambusher
    stealth = Number(
        "Stealth",
        of=TARGET,
        source=lambda situation, who: stealth_of(who),
        help="Their Stealth successes, if they hide",
    )
    perception = Number(
        "Perception",
        of=TARGET,
        source=_perception_of_best_hidden_foe,
        high=1000,
        help="Their successes against the best hidden foe",
    )
    distracted = Flag("Distracted", of=TARGET)


class Ambush(Inputs):
    people = people_field(Lurker)
    stealth = Number("Ambushers' Stealth", of=ROLL, help="The successes of each ambusher with none of their own")


_EXAMPLE = [{"name": "Guard", "reaction": 8}, {"name": "Sniper", "reaction": 4, "ambusher": True}]

RULE = HouseRule(
    "renouf.ambush",
    "Ambush",
    summary="In a surprise test, the victim is at +{#standard-numbers:Unmatched Stealth success} for each Stealth "
    "success that their Perception has not matched, and {standard-numbers:Distracted} if distracted. An "
    "ambusher who holds an action keeps their {standard-numbers:Ambusher}.",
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
