"""Which exact odds a printable table is to hold."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class OddsTable(NamedTuple):
    id: str
    title: str
    calculator: str
    down: str
    """The input that changes from row to row."""
    down_values: Sequence[object]
    across: str
    across_values: Sequence[object]
    figure: str = ""
    """The label of one of the calculator's summary figures; by default its first."""
    inputs: Mapping[str, object] | None = None
    subject: str = ""
