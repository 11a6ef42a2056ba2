"""What the attacks on several targets share. Odds and the outcome are the first target's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from gmkit.dice import Chance
from gmkit.errors import MissingError
from gmkit.rules import PAIR, TARGET, Calculator, Grid, Inputs, Mean, Number, Play, Share, numbered
from gmkit.systems.sr2 import sources
from gmkit.systems.sr2.damage import wound_text
from gmkit.systems.sr2.ranged.fields import BarrierRating, metres_field
from gmkit.systems.sr2.ranged.inputs import Person, Shooting, UnderFire, shooters_modifiers
from gmkit.systems.sr2.ranged.modifiers import (
    COVERS,
    PRONE,
    TARGET_MOVES,
    cover_field,
    modifiers_field,
    targets_movement,
)
from gmkit.systems.sr2.ranged.resolve import read_again, roll_attack, strike
from gmkit.systems.sr2.ranged.shot import Shot
from gmkit.systems.sr2.resistance import Wound
from gmkit.systems.sr2.visibility import vision_field

SHARED_MODIFIERS = modifiers_field(shooters_modifiers, skip=(*TARGET_MOVES, PRONE, *COVERS))
"""Without those that each target has of its own."""
P = TypeVar("P", bound=Person)
In = TypeVar("In", bound=Inputs)


class Dodgers(Inputs):
    """What a person's dodge depends on, under the rules that have one."""

    target_wounds = Number("Wound modifier", of=TARGET, source=sources.wounds, high=9, rare=True)
    target_penalty = Number("Conditions", of=TARGET, source=sources.combat_hindrance, high=50, rare=True)
    target_vision = vision_field(of=TARGET)


class ShotAt(UnderFire, Dodgers):
    """Its values stand in for those of the same name in a shot at one target."""

    range = metres_field(of=PAIR, rare=True, help="If it is not the attack's").optional()
    cover = cover_field()
    cover_barrier = BarrierRating(
        "Barrier", of=TARGET, lasts="fight", rare=True, help="The cover's rating, where shots go through it"
    )
    movement = Number(
        "Movement", of=TARGET, source=targets_movement, lasts="action", low=-10, high=20, rare=True, help="Its modifier"
    )


def as_shot(inputs: Inputs, person: Person) -> Shooting:
    return Shooting({**inputs.values, **person.values})


def somebody(people: tuple[P, ...]) -> tuple[P, ...]:
    if not people:
        raise MissingError("Targets: there must be at least one.", "targets")
    return people


def key(name: str, place: int) -> str:
    """The key of the result for the target in that place: "boxes", "boxes_2"."""
    return numbered(name, place).replace(".", "_")


def _result(wound: Wound | None, stun: bool) -> str:
    if wound is None:
        return "…"
    return wound_text(wound.boxes, stun) if wound.hit else "not hit"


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
        if len(people) > 1 and (own := play.record.explanation[told:]):
            play.record.explanation[told:] = [f"{people[place - 1].title(place)}: {', '.join(own)}"]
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
        result = _result(wound, stun)
        if play.is_left_open(numbered(TARGET, place)) and wound and wound.hit:
            result = "marks their own damage"
        elif wound and not wound.hit:
            play.tell(numbered(TARGET, place), result)
        figures = {name: str(details.get(key(name, place), "–")) for name in columns}
        if wound is None and figures.get("rounds_hit") == "0":  # not known before the dodge
            figures["rounds_hit"] = "…"
        rows.append((person.title(place), *figures.values(), result))
    hurt = tuple(at for at, chance in enumerate(chances) if (wound := chance.only()) and wound.boxes)
    play.record.figures.insert(0, Grid("Targets", ("Target", *columns.values(), "Result"), tuple(rows), hurt))
    play.headline("; ".join(f"{row[0]}: {row[-1]}" for row in rows))
    return chances[0]


def one_roll(play: Play, people: Sequence[Person], shots: list[Shot], columns: dict[str, str]) -> Chance[Wound]:
    """Roll the attack once, and read it against each target in turn."""
    attack = roll_attack(play, shots[0])

    def one(place: int) -> Chance[Wound]:
        shot = shots[place - 1]
        return strike(play, shot, attack.then(lambda first: read_again(play, shot, first)) if place > 1 else attack)

    return in_turn(play, people, one, columns)


def _drops_first(wound: Wound, inputs: Any) -> bool:
    return bool(inputs.targets) and wound.boxes >= inputs.targets[0].boxes_left


def at_several(
    name: str,
    title: str,
    inputs: type[In],
    rule: Callable[[Play, In], Chance[Wound]],
    *,
    about: str,
    steps: Sequence[str],
    aliases: Sequence[str],
    roles: Mapping[str, str],
) -> Calculator[In, Wound]:
    """The calculator of an attack whose input `targets` is a group of `Person`."""
    return Calculator(
        name,
        title,
        inputs,
        rule,
        about=about,
        steps=steps,
        headline=lambda wound: f"First target: {wound_text(wound.boxes) if wound.hit else 'not hit'}",
        chart="boxes",
        danger=_drops_first,
        summary=(
            Share("hits the first target", lambda wound, _: wound.hit),
            Mean("boxes on average", lambda wound, _: wound.boxes),
            Share("drops them", _drops_first),
        ),
        subject="Ranged combat",
        aliases=aliases,
        roles=roles,
        targets="targets",
    )
