"""What the tracker knows of a shot."""

from collections.abc import Collection

from gmkit.reference import Row
from gmkit.rules import Bout, Combatant, Ruleset
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.acting import Reacting
from gmkit.systems.sr2.character import pool_dice, rating, stat, trait
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.fields import WeaponOrClass
from gmkit.systems.sr2.ranged.guns import by_strength, class_of
from gmkit.text import slug, whole_number

FIRED, FIRED_AT, IN_HAND = "fired", "fired-at", "in hand"
SETTINGS = ("mode", "ammo", "choke")
"""The inputs that a weapon keeps from one shot to the next, each as the mark "input:weapon"."""
_GUNNERY = ("MMG", "HMG", "Assault cannon", "Missile launcher")
_WEAPONS = WeaponOrClass("Weapon", "firearms", "projectiles")


def weapon_row(bout: Bout, mode: str = "", *, shot: bool = False) -> Row | None:
    """The weapon chosen, or the one last fired, or the first carried; one that fits `mode` or `shot` goes first."""
    if "weapon" in bout.chosen:
        return _WEAPONS.parse(bout.chosen["weapon"], bout.rules)
    if bout.actor is None:
        return None
    last = bout.actor.mark(IN_HAND)
    listed = {slug(row.label): row for row in reversed(_WEAPONS.rows(bout.rules))}
    names = [*([str(last.value)] if last else []), *(weapon.name for weapon in bout.actor.weapons)]
    rows = [listed[slug(name)] for name in names if slug(name) in listed]

    def fits(row: Row) -> bool:
        if row.table.id != "firearms":
            return not (mode or shot)
        return mode in row.text("Modes").lower() and (not shot or "shot" in " ".join(row.cells[1:]).lower())

    return next(filter(fits, rows), rows[0] if rows else None)


def skill(rules: Ruleset, who: Combatant | None, weapon: Row | None) -> int | None:
    if weapon is None:
        return rating(who, "Firearms")
    ranges = class_of(rules, weapon)
    narrower = (weapon.label, ranges.label, f"{ranges.label}s", f"{ranges.label.split()[-1]}s")
    if weapon.table.id == "projectiles":
        return rating(who, f"{weapon.text('Skill')} Weapons", *narrower)
    if by_strength(ranges):
        return rating(who, "Projectile Weapons" if "bow" in ranges.name.lower() else "Throwing Weapons", *narrower)
    return rating(who, "Gunnery" if ranges.name in _GUNNERY else "Firearms", *narrower)


def arms(bout: Bout, weapon: Row | None) -> dict[str, object]:
    """The weapon, the skill with it, and its state."""
    actor, name = bout.actor, weapon.label if weapon else ""
    carried = next((each for each in (actor.weapons if actor else ()) if slug(each.name) == slug(name)), None)
    figures = carried.figures if carried else {}
    known: dict[str, object] = {key: figures.get(key) for key in ("damage", "compensation", "magnification", *SETTINGS)}
    for key in SETTINGS:
        if actor and (mark := actor.mark(f"{key}:{name}")):
            known[key] = mark.value
    return known | {
        "weapon": name or None,
        "dice": skill(bout.rules, actor, weapon),
        "loaded": carried.capacity - carried.fired if carried and carried.capacity else None,
        "strength": stat(actor, "strength"),
    }


def shooter(bout: Bout, mode: str = "", *, shot: bool = False, several: bool = False) -> dict[str, object]:
    """With `several` targets, each one's movement is in its own row."""
    weapon = weapon_row(bout, mode, shot=shot)
    known = arms(bout, weapon)
    dice = whole_number(str(bout.chosen.get("dice", known["dice"])))
    modifiers = situation(bout, dice, None if several else bout.target)
    sight = bout.rules.table("ranged-modifiers").find(trait(bout.actor, "smartlink") or "")
    if sight and not (weapon and by_strength(class_of(bout.rules, weapon))):
        modifiers[sight.name] = 1
    return known | {
        "pool": pool_dice(bout.actor, "attack", dice),
        "fired": (bout.actor.number(FIRED) or None) if bout.actor else None,
        "reaction": character.reaction(bout.actor),
        "own_body": character.body_dice(bout.actor),
        "modifiers": modifiers,
    }


def situation(bout: Bout, dice: int | None, target: Combatant | None) -> dict[str, int]:
    """The modifiers that follow from the marks on both."""
    actor, found = bout.actor, {}
    if actor:
        if moved := actor.mark("moved"):
            found[f"Attacker {moved.value}"] = 1
        found["Aiming"] = actor.number("aim") if dice is None else min(actor.number("aim"), dice // 2)
        current = {f"{FIRED_AT}@{each.id}" for each in bout.targets}
        found["Earlier target this phase"] = sum(key.startswith(f"{FIRED_AT}@") for key in actor.marks.keys() - current)
    if target:
        found |= _stance(target)
    table = bout.rules.table("ranged-modifiers")
    return {name: times for name, times in found.items() if times and table.find(name)}


def _stance(target: Combatant) -> dict[str, int]:
    moved = target.mark("moved")
    return ({f"Target {moved.value}": 1} if moved else {}) | ({"Target prone": 1} if target.mark("prone") else {})


def against(bout: Bout) -> dict[str, object]:
    return {"willpower": stat(bout.target, "willpower"), "dodge": pool_dice(bout.target, "defense")}


def protection(who: Combatant | None) -> dict[str, object]:
    return {"armor": stat(who, "ballistic"), "impact": stat(who, "impact")}


def dermal(who: Combatant | None) -> bool | None:
    return bool(stat(who, "dermal")) or None


def _kept_rows(rules: Ruleset, who: Combatant, section: str) -> list[Row]:
    kept = who.kept.get("modifiers:ranged-modifiers", {})
    return [
        row for row in rules.table("ranged-modifiers").named_rows() if row.section == section and kept.get(row.name)
    ]


def cover_of(rules: Ruleset, who: Combatant | None) -> int | None:
    """The modifier of the cover that stays with a combatant."""
    if who is None:
        return None
    typed = whole_number(str(who.kept.get("cover", "")))
    named = max((row.read("", cells.figure) for row in _kept_rows(rules, who, "Cover")), default=0)
    return (named if typed is None else typed) or None


def movement_of(rules: Ruleset, who: Combatant) -> int | None:
    """What their moving or lying prone adds to a shot at them."""
    table = rules.table("ranged-modifiers")
    rows = {row.name: row for name in _stance(who) if (row := table.find(name))}
    if kept := _kept_rows(rules, who, "Target"):
        rows = {name: row for name, row in rows.items() if name == "Target prone"} | {row.name: row for row in kept}
    return sum(row.read("", cells.figure) for row in rows.values()) or None


def person(bout: Bout, who: Combatant) -> dict[str, object]:
    """A row for one of several targets, with more keys than any one group has."""
    pair = "|".join(sorted((bout.actor.id, who.id))) if bout.actor else ""
    return (
        protection(who)
        | Reacting.fill(bout._replace(targets=(who,)))
        | {
            "name": who.name,
            "body": character.body_dice(who),
            "dodge": pool_dice(who, "defense"),
            "hardened": stat(who, "hardened") or None,
            "boxes_left": character.boxes_left(bout.rules, who),
            "dermal": dermal(who),
            "willpower": stat(who, "willpower"),
            "cover": cover_of(bout.rules, who),
            "cover_barrier": who.kept.get("cover_barrier"),
            "movement": movement_of(bout.rules, who),
            "range": bout.fight.pairs.get(pair, {}).get("range"),
            "target_vision": trait(who, "vision"),
        }
    )


def people(bout: Bout, names: Collection[str]) -> list[dict[str, object]] | None:
    """A row for each target, with those of its values whose name is in `names`."""
    rows = [person(bout, who) for who in bout.targets]
    return [{key: value for key, value in row.items() if key in names and value is not None} for row in rows] or None
