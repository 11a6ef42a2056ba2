"""The pack: a TOML file of tables, overrides and named rules. The built-in tables are packs too."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gmkit.errors import FileError, InputError
from gmkit.files import parse_toml, read_text
from gmkit.reference.entry import Entry, is_unconfirmed, marked
from gmkit.reference.overrides import Override
from gmkit.sections import check_format, listed, one_text, read_section
from gmkit.text import slug

FORMAT = 1
UNCONFIRMED = " (?)"
"""Ends a cell, step or note that is not confirmed against the book."""

_Toml = Mapping[str, Any]
_PACK_KEYS = ("format", "name", "system", "table", "override", "rule")
_RULE_KEYS = ("id", "title", "summary", "author", "system", "table", "override")
_TABLE_TEXTS = ("id", "title", "system", "subject", "source", "picture", "cards", "credit", "extends")
_TABLE_KEYS: tuple[str, ...] = (*_TABLE_TEXTS, "columns", "rows", "steps", "notes", "aliases", "screen")
_TABLE_KEYS += ("parameters", "parameter_columns", "words")
_OVERRIDE_KEYS = ("table", "system", "row", "set", "remove", "add", "steps", "notes", "note", "confirm")
_PICTURES = ("data:image/png;base64,", "data:image/svg+xml")


class PackRule(NamedTuple):
    """A GM's own house rule: tables and overrides under one switch."""

    id: str
    title: str
    summary: str = ""
    author: str = ""
    system: str = ""
    entries: tuple[Entry, ...] = ()
    overrides: tuple[Override, ...] = ()


class Pack(NamedTuple):
    name: str
    system: str = ""
    """Empty where it goes with any game."""
    entries: tuple[Entry, ...] = ()
    overrides: tuple[Override, ...] = ()
    rules: tuple[PackRule, ...] = ()


def read_pack(path: Path) -> Pack:
    return parse_pack(read_text(path), path.name)


def parse_pack(text: str, file_name: str) -> Pack:
    try:
        data = read_section(parse_toml(text), _PACK_KEYS, "the pack")
        check_format(data.get("format", FORMAT), FORMAT)
        system = slug(_text(data, "system"))
        rules = tuple(_rule(rule, system) for rule in _sections(data, "rule", _RULE_KEYS))
        name = _text(data, "name") or Path(file_name).stem
        return Pack(name, system, _entries(data, system), _overrides(data, system), rules)
    except (ValueError, RecursionError, InputError) as error:
        raise FileError(f"Cannot read the pack {file_name}: {str(error).rstrip('.')}.") from error


def _sections(data: _Toml, key: str, keys: Collection[str]) -> list[_Toml]:
    found = listed(data.get(key, []))
    return [read_section(item, keys, f"[[{key}]] number {place}") for place, item in enumerate(found, 1)]


def _cell(value: object, key: str) -> str:
    text = one_text(value, key)
    return marked(text.removesuffix(UNCONFIRMED), unconfirmed=True) if text.endswith(UNCONFIRMED) else text


def _text(data: _Toml, key: str) -> str:
    return _cell(data.get(key, ""), key)


def _cells(value: object, key: str) -> tuple[str, ...]:
    return tuple(_cell(item, key) for item in listed(value))


def _entries(data: _Toml, system: str) -> tuple[Entry, ...]:
    return tuple(_entry(table, system) for table in _sections(data, "table", _TABLE_KEYS))


def _entry(data: _Toml, system: str) -> Entry:
    title = _text(data, "title") or _text(data, "id")
    if not title:
        raise ValueError("a [[table]] has no title")
    columns, steps, notes, aliases = (
        _cells(data.get(key, []), key) for key in ("columns", "steps", "notes", "aliases")
    )
    typed_rows = data.get("rows", [])
    if not isinstance(typed_rows, list) or not all(isinstance(row, list) for row in typed_rows):
        raise ValueError(f'the rows of \'{title}\' must be lists of cells, like [["Easy", "1"], ["Hard", "3"]]')
    rows = [cells for row in typed_rows if any(cells := _cells(row, "rows"))]
    columns = columns or ("",) * max(map(len, rows), default=0)
    for cells in rows:
        if any(cells[len(columns) :]):
            raise ValueError(f"row '{cells[0]}' of '{title}' has {len(cells)} cells for {len(columns)} columns")
    picture, screen = _text(data, "picture"), data.get("screen", 0)
    if picture and not picture.startswith(_PICTURES):
        raise ValueError(f"the picture of '{title}' must be a data: address of a PNG or SVG image")
    if not isinstance(screen, int):
        raise ValueError(f"'screen' of '{title}' must be a whole number")
    return Entry(
        id=_text(data, "id") or slug(title) or "table",
        title=title,
        system=slug(_text(data, "system")) or system,
        subject=_text(data, "subject"),
        columns=columns,
        rows=tuple((cells + ("",) * len(columns))[: len(columns)] for cells in rows),
        steps=steps,
        notes=notes,
        aliases=aliases,
        source=_text(data, "source"),
        picture=picture,
        screen=screen,
        cards=_text(data, "cards"),
        extends=_text(data, "extends"),
        credit=_text(data, "credit"),
        parameters=_parameters(data, [cells[0] for cells in rows]),
        parameter_columns=_named(data, "parameter_columns", title, columns[1:]),
        words=_words(data, title),
    )


def _parameters(data: _Toml, names: list[str]) -> tuple[str, ...]:
    if isinstance(data.get("parameters"), bool):
        return tuple(names) if data["parameters"] else ()
    return _cells(data.get("parameters", []), "parameters")


def _named(data: _Toml, key: str, title: str, known: Collection[str]) -> tuple[str, ...]:
    names = _cells(data.get(key, []), key)
    for name in names:
        if name not in known:
            raise ValueError(f"'{key}' of '{title}' names '{name}', which is not among {', '.join(known)}")
    return names


def _words(data: _Toml, title: str) -> tuple[tuple[str, str], ...]:
    words = data.get("words", {})
    if not isinstance(words, dict):
        raise ValueError(f'the words of \'{title}\' must be like {{"RC" = "Recoil compensation"}}')
    return tuple((short, _cell(text, "words")) for short, text in words.items())


def _overrides(data: _Toml, system: str) -> tuple[Override, ...]:
    return tuple(_override(override, system) for override in _sections(data, "override", _OVERRIDE_KEYS))


def _override(data: _Toml, system: str) -> Override:
    table, row, cells, remove = _text(data, "table"), _text(data, "row"), data.get("set", {}), data.get("remove", False)
    if not table:
        raise ValueError("an [[override]] names no table")
    if not isinstance(cells, dict) or not isinstance(remove, bool):
        raise ValueError(f"the override of '{table}' needs set = {{Column = \"text\"}}, or remove = true")
    if (cells or remove) and not row:
        raise ValueError(f"the override of '{table}' names no row")
    return Override(
        table=table,
        system=slug(_text(data, "system")) or system,
        row=row,
        cells=tuple((column, _cell(text, "set")) for column, text in cells.items()),
        remove=remove,
        add=_cells(data.get("add", []), "add"),
        steps=_cells(data["steps"], "steps") if "steps" in data else None,
        notes=_cells(data["notes"], "notes") if "notes" in data else None,
        note=_text(data, "note"),
        confirm=data.get("confirm") is True,
    )


def _rule(data: _Toml, system: str) -> PackRule:
    title = _text(data, "title") or _text(data, "id")
    if not title:
        raise ValueError("a [[rule]] has no title")
    system = slug(_text(data, "system")) or system
    name = ".".join(slug(part) for part in (_text(data, "id") or f"mine.{slug(title)}").split("."))
    summary, author = _text(data, "summary"), _text(data, "author")
    return PackRule(name, title, summary, author, system, _entries(data, system), _overrides(data, system))


def pack_text(pack: Pack) -> str:
    """The pack as TOML that `parse_pack` reads back, a table row to a line."""
    lines = _pairs(format=FORMAT, name=pack.name, system=pack.system)
    lines += _body(pack.entries, pack.overrides, "", pack.system)
    for rule in pack.rules:
        system = rule.system if rule.system != pack.system else ""
        lines += ["", "[[rule]]"]
        lines += _pairs(id=rule.id, title=rule.title, summary=rule.summary, author=rule.author, system=system)
        lines += _body(rule.entries, rule.overrides, "rule.", rule.system or pack.system)
    return "\n".join(lines) + "\n"


def _body(entries: tuple[Entry, ...], overrides: tuple[Override, ...], prefix: str, system: str) -> list[str]:
    lines = []
    for entry in entries:
        values = {key: getattr(entry, key) for key in _TABLE_KEYS} | {"system": entry.system != system and entry.system}
        values["words"] = dict(entry.words)
        lines += ["", f"[[{prefix}table]]", *_pairs(**values)]
    for change in overrides:
        lines += ["", f"[[{prefix}override]]"]
        lines += _pairs(table=change.table, system=change.system != system and change.system, row=change.row)
        lines += _pairs(
            set=dict(change.cells), remove=change.remove, add=change.add, note=change.note, confirm=change.confirm
        )
        lines += [
            f"{key} = {_toml(value)}" for key in ("steps", "notes") if (value := getattr(change, key)) is not None
        ]
    return lines


def _pairs(**values: object) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in values.items() if value]


def _toml(value: object) -> str:
    import tomli_w

    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(text)}" for key, text in value.items()) + "}"
    if isinstance(value, tuple):
        items = [_toml(item) for item in value]
        is_table = any(isinstance(item, tuple) for item in value)
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]" if is_table else f"[{', '.join(items)}]"
    if isinstance(value, str) and is_unconfirmed(value):
        value += UNCONFIRMED
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
