"""Choices of pages, as people type them and as gmkit shows them."""

import re
from collections.abc import Iterable
from itertools import groupby

from gmkit.errors import InputError
from gmkit.text import counted, plain

_RANGE = re.compile(r"([0-9]{1,9})?(-)?([0-9]{1,9})?")


def page_numbers(chosen: str | Iterable[int] | None, count: int, file: str) -> list[int]:
    """ "1,3-4", "5-" or the numbers themselves; nothing, or "all", is every page."""
    text = chosen if isinstance(chosen, str) else ",".join(map(str, chosen or ()))
    text = re.sub(r"\s*-\s*", "-", plain(text).lower())
    numbers: set[int] = set()
    for part in filter(None, re.split(r"[,; ]", text.replace("all", "1-") or "1-")):
        found = _RANGE.fullmatch(part)
        if not found or not (found[1] or found[3]):
            raise InputError(f"Cannot read the pages '{text}'. Write them like 1,3-4.", "pages")
        first = int(found[1] or 1)
        last = int(found[3] or max(count, first)) if found[2] else first
        if first > last:
            raise InputError(f"The pages '{part}' run backwards. Write them like {last}-{first}.", "pages")
        if first < 1 or last > count:
            raise InputError(f"There is no page {last if first else 0}: {file} has {counted(count, 'page')}.", "pages")
        numbers.update(range(first, last + 1))
    if not numbers:
        raise InputError(f"Cannot read the pages '{text}'. Write them like 1,3-4.", "pages")
    return sorted(numbers)


def page_ranges(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
