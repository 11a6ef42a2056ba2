"""Dataclasses to and from JSON, checked against their annotations."""

import dataclasses
import json
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


def dump(record: object) -> str:
    return json.dumps(record, default=vars, separators=(",", ":"))


def copy_of(record: T) -> T:
    return load(type(record), json.loads(dump(record)))


def load(kind: type[T], data: object, where: str = "the campaign") -> T:
    """Raises ValueError, naming the place that does not fit. A missing key takes its default."""
    record: T = _load(kind, data, where)
    return record


def _load(kind: Any, data: Any, where: str) -> Any:
    if kind in (Any, object) or type(data) is kind or (kind is float and type(data) is int):
        return data
    if kind is int and type(data) is float and data.is_integer():
        return int(data)
    origin, parts = _shape(kind)
    if origin in (Union, UnionType):
        options = [part for part in parts if part is not NoneType or data is None]
        return data if type(data) in options else _load(options[0], data, where)
    if origin is Literal and data in parts:
        return data
    if origin in (list, tuple) and isinstance(data, list):
        kinds = parts[:1] * len(data) if origin is list or parts[-1] is ... else parts
        if len(kinds) == len(data):
            return origin(_load(part, item, where) for part, item in zip(kinds, data, strict=True))
    if origin is dict and isinstance(data, dict):
        return {key: _load(parts[1], value, key) for key, value in data.items()}
    if dataclasses.is_dataclass(kind) and isinstance(data, dict):
        return _record(kind, data, where)
    if origin is None and hasattr(kind, "_fields") and isinstance(data, list) and len(data) <= len(kind._fields):
        return _record(kind, dict(zip(kind._fields, data, strict=False)), where)
    raise ValueError(f"'{where}' cannot hold {json.dumps(data)[:40]}")


def _record(kind: Any, data: dict[str, Any], where: str) -> Any:
    hints = _hints(kind)
    for key in data:
        if key not in hints:
            raise ValueError(f"'{where}' has the unknown key '{key}'")
    try:
        return kind(**{key: _load(hints[key], value, key) for key, value in data.items()})
    except TypeError as error:
        raise ValueError(f"'{where}' lacks {str(error).rpartition(': ')[2]}") from error


@cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


_hints = cache(get_type_hints)
