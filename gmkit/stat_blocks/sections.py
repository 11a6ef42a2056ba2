"""The labelled parts of a stat block, and where each ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from gmkit.stat_blocks.lines import Line
from gmkit.stat_blocks.wording import is_prose, joined, open_brackets, outside_brackets

_LABELS = {
    "knowledge": r"(?:key )?(?:knowledge|language|background|special)s?(?: ?(?:/|and|&) ?languages?)? skills?|"
    r"languages?|knowledge",
    "skills": r"(?:(?:active|important|key|relevant|notable|combat|social|technical|physical|magical|other) ){0,2}"
    r"(?:skills?(?: groups?| bases?| levels?| of note)?)|bases",
    "weapons": r"(?:(?:ranged|melee|natural) )?weapons?(?: (?:and|&) armou?r)?|attacks?|armament|guns|"
    r"(?:melee|ranged|sidearms?|firearms)(?=: *[A-Z][^:]*$)(?!: *[A-Za-z ]+ \d\b)",
    "armor": r"(?:body )?armou?r(?: ratings?| worn)?|sp(?=:? +(?:head|body))",
    "implants": r"(?:cyber|bio|nano)(?:wa|wea)re?(?: ?(?:/|and|&) ?(?:bioware|special equipment|gear))?|cyber|"
    r"augmentations?|implants?|cybernetics",
    "gear": r"(?:(?:magical|special|other|notable) )?(?:gear|equipment)(?: carried| of note| list| ?(?:/|and|&) ?\w+)?|"
    r"possessions|foci|items|stuff|carrie[ds]|weapons? ?(?:/|and|&) ?(?:gear|equipment)",
    "spells": r"spells?(?: known| list)?",
    "powers": r"(?:(?:physical |phys ?)?(?:adept|ad|critter|spirit|optional|innate|special) )?"
    r"(?:powers|abilities)(?: ?/ ?\w+)?",
    "qualities": r"(?:(?:positive|negative) )?qualities|advantages|edges|totem|tradition|mentor spirit|metatype|race",
    "initiative": r"(?:physical )?init(?:iative)?\.?(?: dice)?",
    "passes": r"initiative passes|passes|ips?",
    "ratings": r"threat(?: rating)? ?/ ?prof(?:essional|\.)?(?: ratings?)?|[tp]r ?/ ?[tp]r",
    "ratings reversed": r"prof(?:essional|\.)?(?: rating)? ?/ ?threat(?: ratings?)?",
    "threat": r"threat(?: rating)?",
    "professional": r"prof(?:essional|\.)?(?: rating)?",
    "pools": r"(?:dice )?pools",
    "combat pool": r"combat pool",
    "magic pool": r"(?:magic|spell) pool",
    "karma": r"karma(?: pool)?",
    "monitors": r"condition monitors?(?: boxes)?",
    "attacks": r"damage(?=:)",
    "hp": r"(?:hit points|hp)(?: +seriously wounded)?(?: +death save)?",
    "attributes": r"attributes|stats|statistics",
    "other": r"notes?|description|background|personality|appearance|tactics|quotes?|weakness(?:es)?|"
    r"disadvantages|flaws|"
    r"movement|(?:matrix )?programs|utilities|complex forms|commlink|cyberdeck|deck|vehicles?|drones?|contacts|ammo|"
    r"inventory|(?:bound )?(?:spirits|elementals)|metamagics?|initiate grade|initiation|(?:astral|matrix) init\w*|"
    r"conditions|lifestyle|(?:hacking|control|astral) pool|info|drugs?|clothing|maneuvers",
}
_KINDS = list(_LABELS)
_ANY = "|".join(f"(?P<k{at}>{pattern})" for at, pattern in enumerate(_LABELS.values()))
_LABEL = re.compile(rf"(?:{_ANY})(?: ?\([^()]{{1,30}}\))?(?:\s*[:=]+|\s+[-–—]\s|\s*$)", re.IGNORECASE)
_BARE_LABEL = re.compile(rf"(?:{_ANY})(?=\s+[A-Z0-9])", re.IGNORECASE)
_INNER_LABEL = re.compile(rf"(?<=[\s\0])(?=[A-Z])(?i:{_ANY})(?: ?\0+)?:")
TABLE_HEADING = re.compile(
    r"(?i)(?:weapons?|name|spells?|armou?r|item)\b[^\d:,]*\b(?:damage|dmg|dv(?! ?\(?(?:\d|str))|drain|sp|rof|force)\b"
)
LISTS = ("knowledge", "skills", "weapons", "armor", "implants", "gear", "spells", "powers", "qualities")
_ENDED_BY_ANY_LABEL = ("knowledge", "skills", "powers", "qualities")
_LONGEST_BRACKET = 6
"""In lines. A bracket that is open for longer was never closed."""


@dataclass
class Section:
    kind: str
    """Empty for text under no label."""
    label: str = ""
    lines: list[Line] = field(default_factory=list)

    @property
    def text(self) -> str:
        return joined(self.lines)


def label_of(line: Line) -> tuple[str, int] | None:
    """The kind of section that the line opens, and the length of its label."""
    found = _LABEL.match(line.text)
    if found is None and line.cells and not re.search(r"\d", line.text) and (first := _LABEL.match(line.cells[0])):
        return _kind(first), 0  # the headings of a table
    if (
        found is None
        and TABLE_HEADING.match(line.text)
        and not re.search(r" [a-z]", line.text)
        and (first := _BARE_LABEL.match(line.text))
    ):
        return _kind(first), 0
    if found is None and not line.cells and (bare := _BARE_LABEL.match(line.text)):
        rest = line.text[bare.end() :]
        is_in_a_column = rest.startswith("  ") and _kind(bare) in LISTS and not rest.strip()[0].isdigit()
        marked = is_in_a_column or (0 < line.bold <= bare.end() + 1 and not line.all_bold)
        is_plural_label = " " in bare[0] or bare[0].lower() in ("skills", "weapons", "sp")
        is_figure = _kind(bare) not in (*LISTS, "other") and rest.strip()[0].isdigit()
        found = bare if marked or is_figure or (is_plural_label and re.search(r"\d", rest)) else None
    if found is None or (found[0][0].islower() and ":" not in found[0]):
        return None
    return _kind(found), found.end()


def _kind(found: re.Match[str]) -> str:
    return _KINDS[next(int(name[1:]) for name, text in found.groupdict().items() if text)]


def sections_of(lines: Sequence[Line]) -> list[Section]:
    sections = [Section("")]
    lines = [part for line in lines for part in _parted(line)]
    for at, line in enumerate(lines):
        section = sections[-1]
        label = label_of(line)
        if label and not _is_item(section, label[0], line.text[label[1] :]):
            rest = line.text[label[1] :].lstrip(" :").rstrip()
            if not label[1]:
                sections.append(Section(label[0], "" if section.kind != label[0] else section.label, [line]))
                continue
            kind = "" if label[0] == "attributes" else label[0]
            sections.append(
                Section(kind, line.text[: label[1]] if kind else "", [line.with_text(rest)] if rest else [])
            )
        elif section.kind in _ENDED_BY_ANY_LABEL and section.lines and _has_own_label(line):
            sections.append(Section("other", "", [line]))
        elif section.kind and _ends(section, lines[at : at + 3]):
            sections.append(Section("", "", [line]))
        else:
            section.lines.append(line)
    return [section for section in sections if section.lines]


def _parted(line: Line) -> list[Line]:
    """A line with several labels on it, as a line for each."""
    starts = [0]
    end = first[1] if (first := label_of(line)) else 0
    for found in _INNER_LABEL.finditer(outside_brackets(line.text), end):
        is_rated = re.match(r" ?\d+(?![\d/])", line.text[found.end() :])
        is_skill = is_rated and _kind(found) in ("other", "weapons", "armor", "skills", "knowledge", "attacks")
        follows_a_word = re.search(r"[A-Za-z] $", line.text[: found.start()]) and _kind(found) in ("knowledge", "other")
        if not is_skill and not follows_a_word:
            starts.append(found.start())
    if len(starts) == 1:
        return [line]
    edges = zip(starts, [*starts[1:], None], strict=True)
    return [line.with_text(line.text[start:end].strip(" ,;")) for start, end in edges]


def _has_own_label(line: Line) -> bool:
    """A bold label that no list here knows, and that is not just a skill before its rating."""
    label, colon, rest = line.text.partition(":")
    return bool(colon) and 0 < len(label) <= line.bold <= len(label) + 2 and not re.match(r"\s*\d", rest)


def _is_item(section: Section, kind: str, rest: str) -> bool:
    """ "Armor: 5" among spells is a spell, and "Tactics: 3" among skills a skill."""
    is_rating = re.match(r"\s*\d{1,2}\*?\s*(?:[,;(]|$)", rest)
    if section.kind == "spells" and kind == "armor":
        return bool(is_rating) or not rest.strip()
    if section.kind == "other" and kind in ("weapons", "armor") and section.lines:
        return bool(is_rating)
    if section.kind in ("gear", "weapons") and kind == "attacks":
        return True
    if section.kind in ("skills", "knowledge") and kind in ("other", "knowledge", "weapons", "implants", "skills"):
        return bool(is_rating)
    return False


def _ends(section: Section, following: Sequence[Line]) -> bool:
    """Whether the first of these lines is no longer part of the section."""
    line = following[0]
    if section.kind not in LISTS:
        runs_on = section.kind in ("other", "pools") and not line.apart
        return bool(section.lines) and not (runs_on and section.lines[-1].wraps)
    if not section.lines:
        return False
    last = section.lines[-1]
    if open_brackets(" ".join(each.text for each in section.lines[-_LONGEST_BRACKET:])) and not line.apart:
        return False
    if section.kind in ("skills", "knowledge"):
        unrated = not re.search(r"\d", line.text) and not (line.wraps or line.all_bold or line.cells)
        return is_prose(line.text) or (unrated and line.apart) or (line.apart and _opens_prose(following))
    if line.text[0].islower() and last.wraps and not line.apart:
        return False
    new_paragraph = line.apart or last.text.endswith(".") or not last.wraps
    return new_paragraph and _opens_prose(following)


def _opens_prose(following: Sequence[Line]) -> bool:
    line = following[0]
    if line.cells or re.match(r"[^.,]{1,40}\[", line.text):
        return False
    return is_prose(line.text) or (
        line.wraps and line.apart and is_prose(" ".join(each.text for each in following[:2]))
    )
