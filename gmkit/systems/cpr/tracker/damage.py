"""Hit points and armour as the tracker shows and marks them."""

import re

from gmkit.errors import InputError
from gmkit.rules import TARGET, Combatant, Harm, Ruleset, Status, Track
from gmkit.systems.cpr import afflictions, stats
from gmkit.systems.cpr.harm import multiplier
from gmkit.text import plain, signed

_ARMOR = {"body_sp": "Body SP", "head_sp": "Head SP"}
_TYPED = re.compile(r"(heal |-|\+)? ?([0-9]{1,3}) ?(hp|body sp|head sp|sp|body|head|melee)?")


def tracks(rules: Ruleset, combatant: Combatant) -> list[Track]:
    """Only those whose size we hold: a player may keep theirs to their own sheet."""
    most = stats.max_hp(rules, combatant)
    hp = [Track("hp", "HP", most, combatant.damage.get("hp", 0), "points")] if most else []
    return hp + [
        Track(key, label, combatant.stats[key], combatant.damage.get(key, 0), "points", "other")
        for key, label in _ARMOR.items()
        if combatant.stats.get(key)
    ]


def is_out_cold(rules: Ruleset, combatant: Combatant) -> bool:
    return afflictions.saying(afflictions.suffered(rules, combatant), "out cold") is not None


def status(rules: Ruleset, combatant: Combatant) -> Status:
    if combatant.mark(stats.DEAD):
        return Status("dead")
    state = stats.wound_state(rules, combatant)
    penalty = afflictions.penalty(state, ("all actions",)) if state else 0
    modifier = signed(penalty) if penalty else ""
    if is_out_cold(rules, combatant):
        return Status("out", modifier)
    if state and state.name != stats.LIGHTLY:
        return Status("badly hurt", modifier)
    return Status("hurt" if state or combatant.damage.get("hp") else "unhurt", modifier)


def read_harm(rules: Ruleset, text: str, combatant: Combatant) -> list[Harm]:
    found = _TYPED.fullmatch(plain(text).lower())
    heals = bool(found and found[1] in ("heal ", "-"))
    kind = (found[3] if found else None) or "hp"
    if not found or (heals and kind in ("body", "head", "melee")):
        raise InputError(
            f"Cannot read '{text.strip()}'. Type 12 for HP lost, -12 to heal, "
            "12 body, 12 head or 12 melee to take armour off first, or 1 sp to ablate."
        )
    amount = -int(found[2]) if heals else int(found[2])
    if kind == "hp":
        return [Harm(TARGET, amount, "hp")]
    place = "head" if kind.startswith("head") else "body"
    sp = stats.sp_left(combatant, place)
    if sp is None:
        raise InputError(f"{combatant.name}'s {place} SP is not known. Type the HP that they lose.")
    if kind.endswith("sp"):
        return [Harm(TARGET, amount, f"{place}_sp")]
    through = max(0, amount - (stats.half(sp) if kind == "melee" else sp))
    factor = 1
    if place == "head":
        factor = multiplier(rules.table("aimed-shots").row("Head"), afflictions.suffered(rules, combatant))[0]
    return [Harm(TARGET, through * factor, "hp"), Harm(TARGET, min(1, sp, through), f"{place}_sp")]


def hurt(rules: Ruleset, combatant: Combatant, harm: Harm) -> str:
    """HP stop at 0: how far below makes no difference to any rule."""
    size = stats.max_hp(rules, combatant) if harm.track == "hp" else combatant.stats.get(harm.track, 0)
    before = combatant.damage.get(harm.track, 0)
    after = max(0, before + harm.amount if size is None else min(size, before + harm.amount))
    if harm.track != "hp":
        if not size or after == before:
            return ""
        combatant.damage[harm.track] = after
        return f"{_ARMOR.get(harm.track, harm.track)} now {size - after}"
    was = stats.wound_state(rules, combatant)
    combatant.damage["hp"] = after
    state = stats.wound_state(rules, combatant)
    ended = [stats.STABILISED] if harm.amount > 0 or not after else []
    ended += ["asleep"] if harm.amount > 0 else []
    ended += [] if size is None or stats.is_mortal(state) else [stats.DEATH_PENALTY]
    for key in ended:
        combatant.marks.pop(key, None)
    done = f"{harm.amount} HP lost" if harm.amount > 0 else f"{before - after} HP healed"
    left = "" if size is None else f", {size - after} left"
    return done + left + (f", {state.label.lower()}" if state and state != was and state.name != stats.LIGHTLY else "")
