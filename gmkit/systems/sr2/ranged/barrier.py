"""The calculator `sr2.barrier`: breaking a wall or a door, and firing through one."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError, MissingError
from gmkit.reference import Row
from gmkit.rules import ROLL, Calculator, Choice, Flag, Inputs, Number, Play, RowOf, Rules
from gmkit.systems.sr2.ranged import cells

HOLE_METRES = 0.5


def _attacks(rules: Rules) -> list[str]:
    return [row.label for row in rules.table("breaking-barriers").named_rows() if not row.section]


class Breaking(Inputs):
    material = RowOf("Material", "barriers", of=ROLL, example="Average or ballistic glass")
    power = Number("Power", of=ROLL, low=1, high=500, example=10, help="Of one round, before its ammunition").needed()
    attack = Choice("Attack", _attacks, "Bullets", of=ROLL)
    ammo = RowOf("Ammunition", "ammunition", of=ROLL)
    door = Choice("Door", {"ordinary": "Ordinary door", "security": "Security door"}, of=ROLL)
    rating = Number("Barrier Rating", of=ROLL, low=1, high=200, rare=True, help="In place of the material's").optional()
    lost = Number("Rating lost so far", of=ROLL, high=200, rare=True)
    edged = Flag("Edged weapon", of=ROLL, rare=True)


class Breach(NamedTuple):
    rating: int
    """What is left."""
    hole: float
    """Its width in metres."""
    opens: bool
    """A door opens, or nothing is left of a wall."""
    passes: bool
    """A shot or blow goes through to whoever is behind."""


def attack_barrier(play: Play, inputs: Breaking) -> Chance[Breach]:
    table = play.table("breaking-barriers")
    whole = inputs.rating or (inputs.material.read("", cells.positive) if inputs.material else None)
    if whole is None:
        raise MissingError("Give a material or a Barrier Rating.", "material")
    if inputs.ammo and table.row(inputs.attack).name != "Bullets":
        raise InputError("Ammunition counts only for bullets.", "ammo")
    rating = max(0, whole - inputs.lost)
    play.note("Barrier Rating", whole, row=None if inputs.rating else inputs.material)
    if inputs.lost:
        play.note(f"Less {inputs.lost} lost so far", rating)
    power = inputs.power + (inputs.ammo.read("Power", cells.figure) if inputs.ammo else 0)
    play.note("Power", power, row=inputs.ammo, column="Power")
    secured = [(table.row("Security door"), "")] if inputs.door == "security" else []
    ammo = [inputs.ammo] if inputs.ammo else []
    edged = [(table.row("Edged weapon passing through"), "")] if inputs.edged else []
    adjusted = _scaled(
        play, "To break it", rating, [(table.row(inputs.attack), ""), *secured, *((row, "Break") for row in ammo)]
    )
    stopping = _scaled(play, "To pass through", rating, [*secured, *edged, *((row, "Through") for row in ammo)])
    holes = int((power - adjusted) // (adjusted / 2)) if power > adjusted > 0 else 0
    loss = min(rating, max(1, holes)) if power >= adjusted / 2 else 0
    play.explain(f"Power {power} against {adjusted}: " + (f"rating −{loss}" if loss else "no effect"))
    if power >= stopping:
        play.explain(f"it passes through, and adds {stopping} to the armour of anyone behind")
    play.carry(lost=inputs.lost + loss)
    left = rating - loss
    opens = left <= (whole / 2 if inputs.door == "ordinary" else 0)
    return Chance.sure(Breach(left, holes * HOLE_METRES, opens, power >= stopping))


def _scaled(play: Play, purpose: str, rating: int, factors: list[tuple[Row, str]]) -> int:
    value = float(rating)
    for row, column in factors:
        value *= row.read(column, cells.factor)
        play.note(f"{purpose}: {row.label.lower()}", row.text(column), row=row, column=column)
    play.note(f"Rating {purpose.lower()}", int(value))
    return int(value)


def _headline(breach: Breach) -> str:
    state = "It gives way" if breach.opens else f"Rating {breach.rating} left"
    return state + (f", with a hole {breach.hole:g} m wide" if breach.hole else "")


CALCULATORS = [
    Calculator(
        "sr2.barrier",
        "Break a barrier",
        Breaking,
        attack_barrier,
        about="What one attack does to a wall, window or door, and whether it passes through.",
        steps=(),
        headline=_headline,
        subject="Ranged combat",
        aliases=("door", "wall", "breach"),
    )
]
