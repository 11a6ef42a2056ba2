"""Lists of skills, with or without anything between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmkit.stat_blocks.lines import Line
from gmkit.stat_blocks.vocabulary import Rated
from gmkit.stat_blocks.wording import joined

_LONGEST_NAME_WORDS = 6
_NAME = r"[^\W\d_](?:[^\W\d_]|[ '’“”\"&/.-]|(?<=[A-Z])-?\d+(?=[^\d]{0,9}\d)){0,60}?"
_SKILL = re.compile(
    rf"(?<!\d)(?P<name>{_NAME})(?:: ?(?P<after_colon>{_NAME}(?:: ?{_NAME})?))?[ :]*"
    r"(?:[(\[](?P<before>[^()\[\]]*[^\W\d_][^()\[\]]*)[)\]] ?(?:[A-Za-z]+ ?)?)?"
    r"(?:[ :=]*|[ ]?[-–] ?)(?P<open>\()?(?P<plus>\+)?(?P<rating>\d{1,2})(?!\d|[dD]6)(?(open)\))\*?"
    r"(?P<slash>(?:/\d{1,2})*)(?P<scaled> ?\+ ?\(?TR(?:/\d)?\)?)?"
    r"(?P<brackets>(?: ?(?:\([^()]*\)|\[[^\[\]]*\]))*)"
)
_SUMMED = re.compile(r"\[\d+\([A-Z]+\)(?:\+(?P<rating>\d+))?[^\[\]]*=-?\d+\] (?P<name>\w+)")
"""A sum before the name, as generators print it: [6(REF)+4=10] Handgun."""
_SEVERAL = re.compile(r"([A-Z][a-z]+) ?\(((?:[A-Za-z ]+:? \d{1,2}[,;/] ?)*[A-Za-z ]+:? \d{1,2})\)(?![ :]*\d)")
_SECOND_FIGURE = re.compile(
    r"(?P<name>.*?)[ :,]*(?P<figure>\+ ?\d{1,2}|(?<![\w-])-?\d{1,2})\*?(?: dice)?|(?P<first>\+\d) (?P<last>.*)"
)
_NAME_LEFT_OUT = re.compile(r"([A-Z][a-z]+) ?\([A-Za-z ]+\):? \d+(?:[,;]? \([A-Za-z ]+\):? \d+)+")
"""As in "Etiquette (Corporate) 5, (Street) 3"."""
_EXPORTED_POOL = re.compile(r"(?<=[\d\]N]) Pool: \d+(?: \(\d+\))?")
"""The sum that Chummer's text export puts after each rating."""
_BREAKS_OFF = re.compile(r"[\d)][,;] [A-Za-z ]+[a-z]$")
_LEVEL_HEADINGS = ("level", "lvl", "rating", "rank")
_TOTAL_HEADINGS = ("base", "total")


def read_skills(text: str, is_total: bool | None = None) -> tuple[list[Rated], list[str]]:
    """The skills, and the pieces of the text that are none."""
    if summed := list(_SUMMED.finditer(text)):
        return [Rated(_spaced(each["name"]), int(each["rating"] or 0), is_total=False) for each in summed], []
    text = re.sub(r"(?<![\d)\]\s])\s*\n\s*(?=[\d(])", " ", re.sub(r"[^\S\n]+", " ", text))
    text = re.sub(r"(?<=[A-Za-z)]) ?\[(\d{1,2})\]", r" \1", _EXPORTED_POOL.sub("", text))
    text = _SEVERAL.sub(_each_of_several, text)
    text = _NAME_LEFT_OUT.sub(lambda found: re.sub(r"(?<=\d)([,;]? )\(", rf"\1{found[1]} (", found[0]), text)
    skills: list[Rated] = []
    unread: list[str] = []
    end = 0
    for found in _SKILL.finditer(text):
        unread += _leftovers(text[end : found.start()])
        end = found.end()
        skill = _rated(found, is_total)
        if len(skill.name.split()) > _LONGEST_NAME_WORDS or re.search(r"\bTR$", skill.name):
            unread.append(found[0])
            continue
        skills.append(skill)
        if found["scaled"]:
            unread.append(f"{found['scaled'].strip()} of {skill.name}")
    return skills, unread + _leftovers(text[end:])


def _each_of_several(found: re.Match[str]) -> str:
    """ "Etiquette (Street 4, Corporate 3)" is two skills."""
    parts = re.findall(r"([A-Za-z][A-Za-z ]*?):? (\d+)", found[2])
    return ", ".join(f"{found[1]} ({name}) {rating}" for name, rating in parts)


def _leftovers(text: str) -> list[str]:
    pieces = (piece.strip(" .:/") for piece in re.split(r"[,;|•\n]", text))
    return [piece for piece in pieces if re.search(r"[^\W\d_]{2}", piece) and not re.search(r"\(?\bN\)?$", piece)]


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def _rated(found: re.Match[str], is_total: bool | None) -> Rated:
    name, rating = re.sub(r"^and ", "", found["name"].strip(" ./-")), int(found["rating"])
    narrower, raised = found["before"] or found["after_colon"] or "", None
    if found["slash"]:
        raised = int(found["slash"].rpartition("/")[2])
        if not narrower and "/" in name:
            name, _, narrower = name.partition("/")
    is_bonus = False
    brackets = re.sub(r"\[([A-Z][a-z][A-Za-z -]+)\]", r"(\1)", found["brackets"])
    for inside in [narrower, *re.findall(r"\(([^()]*)\)", brackets)]:
        parts = _SECOND_FIGURE.fullmatch(inside.strip())
        if parts is None:
            narrower = narrower or inside.strip()
            continue
        figure = parts["figure"] or parts["first"]
        is_bonus = figure[0] in "+-"
        narrower = parts["name"] or parts["last"] or ("" if inside is narrower else narrower)
        raised = int(figure.replace(" ", "")) + (rating if is_bonus else 0)
    return Rated(name.strip(), rating, narrower.strip(), raised, is_bonus, True if found["plus"] else is_total)


def skills_of_lines(lines: Sequence[Line], is_total: bool | None) -> tuple[list[Rated], list[str]]:
    """Those in tables, and those in the running text. A heading among them only sorts them."""
    running = [line for line in lines if not line.cells and not (line.all_bold and not re.search(r"\d", line.text))]
    running = [replace(line, wraps=True) if _BREAKS_OFF.search(line.text) else line for line in running]
    skills, unread = read_skills(joined(running), is_total)
    return [*skills, *_tabled([line.cells for line in lines if line.cells], is_total)], unread


def _tabled(rows: Sequence[Sequence[str]], is_total: bool | None) -> Iterator[Rated]:
    column = None
    for cells in rows:
        headings = [cell.lower() for cell in cells]
        known = [heading for heading in (*_LEVEL_HEADINGS, *_TOTAL_HEADINGS) if heading in headings]
        if known:
            column, is_total = headings.index(known[0]), known[0] in _TOTAL_HEADINGS
            if headings.count(known[0]) > 1:
                column = None
        elif column is not None and column < len(cells):
            name = re.sub(r" ?\(x\d\)", "", cells[0])
            yield from read_skills(f"{name} {cells[column]}", is_total)[0]
        else:
            yield from read_skills(" ".join(cells), is_total)[0]
