"""Six-sided dice typed in the search box are a pool: they count hits and may glitch."""

from gmkit.rules.quick_roll import QuickRoll, TypedDice
from gmkit.text import counted


def pool(dice: TypedDice) -> QuickRoll | None:
    if dice.sides not in (6, None) or dice.plus is not None:
        return None
    title = f"{counted(dice.number, 'die', 'dice')} for hits"
    inputs = {"pool": dice.number}
    if dice.explodes:  # the Rule of Six comes with Edge dice
        title += ", sixes again"
        inputs = {"pool": dice.number - 1, "edge": 1}
    if dice.against is not None:
        title += f", threshold {dice.against}"
        inputs["threshold"] = dice.against
    return QuickRoll(title, "sr4.test", inputs)


QUICK_ROLLS = [pool]
