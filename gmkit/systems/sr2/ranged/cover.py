"""Cover: the target's, and the shooter's own."""

from gmkit.rules import Bout, HouseRule, Inputs, Modifier, Number, Play, Tally, hook
from gmkit.systems.sr2.ranged.fills import cover_of
from gmkit.systems.sr2.ranged.inputs import BLIND_FIRE, SHOTS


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


@hook
def own_cover(play: Play, inputs: Inputs, tn: Tally) -> None:
    """Add what firing from cover costs. In the book it is free."""


class FromCover(Inputs):
    own_cover = Number("Attacker's own cover", high=20, rare=True, help="Its modifier; half is added to the TN")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {"own_cover": cover_of(bout.rules, bout.actor)}


def fire_from_cover(rule: HouseRule, rank: int = 0) -> None:
    """Make firing from cover cost half of it under this rule. It counts once, however many such rules are on."""
    rule.inputs = {**rule.inputs, **dict.fromkeys((*SHOTS, "sr2.grenade"), FromCover)}

    @rule.replaces(own_cover, rank)
    def half(play: Play, inputs: Inputs, tn: Tally) -> None:
        cover = inputs.as_(FromCover).own_cover
        tn.add(f"Firing from cover {cover}, halved", cover // 2, play=play)
