"""What the attacks on several targets share. Odds and the outcome are the first target's."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import Grid, Inputs, Mean, Number, Play, Share
from gmkit.systems.sr2.damage import wound_text
from gmkit.systems.sr2.ranged.fields import BarrierRating, metres_field
from gmkit.systems.sr2.ranged.inputs import Person, Shooting, UnderFire
from gmkit.systems.sr2.ranged.shot import role
from gmkit.systems.sr2.resistance import Wound
from gmkit.systems.sr2.visibility import vision_field

P = TypeVar("P", bound=Person)


class Dodgers(Inputs):
    """What a person's dodge depends on, under the rules that have one."""

    target_wounds = Number("Wound modifier", high=9, rare=True)
    target_penalty = Number("Conditions", high=50, rare=True)
    target_vision = vision_field(rare=True)


class ShotAt(UnderFire, Dodgers):
    """Its values stand in for those of the same name in a shot at one target."""

    range = metres_field(rare=True, help="If it is not the attack's").optional()
    cover = Number("Cover", high=20, rare=True, help="Its modifier").optional()
    cover_barrier = BarrierRating("Cover's Barrier Rating", rare=True, help="Where shots go through cover")
    movement = Number("Movement", low=-10, high=20, rare=True, help="Its modifier")


def as_shot(inputs: Inputs, person: Person) -> Shooting:
    return Shooting({**inputs.values, **person.values})


def somebody(people: tuple[P, ...], what: str) -> tuple[P, ...]:
    if not people:
        raise InputError(f"Targets (--target): give at least one, as {what}.", "targets")
    return people


def key(name: str, place: int) -> str:
    """The key of the result for the target in that place: "boxes", "boxes_2"."""
    return name + role(place)[1].replace(".", "_")


def in_turn(
    play: Play,
    people: Sequence[Person],
    resolve: Callable[[int], Chance[Wound]],
    columns: dict[str, str],
) -> Chance[Wound]:
    """Resolve each target by its place, and show a row for each. `columns` gives headings to keys of the result."""

    def named(place: int) -> Chance[Wound]:
        told = len(play.record.explanation)
        chance = resolve(place)
        if len(people) > 1:
            name = people[place - 1].title(place)
            play.record.explanation[told:] = [f"{name}: {text}" for text in play.record.explanation[told:]]
        return chance

    if not play.live:
        return resolve(1)
    chances = [named(place) for place in range(1, len(people) + 1)]
    rows = []
    for place, (person, chance) in enumerate(zip(people, chances, strict=True), 1):
        wound, details = chance.only(), play.record.details
        if wound and place > 1:
            play.detail(**{key("hit", place): wound.hit, key("boxes", place): wound.boxes})
        stun = details.get(key("track", place)) == "stun"
        result = "…" if wound is None else wound_text(wound.boxes, stun) if wound.hit else "not hit"
        rows.append((person.title(place), *(str(details.get(key(name, place), "–")) for name in columns), result))
    hurt = tuple(at for at, chance in enumerate(chances) if (wound := chance.only()) and wound.boxes)
    play.show(Grid("Targets", ("Target", *columns.values(), "Result"), tuple(rows), hurt))
    return chances[0]


def first_headline(wound: Wound) -> str:
    return f"First target: {wound_text(wound.boxes) if wound.hit else 'not hit'}"


def drops_first(wound: Wound, inputs: Any) -> bool:
    return bool(inputs.targets) and wound.boxes >= inputs.targets[0].boxes_left


FIRST_SUMMARY = (
    Share("hits the first target", lambda wound, _: wound.hit),
    Mean("boxes on average", lambda wound, _: wound.boxes),
    Share("drops them", drops_first),
)
