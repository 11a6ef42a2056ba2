"""A party typed in a spreadsheet: a row or a column for each character."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from gmkit.campaign.roster import LONGEST_NAME, MOST_COMBATANTS, MOST_RATING
from gmkit.errors import FileError, InputError
from gmkit.reference.wording import stems
from gmkit.rules import Combatant, Sheet, Weapon
from gmkit.rules.characters import Imported
from gmkit.spreadsheet import Rows, csv_bytes
from gmkit.text import pick, plain, slug, whole_number

Meaning = tuple[str, str]
"""What a column holds: ("stat", "body"), ("skill", "Pistols"), ("weapons", "")."""

_OWN_HEADINGS = {
    "name": ("name", "character", "character name", "handle", "street name", "runner", "pc"),
    "skills": ("skills",),
    "weapons": ("weapons", "guns"),
    "spells": ("spells",),
    "notes": ("notes", "comments", "remarks", "player", "player name"),
    "game": ("system", "game"),
    "npc": ("npc",),
    "kind": ("kind",),
}
_SUMS = ("total", "totals", "sum", "average", "grand-total")
_HEADER_WITHIN = 30
_GAPS = ("", "-", "--", "n/a", "na", "none")
_AUGMENTED = re.compile(r"[0-9]+ ?[(\[] ?([0-9]+) ?[)\]]")
_FRACTION = re.compile(r"([0-9]{1,2})[.,]([0-9]{1,2})")
_RATED = re.compile(r"(.*?)[\s:=(]*([0-9]{1,3})\)?")


class Headings:
    """Reads a game's column headings: in full, short, or by their start."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        named: list[tuple[str, Meaning]] = [(skill, ("skill", skill)) for skill in sheet.skills]
        named += [(trait, ("trait", trait)) for trait in sheet.traits]
        for stats in (sheet.figures, sheet.attributes):
            named += [(name, ("stat", key)) for key, short in stats.items() for name in (short, key)]
        named += [(name, ("pair" if keys[1:] else "stat", " ".join(keys))) for name, keys in sheet.headings]
        named += [(name, (kind, "")) for kind, names in _OWN_HEADINGS.items() for name in names]
        self._known = {_key(name): meaning for name, meaning in named}

    def meaning(self, heading: str) -> Meaning | None:
        key = _key(heading)
        starts = [name for name in self.sheet.attributes if len(key) >= 3 and name.startswith(key)]
        return self._known.get(key) or (("stat", starts[0]) if len(starts) == 1 else None)

    def score(self, cells: Sequence[str]) -> int:
        return len({meaning for cell in cells if (meaning := self.meaning(cell))})

    def table(self, rows: Rows) -> tuple[Rows, str]:
        """The rows from the header down, turned if the characters stand in columns; and "Row" or "Column"."""
        turned = [list(cells) for cells in zip_longest(*rows[: 4 * MOST_COMBATANTS], fillvalue="")]
        ways = [
            (self.score(cells), way is rows, -at, way)
            for way in (rows, turned)
            for at, cells in enumerate(way[:_HEADER_WITHIN])
        ]
        _, upright, minus_at, way = max(ways, key=lambda found: found[:3], default=(0, True, 0, rows))
        return [[] for _ in range(-minus_at)] + way[-minus_at:], "Row" if upright else "Column"


def fit(rows: Rows, sheet: Sheet) -> int:
    """How many of the file's headings this game knows."""
    headings = Headings(sheet)
    return headings.score(next(filter(None, headings.table(rows)[0]), []))


def named_games(rows: Rows) -> set[str]:
    """What a "System" or "Game" column holds."""
    headings = Headings(Sheet({}, {}, {}, (), (), ()))
    header, *body = [cells for cells in headings.table(rows)[0] if cells] or [[]]
    places = [at for at, cell in enumerate(header) if headings.meaning(cell) == ("game", "")]
    return {cells[at].strip() for at in places for cells in body if at < len(cells) and cells != header} - {""}


def read_party(rows: Rows, sheet: Sheet) -> tuple[list[Imported], list[str]]:
    """The characters, and what could not be read of the sheet as a whole."""
    headings = Headings(sheet)
    table, line = headings.table(rows)
    numbered = [
        (number, [" ".join(cell.split()) for cell in cells])
        for number, cells in enumerate(table, 1)
        if "".join(cells).strip()
    ]
    header = numbered[0][1] if numbered else []
    meanings = _meanings(header, headings)
    body = [(number, cells) for number, cells in numbered[1:] if cells != header]
    unread = [
        f"The column '{heading}' means nothing in this game." if heading else "A column has no heading."
        for at, (heading, meaning) in enumerate(zip(header, meanings, strict=True))
        if meaning is None and any(at < len(cells) and cells[at] for _, cells in body)
    ]
    party: list[Imported] = []
    for number, cells in body:
        found = _character(meanings, header, cells, sheet)
        name = found.combatant.name
        if not name or len(name) > LONGEST_NAME or _is_remark(name, cells):
            unread.append(f"{line} {number} names no character: {', '.join(filter(None, cells))[:60]}")
        elif any(other.combatant.name.lower() == name.lower() for other in party):
            raise FileError(f"{line} {number} names {name} a second time")
        else:
            party.append(found)
    if not 0 < len(party) <= MOST_COMBATANTS:
        raise FileError(f"it holds {len(party)} characters; 1 to {MOST_COMBATANTS} can be read")
    return party, unread


def _meanings(header: list[str], headings: Headings) -> list[Meaning | None]:
    meanings = [headings.meaning(cell) for cell in header]
    if ("name", "") not in meanings:
        first = next((at for at, meaning in enumerate(meanings) if meaning), 0)
        if first == 0:
            raise FileError("no row of headings with a 'Name' column was found")
        meanings[first - 1] = ("name", "")
    for at, meaning in enumerate(meanings):
        if meaning and meaning in meanings[:at]:
            if meaning[0] == "name":
                meanings[at] = ("notes", "")
            elif meaning[1]:
                raise FileError(
                    f"the columns '{header[meanings.index(meaning)]}' and '{header[at]}' are both {meaning[1]}"
                )
    return meanings


def _is_remark(name: str, cells: list[str]) -> bool:
    """A sum under the table, or a sentence in a row of its own."""
    alone = sum(map(bool, cells)) == 1
    return slug(name) in _SUMS or (alone and (name.startswith("#") or len(name.split()) > 5))


def _character(meanings: list[Meaning | None], header: list[str], cells: list[str], sheet: Sheet) -> Imported:
    who, unread = Combatant("", player=True), []
    for meaning, heading, cell in zip(meanings, header, cells, strict=False):
        if meaning and plain(cell).lower() not in _GAPS:
            try:
                unread += _take(who, meaning, cell, sheet)
            except InputError as error:
                unread.append(f"{heading}: {error}" if not str(error).startswith(heading) else str(error))
    if any(cells[len(header) :]):
        unread.append(f"Cells past the last heading: {', '.join(filter(None, cells[len(header) :]))}")
    return Imported(who, unread)


def _take(who: Combatant, meaning: Meaning, cell: str, sheet: Sheet) -> list[str]:
    """Put one cell into the stat block. Returns what of it could not be read."""
    kind, key = meaning
    match kind:
        case "name":
            who.name = cell
        case "stat" if (fraction := _FRACTION.fullmatch(cell)) and int(fraction[2]):
            who.stats[key] = int(fraction[1])
            return [f"The {key} of {cell} is kept as {fraction[1]}: ratings are whole numbers."]
        case "stat" | "skill":
            (who.stats if kind == "stat" else who.skills)[key] = _rating(cell)
        case "pair":
            parts = cell.split("/")
            if len(parts) != 2:
                raise InputError(f"'{cell}' is not two ratings, such as 8/6.")
            who.stats.update(zip(key.split(), map(_rating, parts), strict=True))
        case "trait":
            who.traits[key] = pick(cell, sheet.traits[key], key.capitalize()) if sheet.traits[key] else cell
        case "kind":
            who.kind = pick(cell, sheet.kinds, "Kind")
        case "npc":
            who.player = cell.lower() in ("no", "n", "false", "0")
        case "notes":
            who.notes = f"{who.notes}\n{cell}".strip()
        case "weapons":
            who.weapons += [Weapon(_spelled(name, sheet.weapons)) for name in _items(cell, sheet.weapons)]
            return [
                f"No table has the weapon '{w.name}', so it has no figures."
                for w in who.weapons
                if w.name not in sheet.weapons
            ]
        case "spells":
            who.spells += [_spelled(name, sheet.spells) for name in _items(cell, sheet.spells)]
        case "skills":
            rated = {item: _RATED.fullmatch(item) for item in _items(cell, ())}
            who.skills.update(
                {_spelled(found[1], sheet.skills): int(found[2]) for found in rated.values() if found and found[1]}
            )
            return [f"The skill '{item}' has no rating." for item, found in rated.items() if not (found and found[1])]
    return []


def _rating(cell: str) -> int:
    """ "4 (6)" is a natural and an augmented rating; the second counts."""
    augmented = _AUGMENTED.fullmatch(plain(cell))
    rating = whole_number(augmented[1] if augmented else re.sub(r",00?$", "", cell.strip()))
    if rating is None or abs(rating) > MOST_RATING:
        raise InputError(f"'{cell}' is not a whole number up to {MOST_RATING}.")
    return rating


def _items(cell: str, known: Sequence[str]) -> list[str]:
    parts = [cell] if cell in known else cell.split(";") if ";" in cell else re.split(r",(?![^(]*\))", cell)
    return [part.strip() for part in parts if part.strip()]


def _spelled(name: str, known: Sequence[str]) -> str:
    """As the game's tables spell it, where they have it."""
    try:
        return str(pick(name, known, ""))
    except InputError:
        return name


def _key(heading: str) -> str:
    return "".join(stems(heading))


def party_csv(party: Sequence[Combatant], sheet: Sheet) -> bytes:
    """The party as a sheet that `read_party` reads back; with nobody in it, the template."""
    stats = [*sheet.attributes, *sheet.figures]
    header = ["Name", *(key.replace("_", " ").capitalize() for key in (*stats, *sheet.traits)), "Skills", "Weapons"]
    rows: list[Sequence[object]] = [[*header, *(["Spells"] if sheet.spells else []), "Notes"]]
    for who in party:
        lists = [[f"{skill} {rating}" for skill, rating in who.skills.items()], [weapon.name for weapon in who.weapons]]
        lists += [who.spells] if sheet.spells else []
        ratings = [*(who.stats.get(key) for key in stats), *(who.traits.get(key) for key in sheet.traits)]
        rows.append([who.name, *ratings, *("; ".join(items) for items in lists), who.notes])
    return csv_bytes(rows)
