"""The page's scripts agree with the Python behind them."""

import re
from importlib import import_module
from inspect import getmembers_static, isfunction
from typing import Literal, NotRequired, TypedDict

import pytest

from gmkit.dashboards.kit import Panel
from scripts import payload_types
from scripts.payload_types import DASHBOARDS

IMPORT = re.compile(r'^(?:import|export|\}).* from "(\.[\w./-]+\.js)"', re.M)
# ui.send("name"), ui.upload("name"), and the scripts' own shorthands send("name") and send(ui, "name").
SENT = re.compile(r'\b(?:send|upload)\(\s*(?:ui,\s*)?(?:[^,()"`]+\?\s*"(\w+)"\s*:\s*)?"(\w+)"')
EXPORT = re.compile(r"^export (?:async )?(?:function|const) (\w+)|^export \{ (.*?) \}", re.M)


def panels():
    for source in DASHBOARDS.rglob("*.py"):
        if re.search(r"^ +script = ", source.read_text("utf-8"), re.M):
            import_module(".".join(["gmkit.dashboards", *source.relative_to(DASHBOARDS).with_suffix("").parts]))
    found = [Panel]
    for kind in found:
        found += kind.__subclasses__()
    return [kind for kind in found if hasattr(kind, "script") and kind.__module__.startswith("gmkit.")]


def scripts_loaded_by(script):
    found = [script.resolve()]
    for file in found:
        imported = {(file.parent / name).resolve() for name in IMPORT.findall(file.read_text("utf-8"))}
        found += imported - set(found)
    return found


def commands_not_taken(kinds):
    """A script that several panels load may send what any one of them takes."""
    taken = {}
    for kind in kinds:
        commands = {
            name for name, value in getmembers_static(kind) if isfunction(value) and "is_command" in vars(value)
        }
        for script in scripts_loaded_by(kind.script):
            taken.setdefault(script, set()).update(commands)
    return {
        (script.name, name)
        for script, commands in taken.items()
        for names in SENT.findall(script.read_text("utf-8"))
        for name in names
        if name and name not in commands
    }


def test_every_command_that_a_script_sends_is_taken_by_its_panel():
    assert len(panels()) > 20
    assert not commands_not_taken(panels())


def test_a_command_that_no_panel_takes_is_noticed(tmp_path):
    (tmp_path / "main.js").write_text('import { part } from "./part.js";\nui.send("redraw");')
    (tmp_path / "part.js").write_text('ui.upload(\n  "read", file); send(on ? "start" : "stop");')

    class Deaf(Panel):
        script = tmp_path / "main.js"

    missing = {("main.js", "redraw"), ("part.js", "read"), ("part.js", "start"), ("part.js", "stop")}
    assert commands_not_taken([Deaf]) == missing


def test_the_payload_types_are_current():
    stored = {file: file.read_text("utf-8") for file in DASHBOARDS.rglob(payload_types.FILE_NAME)}
    assert stored == payload_types.files(), "run scripts/check_js --fix"


class Line(TypedDict):
    at: tuple[int, str]


class Sheet(TypedDict):
    kind: Literal["pc", "npc"] | None
    lines: list[Line]
    stats: NotRequired[dict[str, float]]


def test_a_typed_dict_becomes_an_interface_with_those_that_it_names():
    assert payload_types.declarations([Sheet]).split("\n\n")[1:] == [
        "export interface Line {\n  at: [number, string];\n}",
        'export interface Sheet {\n  kind: "pc" | "npc" | null;\n  lines: Array<Line>;\n'
        "  stats?: Record<string, number>;\n}\n",
    ]


def test_what_json_cannot_carry_is_refused():
    with pytest.raises(TypeError, match="set"):
        payload_types.typescript(set[str], [])


def exports(file):
    return {name for found in EXPORT.findall(file.read_text("utf-8")) for name in "".join(found).split(", ")}


def test_the_types_beside_a_script_declare_just_what_it_exports():
    for types in DASHBOARDS.rglob("*.d.ts"):
        if types.name != payload_types.FILE_NAME:
            assert exports(types) == exports(types.with_name(types.name.replace(".d.ts", ".js"))), types
