"""The ranged modifiers: their groups, whom each stays with, and those that the tracker knows."""

from gmkit.rules import ACTOR, TARGET, WEAPON, Combatant, Inputs, Modifier, Modifiers, Number, Situation, Tally
from gmkit.rules.roles import Lasts
from gmkit.rules.sources import Source

TARGET_MOVES = ("Target stationary", "Target walking", "Target running")
ATTACKER_MOVES = ("Attacker walking", "Walking on bad ground", "Attacker running", "Running on bad ground")
COVERS = ("Light cover", "Partial cover", "Heavy cover")
BLIND_FIRE, PRONE = "Blind fire", "Target prone"
SMARTLINKS = ("Smartlink", "Smartlink II")
SIGHTS = (*SMARTLINKS, "Smart goggles", "Laser sight")
CALLS = ("Called shot", "Part of a vehicle")
FIRED, FIRED_AT = "fired", "fired-at"
"""Marks on the shooter until their action ends: the rounds fired, and about each target, that they were shot at."""

_HOMES: dict[str, tuple[str, Lasts]] = {
    **dict.fromkeys(TARGET_MOVES, (TARGET, "action")),
    PRONE: (TARGET, "roll"),
    **dict.fromkeys(ATTACKER_MOVES, (ACTOR, "action")),
    **dict.fromkeys(SIGHTS, (ACTOR, "never")),
    "Laser sight": (WEAPON, "never"),
    "Gun in each hand": (ACTOR, "fight"),
}


def modifiers_field(
    source: Source | None = None, skip: tuple[str, ...] = (), covered: str = TARGET, one_target: bool = True
) -> Modifiers:
    """`covered` is the role whose cover it holds. Without `one_target`, nothing in it stays with a target."""
    cover: tuple[str, Lasts] = (covered, "fight")
    homes = _HOMES | dict.fromkeys(COVERS, cover)
    if not one_target:
        homes = {name: home for name, home in homes.items() if home[0] != TARGET}
    return Modifiers(
        "Modifiers",
        "ranged-modifiers",
        of=ACTOR,
        source=source or (lambda situation, who: None),
        homes=homes,
        skip=skip,
        usual=("Target stationary", "Target running", *COVERS, "Attacker walking", "Aiming", "Smartlink"),
        exclusive=(TARGET_MOVES, ATTACKER_MOVES, COVERS, SIGHTS, CALLS),
    )


def attackers_modifiers(situation: Situation, who: Combatant, skill: int | None) -> dict[str, int]:
    """Those that follow from the attacker's marks. Aiming counts up to half the skill (SR2 p. 87-95)."""
    found = {"Aiming": who.number("aim") if skill is None else min(who.number("aim"), skill // 2)}
    if moved := who.mark("moved"):
        found[f"Attacker {moved.value}"] = 1
    earlier = {key for key in who.marks if key.startswith(f"{FIRED_AT}@")}
    found["Earlier target this phase"] = len(earlier - {f"{FIRED_AT}@{each.id}" for each in situation.targets})
    return {name: times for name, times in found.items() if times}


def targets_modifiers(target: Combatant | None) -> dict[str, int]:
    found = {}
    if target and (moved := target.mark("moved")):
        found[f"Target {moved.value}"] = 1
    if target and target.mark("prone"):
        found[PRONE] = 1
    return found


class _AtTarget(Inputs):
    """The modifiers of a shot at the target, for calculators that have no such list."""

    modifiers = modifiers_field(lambda situation, who: targets_modifiers(who)).but(of=TARGET)


class _AtActor(Inputs):
    modifiers = modifiers_field(covered=ACTOR)


def _sum_of(modifiers: tuple[Modifier, ...], names: tuple[str, ...]) -> int | None:
    return sum(modifier.value for modifier in modifiers if modifier.row.name in names) or None


def targets_movement(situation: Situation, who: Combatant) -> int | None:
    return _sum_of(situation.borrowed(_AtTarget.modifiers), (*TARGET_MOVES, PRONE))


def cover_field(label: str = "Cover", of: str = TARGET) -> Number:
    """Someone's cover as a figure: that of the named cover which they are in, until the GM types another."""
    named = _AtTarget.modifiers if of == TARGET else _AtActor.modifiers
    return Number(
        label,
        of=of,
        source=lambda situation, who: _sum_of(situation.borrowed(named), COVERS),
        lasts="fight",
        kept_as="cover",
        high=20,
        help="Its modifier",
    )


def add_cover(tn: Tally, modifiers: tuple[Modifier, ...], typed: int | None) -> int:
    """Add the target's cover: the figure typed, or else the named one. Blind fire takes the place of either."""
    before = tn.value
    named = [modifier for modifier in modifiers if modifier.row.section == "Cover"]
    blind = [modifier for modifier in named if modifier.row.name == BLIND_FIRE]
    if blind or typed is None or typed == _sum_of(modifiers, COVERS):
        tn.add_all(blind or named)
    else:
        tn.add("Cover", typed)
    return tn.value - before
