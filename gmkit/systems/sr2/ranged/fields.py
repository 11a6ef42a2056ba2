"""The kinds of input that several ranged calculators share."""

from typing import Unpack

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import PAIR, ROLL, Choice, Combatant, Decimal, Number, RowOf, Rules, Situation
from gmkit.rules.fields import Options
from gmkit.text import pick, whole_number


class WeaponOrClass(RowOf):
    """A listed weapon, or a class of range for one whose damage is typed."""

    def rows(self, rules: Rules) -> list[Row]:
        weapons = super().rows(rules)
        taken = {row.label for row in weapons} | {row.label for row in rules.table("scatter").named_rows()}
        return weapons + [row for row in rules.table("weapon-ranges").named_rows() if row.label not in taken]


class BarrierRating(Number):
    """A rating, which may be typed as its material."""

    def __init__(self, label: str, **options: Unpack[Options]) -> None:
        options.setdefault("help", "A Barrier Rating, or a material such as structural")
        super().__init__(label, high=200, **options)

    def parse(self, typed: object, rules: Rules) -> int:
        if whole_number(str(typed)) is not None:
            return super().parse(typed, rules)
        rows = {row.label: row for row in rules.table("barriers").named_rows()}
        try:
            return rows[pick(str(typed), rows, self.label)].number()
        except InputError as error:
            raise InputError(str(error), self.name) from None


def metres_field(**options: Unpack[Options]) -> Decimal:
    return Decimal("Range", high=10_000, **options)


def range_to_area() -> Decimal:
    """The range to a spot, and to no one person. With one target it starts as the range to them."""
    to_target = metres_field(of=PAIR, kept_as="range").optional()

    def source(situation: Situation, who: Combatant) -> float | None:
        return situation.borrowed(to_target) if len(situation.targets) == 1 else None

    return metres_field(of=ROLL, source=source, example=12)


def band_field(of: str = PAIR) -> Choice:
    def bands(rules: Rules) -> list[str]:
        return [row.label for row in rules.table("range-bands").named_rows()]

    return Choice("Range band", bands, of=of, lasts="roll", rare=True, help="In place of the range in metres")
