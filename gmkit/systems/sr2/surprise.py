"""Surprise: who may act against whom."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    TARGET,
    Calculator,
    Combatant,
    Flag,
    Grid,
    Group,
    Inputs,
    Number,
    Play,
    Remember,
    Share,
    Text,
    numbered,
    step_of,
)
from gmkit.systems.sr2 import character, sources
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.rolls import successes
from gmkit.systems.sr2.unknown import needed
from gmkit.text import counted


def side_of(who: Combatant) -> str:
    return character.trait(who, "side") or ("opposition" if who.side == "foe" else "party")


class Person(Inputs):
    name = Text("Name", of=TARGET)
    reaction = Number("Reaction", of=TARGET, source=sources.reaction, high=50).optional()
    side = Text(
        "Side",
        of=TARGET,
        source=lambda situation, who: side_of(who),
        help="Left out, ambushers are one side and the rest the other",
    )
    ambusher = Flag("Ambusher", of=TARGET, source=sources.marked("delay"), help="Lies in wait, with an action held")
    wounds = Number("Wounds", of=TARGET, source=sources.wounds, high=9)
    modifier = Number("Modifier", of=TARGET, source=sources.hindrance, low=-20, high=50)
    threat = Number("Threat Rating", of=TARGET, source=sources.THREAT, high=20, rare=True)


def people_field(record: type[Person]) -> Group[Person]:
    example = [{"name": "Guard", "reaction": 3}, {"name": "Runner", "reaction": 6, "ambusher": True}]
    return Group("People", record, of=TARGET, example=example, help="The odds are the first one's").needed()


class Encounter(Inputs):
    people = people_field(Person)


class Surprised(NamedTuple):
    """How the first person fares."""

    name: str
    successes: int
    acts_against: int
    surprised: bool


def opponents_of(people: Sequence[Person]) -> list[list[int]]:
    """For each person, the places of their foes. With only one side, everyone is against everyone."""
    sides: Sequence[object] = [person.side.casefold() for person in people]
    if len(set(sides)) == 1:
        sides = [person.ambusher for person in people]
    if len(set(sides)) == 1:
        sides = range(len(people))
    return [[other for other, theirs in enumerate(sides) if theirs != mine] for mine in sides]


def surprise(play: Play, encounter: Encounter) -> Chance[Surprised]:
    people = encounter.people
    if len(people) < 2:
        raise Encounter.people.refuse("surprise needs at least two.")
    names = [person.name or f"Person {place}" for place, person in enumerate(people, 1)]
    opponents = opponents_of(people)
    rolls = []
    for place, person in enumerate(people):
        role = numbered(TARGET, place + 1)
        row, tally = play.table("standard-numbers").row("Surprise"), play.tally(f"{names[place]}'s TN")
        tally.start(row.label, row.number(), row)
        if person.ambusher:
            tally.add_row(play.table("standard-numbers").row("Ambusher"))
        tally.add("Wounds", person.wounds)
        tally.add("Modifier", person.modifier)
        test = Test("surprise", role, encounter, person)
        tn = test.tn(play, tally)
        dice = test.dice(play, needed(play, person, "reaction", role, in_row=True) + person.threat)
        rolls.append(
            successes(play, step_of("surprise", role), dice, tn, by=role, say=f"Reaction for surprise, TN {tn}")
        )
    if play.live:
        counts = [count for rolled in rolls if (count := rolled.only()) is not None]
        if len(counts) < len(rolls):
            return Chance({})
        _report(play, names, counts, opponents)
    first = rolls[0].map(lambda count: (count, 0, False))
    for other in opponents[0]:
        first = first.both(
            rolls[other], lambda own, count: (own[0], own[1] + (own[0] > count), own[2] or count > own[0])
        )
    return first.map(lambda own: Surprised(names[0], own[0], own[1], own[2] and not own[1]))


def _report(play: Play, names: list[str], counts: list[int], opponents: list[list[int]]) -> None:
    rows, frozen, everyone = [], [], []
    for place, count in enumerate(counts):
        role = numbered(TARGET, place + 1)
        beaten = [names[other] for other in opponents[place] if count > counts[other]]
        is_frozen = not beaten and any(counts[other] > count for other in opponents[place])
        play.effect(Remember(role, "surprise", count, until="round"))
        if is_frozen:
            frozen.append(place)
            play.effect(Remember(role, character.SURPRISED, label="Surprised", until="round"))
        for other in () if is_frozen else opponents[place]:
            if count <= counts[other]:
                play.effect(Remember(role, "outdrawn", until="action-end", about=numbered(TARGET, other + 1)))
        rows.append(
            (names[place], str(count), "no actions for 10 phases" if is_frozen else ", ".join(beaten) or "nobody")
        )
        everyone.append({"name": names[place], "successes": count, "acts_against": beaten, "surprised": is_frozen})
    play.detail(people=everyone)
    play.headline(f"Surprised: {', '.join(names[place] for place in frozen) or 'nobody'}")
    play.show(Grid("Surprise", ("Who", "Successes", "May act against"), tuple(rows), tuple(frozen)))


def _headline(first: Surprised) -> str:
    if first.surprised:
        return f"{first.name} is surprised"
    return f"{first.name} may act against {counted(first.acts_against, 'foe') if first.acts_against else 'nobody'}"


CALCULATORS = [
    Calculator(
        "sr2.surprise",
        "Surprise",
        Encounter,
        surprise,
        about="Everyone rolls Reaction, and may act only against those with fewer successes.",
        subject="Combat",
        aliases=("ambush",),
        steps=["surprise"],
        headline=_headline,
        chart="successes",
        summary=[Share("surprised", lambda o, _: o.surprised), Share("may act", lambda o, _: o.acts_against > 0)],
        roles={TARGET: "Who"},
        targets="people",
    )
]
