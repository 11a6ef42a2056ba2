"""The layout: what to print and how, and the TOML file that holds it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from gmkit.errors import FileError, GmkitError, InputError
from gmkit.files import parse_toml, read_text
from gmkit.printing.paper import read_length, read_size
from gmkit.reference import Entry, Pack, pack_text, parse_pack
from gmkit.sections import check_format, listed, one_text, read_section
from gmkit.text import pick, plain, slug, truth, whole_number

FORMAT = 1
THEMES = ("colour", "low-ink")


class Item(NamedTuple):
    """An entry to print. Panels and columns count from 1; 0 leaves the choice to gmkit."""

    id: str
    panel: int = 0
    column: int = 0
    span: int = 0
    top: float | None = None
    """Locks it, this many millimetres below the top of the panel's columns."""
    side: str = "gm"
    hide: bool = False
    hide_rows: tuple[str, ...] = ()
    hide_columns: tuple[str, ...] = ()
    further: bool = False
    """It stays off the panels, on a further page."""


class Odds(NamedTuple):
    """A table of odds to compute: one figure of a calculator, over two of its inputs."""

    calculator: str
    down: str
    rows: tuple[str, ...]
    across: str
    columns: tuple[str, ...]
    figure: str = ""
    title: str = ""
    inputs: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Layout:
    system: str = ""
    title: str = ""
    rules: tuple[str, ...] | None = None
    packs: tuple[str, ...] = ()
    campaign: str = ""
    paper: str = "letter"
    landscape: bool = False
    margin: float = 10.0
    theme: str = "colour"
    css: str = ""
    """The path of a style sheet."""
    style: str = ""
    """CSS itself."""
    panels: int = 4
    panel_size: str = ""
    columns: int = 0
    players: bool = False
    booklet: bool = False
    card: str = "poker"
    decks: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    jobs: tuple[str, ...] = ()
    character: str = ""
    """Whose pools and odds the job sheets give."""
    used: tuple[str, ...] = ()
    """The entries that the GM uses, most used first. A screen takes these ahead of its own choice."""
    ready_odds: bool = False
    start: str = ""
    """ "default" or "empty"; unsaid, it is empty once an entry is listed."""
    entries: tuple[Item, ...] = ()
    tables: tuple[Entry, ...] = ()
    odds: tuple[Odds, ...] = ()

    @property
    def from_default(self) -> bool:
        return self.start == "default" if self.start else all(item.hide for item in self.entries)

    def changed(self, values: Mapping[str, object]) -> "Layout":
        """With settings as they were typed, in a file, an option or the page."""
        return replace(self, **_read_all(values, _SETTINGS, "A layout"))


def read_layout(path: Path) -> Layout:
    """The files that it names are found beside it."""
    layout = parse_layout(read_text(path), path.name)

    def beside(name: str) -> str:
        typed = Path(name.replace("\\", "/"))
        return str(path.parent / (typed.expanduser() if name.startswith(("~/", "~\\")) else typed)) if name else ""

    packs = tuple(map(beside, layout.packs))
    return replace(layout, packs=packs, campaign=beside(layout.campaign), css=beside(layout.css))


def parse_layout(text: str, file_name: str) -> Layout:
    try:
        data = {_key(key): value for key, value in parse_toml(_with_plain_backslashes(text)).items()}
        check_format(data.pop("format", FORMAT), FORMAT)
        entries = tuple(map(read_item, [*listed(data.pop("entries", [])), *listed(data.pop("entry", []))]))
        odds = tuple(map(_odds, listed(data.pop("odds", []))))
        tables = parse_pack(tomli_w.dumps({"table": data.pop("table", [])}), file_name).entries
        return Layout(entries=entries, tables=tables, odds=odds).changed(data)
    except (ValueError, RecursionError, GmkitError) as error:
        cause = str(error).removeprefix(f"Cannot read the pack {file_name}: ").rstrip(".")
        raise FileError(f"Cannot read the layout {file_name}: {cause}.") from error


def _with_plain_backslashes(text: str) -> str:
    """TOML takes a backslash between double quotes for an escape; in a pasted Windows path it is only a separator."""

    def mended(path: re.Match[str]) -> str:
        is_escaped = "\\" not in re.sub(r"\\\\|\\u[0-9a-fA-F]{4}", "", path[0])
        return path[0] if is_escaped else path[0].replace("\\", "\\\\")

    return re.sub(r'(?i)"[^"\n]*\.(?:css|toml|gmkit)"', mended, text)


def layout_text(layout: Layout) -> str:
    """TOML that `parse_layout` reads back. What is as gmkit would have it anyway is left out."""
    settings = {f.name: value for f in fields(layout) if (value := getattr(layout, f.name)) != f.default}
    head = {"format": FORMAT} | {key: value for key, value in settings.items() if key in _SETTINGS}
    parts = [tomli_w.dumps(head, multiline_strings=True)]
    for name, records in (("entry", layout.entries), ("odds", layout.odds)):
        for record in records:
            usual = record._field_defaults
            values = {k: v for k, v in record._asdict().items() if k not in usual or v != usual[k]}
            inputs = dict(values.pop("inputs", ()))
            parts.append(f"[[{name}]]\n{tomli_w.dumps(values)}")
            parts += [f"[{name}.inputs]\n{tomli_w.dumps(inputs)}"] * bool(inputs)
    if layout.tables:
        parts.append(pack_text(Pack("", entries=layout.tables)).partition("\n\n")[2])
    return "\n".join(parts)


def read_item(typed: object) -> Item:
    values = _read_all({"id": typed} if isinstance(typed, str) else typed, _ITEM, "An [[entry]]")
    if not values.get("id"):
        raise InputError("An [[entry]] has no id.")
    item = Item(**values)
    if (item.column or item.span or item.top is not None) and not item.panel:
        raise InputError(f"The entry '{item.id}' has a place but no panel.")
    return item


def _odds(typed: object) -> Odds:
    values = _read_all(typed, _ODDS, "An [[odds]]")
    for key in ("calculator", "down", "rows", "across", "columns"):
        if not values.get(key):
            raise InputError(f"An [[odds]] has no '{key}'.")
    return Odds(**values)


_Reader = Callable[[object, str], Any]
_SPELLINGS = {
    "pack": "packs",
    "subject": "subjects",
    "deck": "decks",
    "job": "jobs",
    "tables": "table",
    "game": "system",
}
_LOW_INK = ("bw", "b-w", "mono", "black-and-white", "grey", "gray")


def _key(typed: str) -> str:
    key = "_".join(typed.lower().replace("-", " ").split())
    return _SPELLINGS.get(key, key)


def _read_all(typed: object, readers: Mapping[str, _Reader], what: str) -> dict[str, Any]:
    section = read_section(typed, readers, what, _key)
    return {key: readers[key](value, key) for key, value in section.items()}


def _texts(value: object, key: str) -> tuple[str, ...]:
    return tuple(filter(None, (one_text(each, key) for each in listed(value))))


def _names(value: object, key: str) -> tuple[str, ...]:
    parts = (part.strip() for text in _texts(value, key) for part in text.replace(";", ",").split(","))
    return tuple(filter(None, parts))


def _values(value: object, key: str) -> tuple[str, ...]:
    """A list, or a run such as "2..12"."""
    found: list[str] = []
    for name in _names(value, key):
        first, last = (whole_number(end) for end in name.partition("..")[::2])
        found += [name] if first is None or last is None else map(str, range(first, min(last, first + 60) + 1))
    if len(found) > 60:
        raise InputError(f"{key}: an odds table takes at most 60 values each way.", key)
    return tuple(found)


def _pairs(value: object, key: str) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise InputError(f'{key}: write these like {{armor = 6, damage = "5P"}}.', key)
    return tuple((name, ",".join(_texts(each, key))) for name, each in value.items())


def _flag(value: object, key: str) -> bool:
    answer = truth(one_text(value, key))
    if answer is None:
        raise InputError(f"{key}: '{value}' is neither true nor false.", key)
    return answer


def _number(least: int, most: int) -> Callable[[object, str], int]:
    def read(value: object, key: str) -> int:
        number = whole_number(one_text(value, key))
        if number is None or not least <= number <= most:
            raise InputError(f"{key}: '{value}' is not a whole number from {least} to {most}.", key)
        return number

    return read


def _size(value: object, key: str) -> str:
    text = plain(one_text(value, key)).lower()
    if text or key != "panel_size":
        read_size(text, key)
    return text


def _length(value: object, key: str) -> float:
    return read_length(one_text(value, key), key)


def _theme(value: object, key: str) -> str:
    name = slug(one_text(value, key))
    return "low-ink" if name in _LOW_INK else pick(name.replace("color", "colour"), THEMES, key)


def _one_of(*names: str) -> _Reader:
    return lambda value, key: pick(one_text(value, key), names, key)


_SETTINGS: dict[str, _Reader] = {
    **dict.fromkeys(("campaign", "css", "style", "character"), one_text),
    "title": lambda value, key: " ".join(unicodedata.normalize("NFC", one_text(value, key)).split()),
    **dict.fromkeys(("rules", "subjects", "decks", "jobs", "used"), _names),
    **dict.fromkeys(("landscape", "players", "booklet", "ready_odds"), _flag),
    **dict.fromkeys(("paper", "panel_size", "card"), _size),
    "system": lambda value, key: slug(one_text(value, key)),
    "packs": _texts,
    "margin": _length,
    "theme": _theme,
    "panels": _number(1, 12),
    "columns": _number(0, 8),
    "start": _one_of("default", "empty"),
}
_ITEM: dict[str, _Reader] = {
    "id": one_text,
    "panel": _number(0, 999),
    "column": _number(0, 99),
    "span": _number(0, 99),
    "top": _length,
    "side": _one_of("gm", "players"),
    "hide": _flag,
    "further": _flag,
    "hide_rows": _texts,
    "hide_columns": _texts,
}
_ODDS: dict[str, _Reader] = {
    **dict.fromkeys(("calculator", "down", "across", "figure", "title"), one_text),
    **dict.fromkeys(("rows", "columns"), _values),
    "inputs": _pairs,
}
