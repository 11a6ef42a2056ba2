"""NPCs from the rows of a table that extends "npcs", such as a library's critters. Each column is a box."""

import re

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Combatant, Ruleset
from gmkit.stat_blocks.boxes import boxes_of, fill_boxes
from gmkit.stat_blocks.vocabulary import Draft, vocabulary_of
from gmkit.stat_blocks.wording import split_list
from gmkit.text import slug

MOST_FORCE = 40
_OF_FORCE = re.compile(r"(?<![\w/])F(?:([+-][0-9])|[×*x]([0-9]))?(?![\w/])")
_FORCE_TYPED = re.compile(r"(?:(?:force-|f)([0-9]{1,6})-)?(.+?)(?:-(?:force-|f)?([0-9]{1,6}))?")


def library_npc(rules: Ruleset, typed: str) -> Combatant | None:
    """The one of exactly this name. One whose figures follow its Force is named with that: "shedim 4"."""
    rows, wanted = rules.npc_rows, slug(typed)
    if wanted in rows:
        return npc_of(rules, rows[wanted])
    parts = _FORCE_TYPED.fullmatch(wanted)
    if parts and parts[2] in rows and needs_force(rows[parts[2]]):
        return npc_of(rules, rows[parts[2]], int(parts[1] or parts[3]))
    return None


def needs_force(row: Row) -> bool:
    return any(_OF_FORCE.fullmatch(cell) for cell in row.cells[1:])


def npc_of(rules: Ruleset, row: Row, force: int = 0) -> Combatant:
    """A column "Figures" lists further stats, as "Magic 5, Passes 2".

    A column that is no box of the stat block goes into its notes, and so does what could not be read.
    """
    if needs_force(row) and not 1 <= force <= MOST_FORCE:
        raise InputError(f"{row.label} needs a Force of 1 to {MOST_FORCE}, as in '{row.label.lower()} 4'.")

    def worked_out(formula: re.Match[str]) -> str:
        return str(max(1, force * int(formula[2] or 1) + int(formula[1] or 0)))

    words = vocabulary_of(rules)
    who = Combatant(f"{row.label} F{force}" if force else str(row.label))
    keys = {slug(key): key for key in boxes_of(who, words)}
    keys |= {slug(short): key for key, short in (*words.sheet.figures.items(), *words.sheet.attributes.items())}
    keys[slug(words.skills_label)] = "skills"
    cells = {
        column: _OF_FORCE.sub(worked_out, cell) if force else str(cell)
        for column, cell in zip(row.table.columns[1:], row.cells[1:], strict=True)
        if cell.strip("-")
    }
    for figure in split_list(cells.pop("Figures", "")):
        label, _, value = figure.rpartition(" ")
        cells[label] = value
    typed = {keys[slug(column)]: text for column, text in cells.items() if slug(column) in keys}
    rest = {column: text for column, text in cells.items() if slug(column) not in keys}
    who.kind = words.kind_of(row, force)
    doubts = fill_boxes(who, typed, words, labelled=True)
    words.finish(Draft(who, about=rest.get("About", ""), items={"powers": split_list(", ".join(rest.values()))}))
    notes = [text if column == "About" else f"{column}: {text}" for column, text in rest.items()]
    who.notes = "\n".join(filter(None, [who.notes, *notes, *doubts]))
    return who
