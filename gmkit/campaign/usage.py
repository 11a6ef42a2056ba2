"""What the GM uses: how often each entry was looked up, or read by a roll that was applied.

The counts are settings of the campaign, so Undo leaves them alone.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from gmkit.rules import Run

ReadSetting = Callable[[str, Any], Any]
"""Takes a key, and what to give if it is not set."""

_LOOKUP_WEIGHT = 3
"""What had to be looked up is missed more on a screen than what a calculator read by itself."""


def lookups_key(system: str) -> str:
    return f"lookups.{system}"


def table_uses_key(system: str) -> str:
    return f"table-uses.{system}"


def with_tables_of(counts: dict[str, int], run: Run) -> dict[str, int]:
    """Each table that the working names counts once."""
    tables = dict.fromkeys(line.table for line in run.working if line.table)
    return counts | {table: counts.get(table, 0) + 1 for table in tables}


def most_used(setting: ReadSetting, system: str) -> tuple[str, ...]:
    """The ids of the entries, most used first."""
    counts = Counter[str](setting(table_uses_key(system), {}))
    counts.update({key: times * _LOOKUP_WEIGHT for key, times in setting(lookups_key(system), {}).items()})
    return tuple(key for key, _ in counts.most_common())
