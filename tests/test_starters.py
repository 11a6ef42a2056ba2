"""The starters for Linux and macOS, on a stand-in project that installs without the network.

`scripts/other_systems.py` tries them on the real one, and the Windows starter under Wine.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile
def build_editable(folder, *_, **__):
    assert "NO_NETWORK" not in os.environ, "NewConnectionError"
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""


@pytest.fixture
def unpacked(tmp_path):
    """As from a ZIP: no git, and no file marked as a program."""
    folder = tmp_path / "Jörgs Spiele" / "gmkit (1)"
    shutil.copytree(ROOT / "scripts", folder / "scripts", copy_function=shutil.copyfile)
    shutil.copyfile(ROOT / "Start on Mac.command", folder / "Start on Mac.command")
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "constraints.txt").touch()
    (folder / "gmkit.py").write_text("import sys; print('started', sys.argv[1:])")
    return folder


def start(folder, tools, *words, typed="\n", **environment):
    command = [tools / "bash", folder / "Start on Mac.command", *words]
    environment = os.environ | {"PATH": str(tools), "PIP_NO_INDEX": "1"} | environment
    return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=tools, env=environment)


@pytest.fixture
def tools(tmp_path):
    """A PATH with no Python and no apt. Its uv stands in for the real one, and supplies the Python of the tests."""
    folder = tmp_path / "tools"
    folder.mkdir()
    for name in ("bash", "dirname", "uname", "mkdir", "ln"):
        (folder / name).symlink_to(shutil.which(name))
    place = '"$UV_PYTHON_INSTALL_DIR/cpython/bin"'
    (folder / "uv").write_text(
        f"#!/bin/sh\nmkdir -p {place} && ln -s '{Path(sys.executable).resolve()}' {place}/python3"
    )
    (folder / "uv").chmod(0o755)
    return folder


def test_it_explains_a_failed_install_then_installs_once_and_starts_offline_wherever_it_is_moved(unpacked, tools):
    offline = start(unpacked, tools, NO_NETWORK="1")
    assert offline.returncode == 1 and "Connect to the internet" in offline.stderr
    assert "Press Enter to close this window" in offline.stdout

    first = start(unpacked, tools, "roll", "2d6 + 1")
    assert (first.returncode, first.stdout) == (0, "started ['roll', '2d6 + 1']\n")
    assert "step 3 of 3" in first.stderr

    moved = unpacked.rename(unpacked.with_name("elsewhere"))
    again = start(moved, tools, NO_NETWORK="1")
    assert (again.stdout, again.stderr) == ("started []\n", "")

    (moved / "constraints.txt").write_text("# a newer gmkit")
    assert start(moved, tools, NO_NETWORK="1").stdout == "started []\n"


def test_the_windows_starter_keeps_the_line_ends_that_cmd_needs():
    text = (ROOT / "Start on Windows.bat").read_bytes()
    assert text.isascii() and text.count(b"\n") == text.count(b"\r\n")
