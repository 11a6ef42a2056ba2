"""Writes a `payloads.d.ts` in each folder of `dashboards`, with the TypedDicts that the folder's modules define.

python scripts/payload_types.py
"""

import json
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Required, Union, get_args, get_origin, get_type_hints, is_typeddict

DASHBOARDS = Path(__file__).parents[1] / "dashboards"
FILE_NAME = "payloads.d.ts"
NOTICE = "// Written by scripts/payload_types.py"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    None: "null",
    NoneType: "null",
    object: "unknown",
    Any: "any",
}


def files() -> dict[Path, str]:
    """The text that each generated file should have."""
    records: dict[Path, list[type]] = {}
    for source in sorted(DASHBOARDS.rglob("*.py")):
        if "TypedDict" not in source.read_text("utf-8"):
            continue
        parts = source.relative_to(DASHBOARDS).with_suffix("").parts
        module = import_module(".".join(["gmkit.dashboards", *parts]).removesuffix(".__init__"))
        for value in vars(module).values():
            if is_typeddict(value) and value.__module__ == module.__name__:
                records.setdefault(source.with_name(FILE_NAME), []).append(value)
    return {file: declarations(found) for file, found in records.items()}


def declarations(records: Sequence[type]) -> str:
    """An interface for each record, and for each that those refer to."""
    waiting = list(records)
    written: dict[str, tuple[type, str]] = {}
    while waiting:
        record = waiting.pop()
        if record.__name__ not in written:
            written[record.__name__] = (record, interface(record, waiting))
        elif written[record.__name__][0] is not record:
            raise TypeError(f"Two payloads of one folder are named {record.__name__}.")
    return "\n\n".join([NOTICE, *(written[name][1] for name in sorted(written))]) + "\n"


def interface(record: Any, used: list[type]) -> str:
    lines = [f"export interface {record.__name__} {{"]
    marked = get_type_hints(record, include_extras=True)
    for name, kind in get_type_hints(record).items():
        # With postponed annotations, __optional_keys__ does not see these two marks.
        mark = get_origin(marked[name])
        optional = mark is NotRequired or (name in record.__optional_keys__ and mark is not Required)
        key = name if name.isidentifier() else json.dumps(name)
        lines.append(f"  {key}{'?' if optional else ''}: {typescript(kind, used)};")
    return "\n".join([*lines, "}"])


def typescript(kind: Any, used: list[type]) -> str:
    """The type that a value of this kind has after its trip through JSON. Records that it names are added to `used`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in PLAIN:
        return PLAIN[kind]
    if is_typeddict(kind):
        used.append(kind)
        return str(kind.__name__)
    if origin is Literal:
        return " | ".join(json.dumps(value) for value in arguments)
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(typescript(each, used) for each in arguments))
    if origin in (dict, Mapping):
        return f"Record<string, {typescript(arguments[1], used)}>"
    if origin in (list, Sequence) or (origin is tuple and arguments[-1] is ...):
        return f"Array<{typescript(arguments[0], used)}>"
    if origin is tuple:
        return f"[{', '.join(typescript(each, used) for each in arguments)}]"
    if isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return f"[{', '.join(typescript(each, used) for each in get_type_hints(kind).values())}]"
    raise TypeError(f"A payload cannot hold {kind!r}: use JSON's types and TypedDicts.")


if __name__ == "__main__":
    wanted = files()
    for stale in set(DASHBOARDS.rglob(FILE_NAME)) - set(wanted):
        stale.unlink()
    for path, text in wanted.items():
        path.write_text(text, "utf-8")
