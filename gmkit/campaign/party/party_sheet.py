"""A party typed in a spreadsheet: a row or a column for each character."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from unicodedata import normalize

from gmkit.campaign.fight.roster import LONGEST_NAME, MOST_COMBATANTS
from gmkit.errors import FileError
from gmkit.reference.wording import stems
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.characters import Imported
from gmkit.spreadsheet import Rows, csv_bytes
from gmkit.stat_blocks.boxes import LISTS, SKILL, boxes_of, fill_boxes
from gmkit.stat_blocks.vocabulary import Vocabulary, vocabulary_of
from gmkit.text import plain, slug, truth

_OWN_HEADINGS = {
    "name": ("name", "character", "character name", "handle", "street name", "runner", "pc"),
    "skills": ("skills", "active skills", "skill bases"),
    "weapons": ("weapons", "guns"),
    "spells": ("spells",),
    "notes": ("notes", "comments", "remarks", "player", "player name"),
    "game": ("system", "game"),
    "npc": ("npc", "pc or npc", "pc/npc"),
    "kind": ("kind",),
}
_REPEATABLE = (*LISTS, "notes", "npc", "game")
_SIDES = {"pc": True, "player": True, "nein": True, "non": True, "npc": False, "x": False, "ja": False, "oui": False}
_SUMS = ("total", "totals", "sum", "average", "grand-total")
_HEADER_WITHIN = 30
_MOST_LINES = 4 * MOST_COMBATANTS
"""Of rows or of columns, empty ones aside."""
_GAPS = ("", "-", "--", "n/a", "na", "none")


@lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    return "".join(stems(heading[:LONGEST_NAME]))


_OWN = {_key(name): box for box, names in _OWN_HEADINGS.items() for name in names}


class Headings:
    """Reads a game's column headings, in full, short, or by their start, as the keys of a stat block's boxes."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        sheet = words.sheet
        named = [(skill, SKILL + skill) for skill in words.skills.all]
        named += [(trait, trait) for trait in sheet.traits]
        for stats in (sheet.figures, sheet.attributes):
            named += [(name, key) for key, short in stats.items() for name in (short, key)]
        named += [(f"{key} armor", key) for key in words.armor_keys]
        self._known = {_key(name): box for name, box in named} | _OWN
        self._as_spelled = {slug(name): box for name, box in named}

    def boxes(self, cells: Sequence[str]) -> list[str]:
        """Empty for a heading that means nothing."""
        short = [cell.strip().lower() for cell in cells]
        printed = self.words.keys_for(short)
        found = []
        for cell, word, key in zip(cells, short, printed, strict=True):
            if word in self.words.stat_words:
                found.append(key or self.words.stat_words[word].split()[0])
            else:
                found.append(self._box(cell))
        return found

    def _box(self, heading: str) -> str:
        key = _key(heading)
        if key == _key("armor"):
            return "armor"
        if key not in _OWN and slug(heading) in self._as_spelled:  # "Hardened" and "Hardening" have one stem
            return self._as_spelled[slug(heading)]
        unnumbered = self._known.get(_key(re.sub(r"[ #]*\d+$", "", heading)))
        if unnumbered in LISTS:
            return str(unnumbered)
        starts = [name for name in self.words.sheet.attributes if len(key) >= 3 and name.startswith(key)]
        return self._known.get(key) or (starts[0] if len(starts) == 1 else "")

    def score(self, cells: Sequence[str]) -> int:
        return len(set(self.boxes(cells)) - {""})

    def table(self, rows: Rows) -> tuple[Rows, str]:
        """The rows from the header down, turned if the characters stand in columns; and "Row" or "Column"."""
        turned = [list(cells) for cells in zip_longest(*rows[:_MOST_LINES], fillvalue="")]
        ways = [
            (self.score(cells[:_MOST_LINES]), way is rows, -at, way)
            for way in (rows, turned)
            for at, cells in enumerate(way[:_HEADER_WITHIN])
        ]
        _, upright, minus_at, way = max(ways, key=lambda found: found[:3], default=(0, True, 0, rows))
        return [[] for _ in range(-minus_at)] + way[-minus_at:], "Row" if upright else "Column"


def check_size(rows: Rows) -> None:
    filled = sum(any(cells) for cells in rows)
    widest = max((sum(map(bool, cells)) for cells in rows), default=0)
    if max(filled, widest) > _MOST_LINES:
        lines = f"{filled:,} rows" if filled > widest else f"{widest:,} columns"
        raise FileError(f"it has {lines}; a party sheet holds 1 to {MOST_COMBATANTS} characters")


def has_name_column(rows: Rows) -> bool:
    """Whether "Name" stands among other cells near the top, as it does in a party sheet."""
    cells = (cell for row in rows[:_HEADER_WITHIN] if sum(map(bool, row)) > 1 for cell in row[:_HEADER_WITHIN])
    return any(_OWN.get(_key(cell)) == "name" for cell in cells)


def fit(rows: Rows, rules: Ruleset) -> int:
    """How many of the file's headings this game knows."""
    headings = Headings(vocabulary_of(rules))
    return headings.score(next(filter(None, headings.table(rows)[0]), []))


def named_games(rows: Rows, rules: Ruleset) -> set[str]:
    """What a "System" or "Game" column holds, where the table lies as it would in this game."""
    header, *body = [cells for cells in Headings(vocabulary_of(rules)).table(rows)[0] if cells] or [[]]
    places = [at for at, cell in enumerate(header) if _OWN.get(_key(cell)) == "game"]
    named = {cells[at].strip() for at in places for cells in body if at < len(cells) and cells != header}
    return {name for name in named if slug(name)}


def read_party(rows: Rows, rules: Ruleset) -> tuple[list[Imported], list[str]]:
    """The characters, and what could not be read of the sheet as a whole."""
    words = vocabulary_of(rules)
    headings = Headings(words)
    table, line = headings.table(rows)
    table = [[normalize("NFC", cell.strip()) for cell in cells] for cells in table]  # a Mac may store "é" as two
    numbered = [(number, cells) for number, cells in enumerate(table, 1) if _holds(cells)]
    header = [" ".join(cell.split()) for cell in numbered[0][1]] if numbered else []
    boxes = _boxes(header, headings)
    body = [(number, cells) for number, cells in numbered[1:] if cells != numbered[0][1]]
    if len(body) > 2 * MOST_COMBATANTS:
        raise FileError(f"it holds {len(body)} characters; 1 to {MOST_COMBATANTS} can be read")
    unread = [
        f"The column '{heading}' means nothing in this game." if heading else "A column has no heading."
        for at, (heading, box) in enumerate(zip(header, boxes, strict=True))
        if not box and any(at < len(cells) and _holds([cells[at]]) for _, cells in body)
    ]
    party: dict[str, Imported] = {}
    for number, cells in body:
        found = _character(boxes, header, cells, words)
        name = found.combatant.name
        if not name or len(name) > LONGEST_NAME or _is_remark(name, cells):
            unread.append(f"{line} {number} names no character: {', '.join(filter(None, cells))[:60]}")
        elif name.lower() in party:
            raise FileError(f"{line} {number} names {name} a second time")
        else:
            party[name.lower()] = found
    if not 0 < len(party) <= MOST_COMBATANTS:
        raise FileError(f"it holds {len(party)} characters; 1 to {MOST_COMBATANTS} can be read")
    return list(party.values()), unread


def _holds(cells: Sequence[str]) -> bool:
    """False for an empty row, and for the rule under the headings of a Markdown table."""
    return bool("".join(cells).strip(" \t\n-:"))


def _boxes(header: list[str], headings: Headings) -> list[str]:
    boxes = headings.boxes(header)
    if "name" not in boxes:
        first = next((at for at, box in enumerate(boxes) if box), 0)
        if first == 0:
            raise FileError("no row of headings with a 'Name' column was found")
        boxes[first - 1] = "name"
    for at, box in enumerate(boxes):
        if box == "name" and box in boxes[:at]:
            boxes[at] = "notes"
        elif box and box in boxes[:at] and box not in _REPEATABLE:
            first_heading = header[boxes.index(box)]
            raise FileError(f"the columns '{first_heading}' and '{header[at]}' are both {box.removeprefix(SKILL)}")
    return boxes


def _is_remark(name: str, cells: list[str]) -> bool:
    """A sum under the table, or a sentence in a row of its own."""
    alone = sum(map(bool, cells)) == 1
    return slug(name) in _SUMS or (alone and (name.startswith("#") or len(name.split()) > 5))


def _character(boxes: list[str], header: list[str], cells: list[str], words: Vocabulary) -> Imported:
    who, unread = Combatant("", player=True), []
    known = {*boxes_of(who, words), "initiative"}
    typed: dict[str, str] = {}
    for box, heading, cell in zip(boxes, header, cells, strict=False):
        if box in ("", "game") or plain(cell).lower() in _GAPS:
            continue
        if box == "name":
            who.name = " ".join(cell.strip("*").split())
        elif box == "npc":
            who.player = _SIDES.get(cell.lower(), not truth(cell))
            if cell.lower() not in _SIDES and truth(cell) is None:
                unread.append(f"{heading}: '{cell}' is neither yes nor no, so this is taken as a player.")
        elif box in known or box.startswith(SKILL):
            typed[box] = f"{typed.get(box, '')}\n{cell}".strip()
        else:  # a figure that the game prints and gmkit does not use, such as Essence
            typed["notes"] = f"{typed.get('notes', '')}\n{heading} {cell}".strip()
    unread += fill_boxes(who, typed, words)
    if any(cells[len(header) :]):
        unread.append(f"Cells past the last heading: {', '.join(filter(None, cells[len(header) :]))}")
    return Imported(who, unread, boxes=typed)


def party_csv(party: Sequence[Combatant], rules: Ruleset) -> bytes:
    """The party as a sheet that `read_party` reads back; with nobody in it, the template."""
    words = vocabulary_of(rules)
    sheet = words.sheet
    lists = [key for key in LISTS if key != "spells" or sheet.spells]
    keys = [*sheet.attributes, *sheet.figures, *sheet.traits, *lists, "notes"]
    rows: list[Sequence[object]] = [["Name", *(key.replace("_", " ").capitalize() for key in keys)]]
    for who in party:
        boxes = boxes_of(who, words)
        rows.append([who.name, *(boxes[key] for key in keys)])
    return csv_bytes(rows)
