"""What the tracker knows of a shot."""

from collections.abc import Collection, Mapping

from gmkit.reference import Row
from gmkit.rules import Bout, Combatant, Ruleset
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.character import pool_dice, stat, trait
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.carried import arms, in_hand
from gmkit.systems.sr2.ranged.guns import by_strength, class_of
from gmkit.systems.sr2.visibility import Seeing
from gmkit.text import whole_number

FIRED, FIRED_AT = "fired", "fired-at"
_KEPT = "modifiers:ranged-modifiers"


def attacker(bout: Bout) -> dict[str, object]:
    """The ACTOR's state and eyes, in a combat test."""
    return Acting.fill(bout) | Seeing.fill(bout) | {"penalty": character.penalty(bout.rules, bout.actor)}


def shooter(bout: Bout, mode: str = "", *, shot: bool = False, several: bool = False) -> dict[str, object]:
    """With `several` targets, each one's movement is in its own row."""
    weapon, carried = in_hand(bout, mode, shot=shot)
    known = arms(bout, weapon, carried)
    dice = whole_number(str(bout.chosen.get("dice", known["dice"])))
    modifiers = situation(bout, dice, None if several else bout.target)
    sight = bout.rules.table("ranged-modifiers").find(trait(bout.actor, "smartlink") or "")
    if sight and not (weapon and by_strength(class_of(bout.rules, weapon))):
        modifiers[sight.name] = 1
    state = {
        "pool": pool_dice(bout.actor, "attack", dice),
        "fired": (bout.actor.number(FIRED) or None) if bout.actor else None,
        "reaction": character.reaction(bout.actor),
        "own_body": character.body_dice(bout.actor),
    }
    return attacker(bout) | state | known | {"modifiers": modifiers}


def stuns(bout: Bout, known: Mapping[str, object]) -> bool:
    """Whether the attack so filled does Stun, which decides how many boxes drop a target."""

    def cell(table: str, name: object, column: str) -> str:
        row = bout.rules.table(table).find(str(name or ""))
        return row.text(column) if row else ""

    given = {**known, **bout.chosen}
    listed = cell("firearms", known.get("weapon"), "Damage") or cell("grenades", known.get("grenade"), "Damage")
    return "stun" in f"{given.get('damage') or listed} {cell('ammunition', given.get('ammo'), 'Special')}".lower()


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


def against(bout: Bout, who: Combatant | None, stun: bool) -> dict[str, object]:
    """What a target meets a shot with."""
    return {
        "body": character.body_dice(who),
        "armor": stat(who, "ballistic"),
        "impact": stat(who, "impact"),
        "dermal": bool(stat(who, "dermal")) or None,
        "hardened": stat(who, "hardened") or None,
        "willpower": stat(who, "willpower"),
        "dodge": pool_dice(who, "defense"),
        "boxes_left": character.boxes_left(bout.rules, who, stun),
    }


def forget_movement(rules: Ruleset, who: Combatant) -> None:
    """Drop the movement modifiers that were ticked or unticked for someone, who now moves anew."""
    for row in rules.table("ranged-modifiers").named_rows():
        if row.section in ("Target", "Attacker moving"):
            who.kept.get(_KEPT, {}).pop(row.name, None)


def _kept_rows(rules: Ruleset, who: Combatant, section: str) -> list[Row]:
    kept = who.kept.get(_KEPT, {})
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


def _person(bout: Bout, who: Combatant, stun: bool) -> dict[str, object]:
    """A row for one of several targets, with more keys than any one group has."""
    pair = "|".join(sorted((bout.actor.id, who.id))) if bout.actor else ""
    return against(bout, who, stun) | {
        "name": who.name,
        "target_wounds": character.wound_modifier(bout.rules, who),
        "target_penalty": character.hindrance(bout.rules, who),
        "target_vision": trait(who, "vision"),
        "cover": cover_of(bout.rules, who),
        "cover_barrier": who.kept.get("cover_barrier"),
        "movement": movement_of(bout.rules, who),
        "range": bout.fight.pairs.get(pair, {}).get("range"),
    }


def people(bout: Bout, names: Collection[str], attack: Mapping[str, object]) -> list[dict[str, object]] | None:
    """A row for each target of the `attack` so filled, with those of its values whose name is in `names`."""
    stun = stuns(bout, attack)
    rows = [_person(bout, who, stun) for who in bout.targets]
    return [{key: value for key, value in row.items() if key in names and value is not None} for row in rows] or None
