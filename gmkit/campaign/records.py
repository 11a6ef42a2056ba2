"""Dataclasses and named tuples to and from JSON. msgspec checks them against their annotations."""

import json
import re
from dataclasses import is_dataclass
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_PATH_STEP = re.compile(r"\.(\w+)|\[([0-9]+)\]|\[\.\.\.\]")
"""In msgspec's errors: a field, a place in a list, or some key of a dict, which it does not name."""
_MISSING = "Object missing required field "


def dump(record: object) -> str:
    return json.dumps(record, default=vars, separators=(",", ":"))


def copy_of(record: T) -> T:
    return msgspec.convert(json.loads(dump(record)), type(record), strict=False)


def load(kind: type[T], data: object, where: str = "the campaign") -> T:
    """Raises ValueError, naming the place that does not fit. A missing key takes its default."""
    try:
        record = msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(_in_plain_words(str(error), kind, data, where)) from error
    _refuse_unknown_keys(record, data, where)
    return record


def _refuse_unknown_keys(record: Any, data: Any, where: str) -> None:
    """msgspec passes over a key that a dataclass lacks, and a misspelt one would be lost without a word."""
    if record is data:
        return
    if isinstance(data, list):
        for part, item in zip(record, data, strict=False):
            _refuse_unknown_keys(part, item, where)
    elif isinstance(data, dict):
        parts = vars(record) if is_dataclass(record) else record
        for key, item in data.items():
            if key not in parts:
                raise ValueError(f"'{where}' has the unknown key '{key}'")
            if isinstance(item, (list, dict)):
                _refuse_unknown_keys(parts[key], item, key)


def _in_plain_words(error: str, kind: Any, data: object, where: str) -> str:
    fault, _, path = error.partition(" - at ")
    whole = part = json.loads(json.dumps(data))  # a copy, since the search for a dict's key empties it
    for field, place in _PATH_STEP.findall(path):
        if place:
            part = part[int(place)]
        elif field:
            where, part = field, part[field]
        else:
            where = _faulty_key(part, whole, kind, error)
            part = part[where]
    if fault.startswith(_MISSING):
        return f"'{where}' lacks '{fault.removeprefix(_MISSING).strip('`')}'"
    return f"'{where}' cannot hold {json.dumps(part)[:40]}"


def _faulty_key(part: dict[str, Any], whole: object, kind: Any, error: str) -> str:
    """The key of `part` that gives the same error when it stands there alone. It is left so."""
    key = ""
    for key, item in list(part.items()):
        part.clear()
        part[key] = item
        try:
            msgspec.convert(whole, kind, strict=False)
        except msgspec.ValidationError as again:
            if str(again) == error:
                break
    return key
