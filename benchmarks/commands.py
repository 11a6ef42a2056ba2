"""Whole commands beside `python -c "import ipywidgets"`, and lookup keystrokes with ten times the entries.

python benchmarks/commands.py [--runs 15]
"""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from gmkit import systems
from gmkit.reference import Entry
from gmkit.reference.search import Index

COMMANDS = (
    "roll 3d6+2",
    "calc sr4.ranged --pool 12 --defense 4 --damage 6P --ap -1 --armor 6 --body 4",
    "calc sr2.ranged --dice 8 --tn 5 --damage 8M --mode fa --rounds 10 --body 4 --armor 4 --rules renouf",
    "calc cpr.check --base 12 --dv 15",
    "calc",
    "lookup sniper range --system sr4",
    "lookup sniper range",
)
TYPED = ("sniper range", "percepton modifiers", "buy hits", "critical injury head")


def timed(words: list[str]) -> float:
    started = perf_counter()
    subprocess.run(words, check=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""}, stdout=subprocess.DEVNULL)
    return (perf_counter() - started) * 1000


def reworded(entry: Entry, copy: int) -> Entry:
    """A copy with words of its own, so that the vocabulary grows with the entries."""
    shifted = {97 + letter: 97 + (letter + copy) % 26 for letter in range(26)}
    rows = tuple((row[0].translate(shifted), *row[1:]) for row in entry.rows)
    return entry._replace(
        id=f"{entry.id}-{copy}", rows=rows, notes=tuple(note.translate(shifted) for note in entry.notes)
    )


def keystrokes(entries: list[Entry]) -> list[float]:
    index, times = Index(entries).ready(), []
    for text in (words[:end] for words in TYPED for end in range(1, len(words) + 1)):
        started = perf_counter()
        index.search(text, typing=True)
        times.append((perf_counter() - started) * 1000)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    runs = parser.parse_args().runs
    gmkit = str(Path(sys.executable).with_name("gmkit"))
    programs = {"import ipywidgets": [sys.executable, "-c", "import ipywidgets"]}
    programs |= {words: [gmkit, *shlex.split(words)] for words in COMMANDS}
    samples = [[timed(words) for words in programs.values()] for _ in range(runs + 1)][1:]
    medians = [median(column) for column in zip(*samples, strict=True)]
    for name, ms in zip(programs, medians, strict=True):
        print(f"{ms:6.0f} ms  {ms / medians[0]:4.2f}x  {name[:70]}")
    built_in = systems.entries(None)
    for entries in (built_in, [reworded(entry, copy) for copy in range(10) for entry in built_in]):
        times = keystrokes(entries)
        print(
            f"search of {len(entries)} entries: median {median(times):.1f} ms, slowest {max(times):.1f} ms a keystroke"
        )


if __name__ == "__main__":
    main()
