"""From a distance to its range band."""

from typing import NamedTuple

from gmkit.errors import MissingError
from gmkit.reference import Row, changed_by
from gmkit.reference.spans import read_limits
from gmkit.rules import Play, Tally
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.guns import by_strength


class Band(NamedTuple):
    row: Row
    place: int
    """0 is short range."""
    label: str

    def start(self, tn: Tally) -> None:
        tn.start(self.label, self.row.number(), self.row)


def find_band(
    play: Play, ranges: Row | None, metres: float | None, named: str, strength: int | None = None, closer: int = 0
) -> Band:
    """The band named, or that of the distance; with neither, short range. Magnification brings it `closer`."""
    bands = list(play.table("range-bands").named_rows())
    if named:
        place, distance = next(at for at, row in enumerate(bands) if row.label == named), ""
    elif metres is None:
        place, distance = 0, "Not given, so "
    else:
        place, distance = _place(play, ranges, metres, strength, bands), f"{metres:g} m: "
    seen = max(0, place - closer)
    label = f"{distance}{bands[place].label.lower()} range".capitalize()
    return Band(bands[seen], seen, label + (f", magnified to {bands[seen].label.lower()}" if seen < place else ""))


def _place(play: Play, ranges: Row | None, metres: float, strength: int | None, bands: list[Row]) -> int:
    if ranges is None:
        raise MissingError(
            "A range in metres needs a weapon or its class. Or give a range band or a target number.", "weapon"
        )
    if by_strength(ranges):
        if strength is None:
            raise MissingError(f"Strength is needed for the ranges of a {ranges.label.lower()}.", "strength")
        spans = [(0, int(ranges.read(band.name, cells.factor) * strength)) for band in bands]
    else:
        spans = [ranges.read(band.name, read_limits) for band in bands]
    limits = [limit for _, limit in spans]
    if metres < spans[0][0]:
        play.refuse(f"Weapon ranges: {ranges.label} needs at least {spans[0][0]} m.")
    if metres > limits[-1]:
        play.refuse(f"Weapon ranges: {ranges.label} reaches {limits[-1]} m, not {metres:g}.")
    changed = next((band.name for band in bands if changed_by(ranges.text(band.name))), ranges.table.columns[0])
    play.note(f"{ranges.label} ranges", "/".join(map(str, limits)), row=ranges, column=changed)
    return next((at for at, limit in enumerate(limits) if metres <= limit), len(limits) - 1)
