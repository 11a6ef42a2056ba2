"""A d10 plus a number typed in the search box is a check: a 10 or a 1 brings a second die."""

from gmkit.rules.quick_roll import QuickRoll, TypedDice

_UNUSED_DV = 13
"""The calculator needs a DV. With none typed, only the total is shown."""


def check(dice: TypedDice) -> QuickRoll | None:
    if (dice.number, dice.sides) != (1, 10) or (dice.plus is None and dice.against is None):
        return None
    base = dice.plus or 0
    if dice.against is None:
        return QuickRoll(f"a check at {base:+d}", "cpr.check", {"base": base, "dv": _UNUSED_DV})
    return QuickRoll(f"a check at {base:+d} against DV {dice.against}", "cpr.check", {"base": base, "dv": dice.against})


QUICK_ROLLS = [check]
