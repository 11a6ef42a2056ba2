"""Reading an adventure's cast beside reading its tables, and the page's work with a library beside that without.

python benchmarks/stat_blocks.py ADVENTURE.pdf [CHUMMER_DATA_FOLDER] [--runs 3]
"""

import argparse
import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from gmkit import importing
from gmkit.campaign.party import cast
from gmkit.dashboards.shell import search
from tests.dashboards.test_page import Driven, new_server_folder

STEPS = (("Tracker", "next", {}), ("Tracker", "step_target", {"by": 1}), ("Tracker", "harm", {"text": "1S"}))


def command_seconds(*words: object) -> float:
    """Processor time, which a busy machine disturbs least."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "gmkit", *map(str, words)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def page_milliseconds(library: Path | None, turns: int) -> dict[str, float]:
    """The kernel's time for each command and the redraw after it, among fourteen combatants."""
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        page = Driven(new_server_folder(Path(folder)))
        if library:
            with page.session.command(), page.session.action("Library") as change:
                cast.keep_library(change, importing.read_folder(library).pack)
        page.send("Tracker", "add", text="ganger x8, security guard x6")
        times: dict[str, list[float]] = {}
        for turn in range(turns):
            for panel, command, arguments in STEPS:
                started = process_time()
                page.send(panel, command, **arguments)
                times.setdefault(command, []).append(process_time() - started)
            started = process_time()
            search.find(page.session, "sniper range modifiers"[: 3 + turn])
            times.setdefault("lookup key", []).append(process_time() - started)
        page.session.campaign.close()
    return {name: 1000 * median(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adventure", type=Path)
    parser.add_argument("library", type=Path, nargs="?")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    runs = [
        [command_seconds(command, arguments.adventure, "--json") for command in ("import", "extract")]
        for _ in range(arguments.runs)
    ]
    ours, tables = (median(side) for side in zip(*runs, strict=True))
    print(f"gmkit import {ours:.2f} s, gmkit extract {tables:.2f} s: {ours / tables:.2f} times")
    if arguments.library:
        without, loaded = (page_milliseconds(each, 5 * arguments.runs) for each in (None, arguments.library))
        for name, plain in without.items():
            print(f"{name}: {loaded[name]:.1f} ms with the library, {plain:.1f} ms without")


if __name__ == "__main__":
    main()
