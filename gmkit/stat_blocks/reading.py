"""Runs the stages over the lines of a file."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from gmkit.rules import Combatant, Weapon
from gmkit.stat_blocks import gear
from gmkit.stat_blocks.attributes import Attributes, find_attributes
from gmkit.stat_blocks.lines import Line
from gmkit.stat_blocks.names import LONGEST_NAME, ONLY_A_KIND, Heading, end_of, heading_of, may_be_heading
from gmkit.stat_blocks.sections import LISTS, TABLE_HEADING, Section, label_of, sections_of
from gmkit.stat_blocks.skills import read_skills, skills_of_lines
from gmkit.stat_blocks.vocabulary import MOST_RATING, Draft, Vocabulary
from gmkit.stat_blocks.wording import is_prose, joined, split_list

_LEAST_FIGURES = 4
_LONGEST_NESTED = 4
_LEAST_KNOWN_SHARE = 0.15
_POINTS_ELSEWHERE = re.compile(r"(?i)\buse\b.{0,60}\b(?:p\.|pg\.?|page) ?\d+|^\(?see \w+,? p\. ?\d+")
_BELONGS_ABOVE = re.compile(r"\d{1,2} ?(?:SP|d6)$|(?:DV|Pool): |\+[A-Z]")
_CARRIED = ("weapons", "gear", "implants", "powers", "armor")


class Block(NamedTuple):
    draft: Draft
    lines: Sequence[Line]
    """All that it was read from."""


class _Extent(NamedTuple):
    attributes: Attributes
    heading: Heading | None
    start: int
    end: int


def read_blocks(lines: Sequence[Line], words: Vocabulary) -> tuple[list[Block], list[str]]:
    """The stat blocks, and a sentence for each that could not be made a character."""
    blocks, passed_over = [], []
    extents = _extents(lines, find_attributes(lines, words))
    rest = _without_attributes(lines, [extent.attributes for extent in extents])
    for found, heading, start, end in extents:
        draft = Draft(Combatant(heading.name if heading else "Unnamed"), dict(found.printed), doubts=list(found.doubts))
        if sum(words.rating(key, found.printed.get(key, "")) is not None for key in words.core) < _LEAST_FIGURES:
            passed_over.append(f"{draft.who.name}{_where(lines[found.first])} has formulas in place of attributes.")
            continue
        if heading is None:
            draft.doubt("No name stands above it.")
        elif not heading.sure:
            draft.doubt("Its name is a guess: no heading stands above it.")
        _doubt_attributes(draft, rest[found.first : found.last + 1], words)
        draft.about = " ".join([found.label, *(line.text for line in lines[start : min(start + 3, found.first)])])
        is_only_name = heading is not None and len(rest[start].text) <= len(heading.name) + 2
        inner = {at for each in extents if each.attributes.nested and each.start > start for at in range(*each[2:])}
        _fill(draft, [rest[at] for at in range(start + is_only_name, end) if rest[at].text and at not in inner], words)
        _take_skills_beside(draft, rest[found.first : found.last + 1], words)
        blocks.append(Block(draft, lines[start:end]))
    return _named_apart(blocks), passed_over + _incomplete(lines, extents)


def _doubt_attributes(draft: Draft, beside: Sequence[Line], words: Vocabulary) -> None:
    if lacking := [words.sheet.attributes[key] for key in words.core if key not in draft.printed]:
        draft.doubt(f"No figure was found for {' or '.join(lacking)}.")
    if sum(bool(re.fullmatch(r"[\d()+ ]+", line.text)) for line in beside) >= _LEAST_FIGURES:
        draft.doubt("Further columns of figures stand beside its attributes. Only the first is read.")


def _where(line: Line) -> str:
    return f" (page {line.page})" if line.page else ""


def _body_size(lines: Sequence[Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


def _extents(lines: Sequence[Line], found: Sequence[Attributes]) -> list[_Extent]:
    body_size = _body_size(lines)
    headings: list[Heading | None] = []
    title = None
    for at, each in enumerate(found):
        is_table = each.shares or (at + 1 < len(found) and found[at + 1].shares)
        floor = found[at - 1].last + 1 if at else 0
        heading = heading_of(lines, each, floor, body_size)
        if is_table and not each.shares:
            title = heading_of(lines, replace(each, label=""), floor, body_size)
        if is_table and title and ONLY_A_KIND.fullmatch(each.label):
            heading = Heading(title.line, f"{title.name} ({each.label})"[:LONGEST_NAME])
        elif (is_table or each.nested) and each.label:
            heading = Heading(each.first, each.label[:LONGEST_NAME])
        headings.append(heading)
    starts = [heading.line if heading else each.first for heading, each in zip(headings, found, strict=True)]
    extents = []
    for at, (each, heading) in enumerate(zip(found, headings, strict=True)):
        later = (other for other in range(at + 1, len(found)) if not (found[other].shares or found[other].nested))
        following = next(later, len(found))
        limit = starts[following] if following < len(found) else len(lines)
        if each.nested:
            closing = (line for line in range(each.last, limit) if lines[line].text.rstrip(".,").endswith((")", "]")))
            end = min(next(closing, each.last), each.last + _LONGEST_NESTED) + 1
        else:
            last_row = [other for other in found[at:following] if not other.nested][-1]
            end = end_of(lines, last_row, heading, limit, body_size)
        extents.append(_Extent(each, heading, starts[at], end))
    return extents


def _without_attributes(lines: Sequence[Line], found: Sequence[Attributes]) -> list[Line]:
    """The lines with only what stands beside the attributes, such as a column of skills."""
    taken: dict[int, set[int]] = defaultdict(set)
    for at, start, end in (span for each in found for span in each.taken):
        taken[at].update(range(start, end))
    rest = list(lines)
    for at, places in taken.items():
        text = "".join(letter for place, letter in enumerate(lines[at].text) if place not in places).strip(" ,;|/.")
        rest[at] = replace(lines[at].with_text(text if re.search(r"\w", text) else ""), wraps=False)
    return rest


def _fill(draft: Draft, lines: Sequence[Line], words: Vocabulary) -> None:
    sections = sections_of(lines)
    for section in sections:
        if section.kind in LISTS and section.kind not in ("skills", "knowledge"):
            kind = "gear" if section.kind == "weapons" and re.search(r"(?i)armou?r", section.label) else section.kind
            draft.items.setdefault(kind, []).extend(_items(section))
        elif section.kind not in (*LISTS, "", "other"):
            draft.printed.setdefault(section.kind, section.text)
    take_stats(draft, words)
    notes = [_take_skills(draft, section, words) for section in sections]
    if not draft.who.skills:
        words.add_pools(draft, read_skills(draft.printed.get("pools", ""))[0])
    if not draft.who.skills and any(re.search(r"\bSkills\b.*\d", note) for note in notes):
        draft.doubt("Its skills could not be read, and are only in its notes.")
    for item in draft.listed("spells"):
        words.add_spell(draft, item)
    _take_gear(draft, sections, words)
    words.finish(draft)
    words.rules.referee.complete(draft.who)
    draft.who.notes = "\n".join(filter(None, notes))


def take_stats(draft: Draft, words: Vocabulary) -> None:
    """Whatever is printed under a key of the game's sheet."""
    for key, printed in draft.printed.items():
        short = words.sheet.attributes.get(key) or words.sheet.figures.get(key)
        rating = words.rating(key, printed) if short else None
        if rating is not None and rating <= MOST_RATING:
            draft.who.stats[key] = rating
        elif short and re.search(r"[\w?]", printed) and printed.lower() not in ("n/a", "na", "none"):
            draft.doubt(f"{short} is printed as '{printed}', which is no rating, so it is left empty.")


def _items(section: Section) -> list[str]:
    """A list with an item on each line may have commas within an item."""
    lines = [line for line in section.lines if not TABLE_HEADING.match(line.text)]
    items = ["  ".join(line.cells) for line in lines if line.cells]
    running = _with_figures_below([line for line in lines if not line.cells])
    is_table = len(lines) < len(section.lines)
    if is_table or not any(
        re.search(r"[,;]", re.sub(r"\(.*?(?:\)|$)|\[.*?(?:\]|$)|^.*?[)\]]", "", line.text)) for line in running
    ):
        running = [replace(line, wraps=False) for line in running]
    return items + split_list(re.sub(r"(?<=\S) {2,}(?=[\d(])", ": ", joined(running)))


def _with_figures_below(lines: Sequence[Line]) -> list[Line]:
    """A copied table may have each cell on a line of its own, and an export a weapon's figures under its name."""
    kept: list[Line] = []
    for line in lines:
        if kept and not kept[-1].wraps and _BELONGS_ABOVE.match(line.text):
            kept[-1] = kept[-1].with_text(f"{kept[-1].text}  {re.sub(r'^[+]', 'w/ ', line.text)}")
        else:
            kept.append(line)
    return kept


def _take_skills(draft: Draft, section: Section, words: Vocabulary) -> str:
    """Returns what of the section goes into the notes."""
    if section.kind == "skills" or (section.kind == "knowledge" and words.knowledge_is_rolled):
        label = section.label.lower()
        is_total = True if "base" in label else False if "level" in label else None
        skills, unread = skills_of_lines(section.lines, is_total)
        if "pool" in label:  # the second figure is then the whole pool, which gmkit sums itself
            skills = [skill if skill.is_bonus else skill._replace(raised=None) for skill in skills]
        words.add_skills(draft, skills)
        if unread and section.kind == "skills":
            draft.doubt(f"Not understood among the skills: {'; '.join(unread)[:200]}")
        return f"{section.label} {'; '.join(unread)}" if unread else ""
    if not section.kind:
        section = replace(section, lines=_without_skills(draft, section.lines, words))
    return f"{section.label} {section.text}".strip() if section.lines else ""


def _without_skills(draft: Draft, lines: Sequence[Line], words: Vocabulary) -> list[Line]:
    """Takes the runs of names with ratings that stand under no label, if a skill of the game's is among them."""
    rest: list[Line] = []
    for is_rated, group in groupby(lines, lambda line: _is_rated(line.text)):
        run = list(group)
        skills = skills_of_lines(run, None)[0] if is_rated else []
        if sum(bool(words.skills.same(skill.name)) for skill in skills) > _LEAST_KNOWN_SHARE * len(skills):
            words.add_skills(draft, skills)
        else:
            rest += run
    return rest


def _take_skills_beside(draft: Draft, lines: Sequence[Line], words: Vocabulary) -> None:
    """A column of skills beside the attributes, where a further column has kept it from being seen as a list."""
    rows = [found for line in lines if (found := read_skills(line.text)[0])]
    if sum(bool(words.skills.same(row[0].name)) for row in rows) > len(rows) / 2:
        beside = [skill for row in rows for skill in row if skill is row[0] or words.skills.same(skill.name)]
        words.add_skills(draft, [skill for skill in beside if skill.name not in draft.who.skills])
        words.rules.referee.complete(draft.who)


def _is_rated(text: str) -> bool:
    skills, unread = read_skills(text)
    return bool(skills or re.fullmatch(r"[\d/() ]+", text)) and len(unread) <= len(skills) // 2 and not is_prose(text)


def _take_gear(draft: Draft, sections: Sequence[Section], words: Vocabulary) -> None:
    loose = [line for section in sections if section.kind in ("", "other") for line in section.lines]
    printed = [line.text for line in loose if re.match(r"[^.,:]{2,40}[(\[]", line.text) and not is_prose(line.text)]
    worn = []
    built_in: list[Weapon] = []
    for kind in _CARRIED:
        before = len(draft.who.weapons)
        worn += gear.add_weapons(draft, draft.listed(kind), words, all_are=kind == "weapons")
        if kind == "implants":
            built_in = draft.who.weapons[before:]
    worn += gear.add_weapons(draft, [item for text in printed for item in split_list(text)], words)
    carried = {weapon.name for weapon in draft.who.weapons if not any(weapon is each for each in built_in)}
    repeats = [id(weapon) for weapon in built_in if weapon.name in carried]  # a cyberweapon that two lists have
    draft.who.weapons = [weapon for weapon in draft.who.weapons if id(weapon) not in repeats]
    story = " ".join(line.text for line in loose)
    if draft.who.weapons == built_in:
        gear.add_weapons_of_prose(draft, story, words)
    words.wear(draft, worn)
    said = [words.armor.within(clause) for clause in re.findall(r"\bwear(?:s|ing)?\b[^.]*", story)]
    if any(said) and not any(draft.who.stats[key] for key in words.armor_keys):
        words.wear(draft, [name for name in said if name])
        draft.doubt(f"Taken from the description, since no list has armour: {next(filter(None, said))}.")


def _named_apart(blocks: list[Block]) -> list[Block]:
    """A block that the file prints twice counts once. Different blocks of one name are numbered."""
    kept: list[Block] = []
    seen: dict[str, list[Combatant]] = defaultdict(list)
    for block in blocks:
        who = block.draft.who
        namesakes = seen[who.name.lower()]
        if any((who.stats, who.skills, who.weapons) == (each.stats, each.skills, each.weapons) for each in namesakes):
            continue
        namesakes.append(who)
        if len(namesakes) > 1:
            block.draft.doubt(f"Another block is named {who.name} too, so this one is numbered.")
            who.name = f"{who.name[: LONGEST_NAME - 6]} ({len(namesakes)})"
        kept.append(block)
    return kept


def _incomplete(lines: Sequence[Line], extents: Sequence[_Extent]) -> list[str]:
    """Headings with no more under them than "Use the Ganger (p. 275)", or with skills and no attributes."""
    read = {at for extent in extents for at in range(extent.start, extent.end)}
    found = []
    for at, line in enumerate(lines):
        if at in read:
            continue
        if _lists_skills(line):
            found.append(f"These skills{_where(line)} have no attributes that could be read: {line.text[:60]}")
        if not may_be_heading(line):
            continue
        near = takewhile(lambda place: place not in read, range(at + 1, min(at + 6, len(lines))))
        below = list(takewhile(lambda each: not may_be_heading(each), (lines[place] for place in near)))
        if below and _POINTS_ELSEWHERE.match(below[0].text):
            found.append(f"{line.text}{_where(line)} only points elsewhere: {below[0].text}")
        elif any((label_of(each) or ("",))[0] == "skills" for each in below):
            found.append(f"{line.text}{_where(line)} has skills, but no attributes that could be read.")
            read.update(range(at, at + 1 + len(below)))
    return found


def _lists_skills(line: Line) -> bool:
    kind, length = label_of(line) or ("", 0)
    return kind == "skills" and bool(read_skills(line.text[length:])[0])
