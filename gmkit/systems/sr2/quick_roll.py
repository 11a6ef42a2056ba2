"""Six-sided dice typed in the search box are a success test, which needs a target number."""

from gmkit.rules.quick_roll import QuickRoll, TypedDice
from gmkit.text import counted


def success_test(dice: TypedDice) -> QuickRoll | None:
    if dice.sides not in (6, None) or dice.plus is not None:
        return None
    title = counted(dice.number, "die", "dice")
    if dice.against is None:
        return QuickRoll(f"{title} for successes", "sr2.test", {"dice": dice.number}, asks="target number")
    return QuickRoll(f"{title} against TN {dice.against}", "sr2.test", {"dice": dice.number, "tn": dice.against})


QUICK_ROLLS = [success_test]
