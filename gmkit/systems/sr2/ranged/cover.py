"""Cover: what it adds to a shot or a throw."""

from gmkit.rules import Modifier, Tally
from gmkit.systems.sr2.ranged.inputs import BLIND_FIRE


def add_cover(tn: Tally, modifiers: tuple[Modifier, ...], typed: int | None) -> int:
    """Add the target's cover: the figure typed, or else the named one. Blind fire takes the place of either."""
    before = tn.value
    named = [modifier for modifier in modifiers if modifier.row.section == "Cover"]
    blind = [modifier for modifier in named if modifier.row.name == BLIND_FIRE]
    if blind or typed is None:
        tn.add_all(blind or named)
    else:
        tn.add("Cover", typed)
    return tn.value - before
