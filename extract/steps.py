"""Paragraphs under a heading, as a numbered procedure or a note."""

from collections.abc import Sequence

from gmkit.extract.found import Found
from gmkit.extract.page.wording import BULLETS, NUMBERED

_FEWEST_UNHEADED_WORDS = 8


def step_number(text: str) -> int | None:
    found = NUMBERED.match(text)
    return int(found[1] or found[2]) if found else None


def without_number(text: str) -> str:
    found = NUMBERED.match(text)
    return text[found.end() :] if found else text


def headed_text(title: str, paragraphs: Sequence[str]) -> Found | None:
    """What stands between two steps is part of the first. None for a bare heading, or a scrap under none."""
    places: list[int] = []
    for at, paragraph in enumerate(paragraphs):
        if step_number(paragraph) == len(places) + 1:
            places.append(at)
    if len(places) < 2:
        notes = tuple(paragraph.lstrip(BULLETS).strip() or paragraph for paragraph in paragraphs)
        words = sum(len(note.split()) for note in notes)
        return Found(title, notes=notes) if words >= (1 if title else _FEWEST_UNHEADED_WORDS) else None
    end = places[-1] + 1
    while end < len(paragraphs) and _is_sub_item(paragraphs[end]):
        end += 1
    steps = tuple(
        without_number(" ".join(paragraphs[start:stop])) for start, stop in zip(places, [*places[1:], end], strict=True)
    )
    return Found(title, steps=steps, notes=(*paragraphs[: places[0]], *paragraphs[end:]))


def _is_sub_item(text: str) -> bool:
    return text[0] in BULLETS or (text[0].isalpha() and text[1:3] in (". ", ") "))
