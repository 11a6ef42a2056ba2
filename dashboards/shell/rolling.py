"""Dice typed in the search box: first as the campaign's game reads them, then simply added up."""

from contextlib import suppress
from typing import NamedTuple, TypedDict

from gmkit.dice import TableDice
from gmkit.dice.notation import parse
from gmkit.errors import InputError
from gmkit.rules import Ruleset
from gmkit.rules.quick_roll import QuickRoll, typed_dice, without_roll_word
from gmkit.text import plain

_MOST_FACES_LOGGED = 40


class RolledDice(TypedDict):
    result: str
    verdict: str
    """Success or failure, where there was a number to beat."""
    faces: list[tuple[int, str]]
    """Each die, and what the game makes of it, "good", "bad" or ""."""


class WayToRoll(NamedTuple):
    title: str
    notation: str = ""
    quick: QuickRoll | None = None
    judged: bool = False
    """A number to beat was typed."""

    def roll(self, rules: Ruleset) -> RolledDice:
        if self.quick is None:
            roll = parse(self.notation).roll()
            return {"result": f"{roll.total:,}", "verdict": "", "faces": [(face, "") for face in roll.dice]}
        if self.quick.asks:
            raise InputError(f"Type the {self.quick.asks} after the dice.")
        run = rules.calculator(self.quick.calculator).run_whole(rules, self.quick.inputs, TableDice(None))
        if not run.steps:
            return {"result": run.headline, "verdict": "", "faces": []}
        step = run.steps[0]
        verdict = run.headline.partition(":")[0] if self.judged and run.headline != step.reading else ""
        marks = step.marks or ("",) * len(step.faces)
        return {"result": step.reading, "verdict": verdict, "faces": list(zip(step.faces, marks, strict=False))}

    def log_line(self, rolled: RolledDice) -> str:
        faces = [str(face) for face, _ in rolled["faces"]]
        shown = f" ({', '.join(faces)})" if 1 < len(faces) <= _MOST_FACES_LOGGED else ""
        verdict = f" {rolled['verdict']}." if rolled["verdict"] else ""
        return f"Rolled {self.title}: {rolled['result']}{shown}.{verdict}"


def ways_to_roll(rules: Ruleset, text: str) -> list[WayToRoll]:
    """Empty where the text is not dice."""
    ways = []
    notation = plain(text)[-len(without_roll_word(text)) :]
    if dice := typed_dice(text):
        for read in rules.game.quick_rolls:
            if dice.number and (quick := read(dice)):
                ways.append(WayToRoll(quick.title, quick=quick, judged=dice.against is not None))
        if dice.sides is None and dice.against is None:
            notation = f"{dice.number}d6{dice.plus:+d}" if dice.plus else f"{dice.number}d6"
    with suppress(InputError):
        parse(notation)
        ways.append(WayToRoll(f"{notation}, added up" if ways else notation, notation))
    return ways
