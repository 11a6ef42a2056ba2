"""The melee weapon table, and what a combatant in the tracker fights with."""

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Combatant, Play, Ruleset, Weapon, hook
from gmkit.systems.sr2.character import concentrations, rating, reaction, stat
from gmkit.systems.sr2.melee.sides import Corner
from gmkit.text import pick, slug

WEAPONS = "melee-weapons"
ARMED, UNARMED = "Armed Combat", "Unarmed Combat"


def weapon_tags(row: Row) -> frozenset[str]:
    """Its notes. The rules read "unarmed", "blade", "cyber", "shock" and "half-impact"."""
    return frozenset(slug(note) for note in row.text("Notes").split(","))


def find_weapon(rules: Ruleset, typed: object) -> Row | None:
    table = rules.table(WEAPONS)
    try:
        return table.row(pick(str(typed), (row.label for row in table.named_rows()), "Weapon"))
    except InputError:
        return None


@hook
def at_hand(play: Play, who: Combatant) -> list[Weapon]:
    """Return the weapons that someone can use now. The book leaves none to one who is disarmed.

    The tracker picks their weapon from these. It must change nothing.
    """
    return [] if who.mark("disarmed") else who.weapons


def wielded(corner: Corner) -> Weapon | None:
    """The weapon that the GM chose, else the first carried, unless bare hands are the better skill."""
    me, rules = corner.me, corner.bout.rules
    if me is None:
        return None
    carried = at_hand(corner.play, me)
    if corner.chosen("weapon"):
        row = find_weapon(rules, corner.chosen("weapon"))
        return (
            next((weapon for weapon in carried if slug(weapon.name) == slug(row.label)), Weapon(row.label))
            if row
            else None
        )
    bare = max([rating(me, UNARMED) or 0, *concentrations(me, UNARMED).values()])
    for weapon in carried:
        row = rules.table(WEAPONS).find(weapon.name)
        if row is None and me.kind == "spirit" and "damage" in weapon.figures:
            return weapon
        if row and (_skill(me, row)[0] or 0) >= bare - 1:
            return weapon
    return None


def armament(corner: Corner, weapon: Weapon | None) -> dict[str, object]:
    """The inputs that follow from fighting with this weapon, or with none."""
    row = corner.bout.rules.table(WEAPONS).find(weapon.name) if weapon else None
    dice, defaulting = _skill(corner.me, row)
    if corner.chosen("dice"):
        defaulting = None
    own_damage = weapon.figures.get("damage") if weapon else None
    return {"weapon": row.label if row else None, "damage": own_damage, "dice": dice, "defaulting": defaulting}


def _skill(who: Combatant | None, weapon: Row | None) -> tuple[int | None, str | None]:
    """The rating to roll, and what it defaults to."""
    armed = weapon is not None and "unarmed" not in weapon_tags(weapon)
    own = rating(who, ARMED, weapon.label) if weapon and armed else rating(who, UNARMED)
    if who is None or own or who.player:
        return own, None
    if who.kind == "spirit":
        return reaction(who), None
    other = rating(who, UNARMED if armed else ARMED)
    if other:
        return other, "skill"
    return stat(who, "strength"), "strength" if stat(who, "strength") else None
