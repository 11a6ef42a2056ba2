"""What the GM does to a combatant without a calculator: typed damage, conditions, resources and quick actions."""

from collections.abc import Sequence

from gmkit.campaign.change import Change
from gmkit.campaign.fight.effects import apply_effects
from gmkit.campaign.fight.tracker import combatant, give_turn, reconsider_first
from gmkit.errors import InputError
from gmkit.rules import ACTOR, SCENE, TARGET, Combatant, Harm, Remember, Spend, Until
from gmkit.text import slug


def harm(change: Change, ids: Sequence[str], text: str) -> None:
    """Typed damage or healing, for one or several: "6P", "S stun", "-12"."""
    if not ids:
        raise InputError("Pick who takes it first.")
    for each in [combatant(change.game.fight, combatant_id) for combatant_id in ids]:
        apply_effects(change, change.rules.referee.read_harm(text, each), {TARGET: each})


def set_track(change: Change, combatant_id: str, track_key: str, filled: int) -> None:
    """A click on a condition monitor: that many boxes are filled."""
    each = combatant(change.game.fight, combatant_id)
    for track in change.rules.referee.tracks(each):
        if track.key == track_key:
            apply_effects(change, [Harm(TARGET, max(0, filled) - track.filled, track_key)], {TARGET: each})
            return
    raise InputError(f"{each.name} has no track '{track_key}'.")


def set_resource(change: Change, combatant_id: str, key: str, left: int) -> None:
    each = combatant(change.game.fight, combatant_id)
    for resource in change.rules.referee.resources(each):
        if resource.key == key:
            change.rules.referee.spend(each, Spend(ACTOR, key, resource.left - max(0, left)))
            return
    raise InputError(f"{each.name} has no '{key}'.")


def set_rounds(change: Change, combatant_id: str, place: int, left: int) -> None:
    """How many rounds are left in the combatant's weapon at that place."""
    each = combatant(change.game.fight, combatant_id)
    if not 0 <= place < len(each.weapons):
        raise InputError(f"{each.name} no longer has that weapon.")
    weapon = each.weapons[place]
    if not 0 <= left <= weapon.capacity:
        raise InputError(f"{weapon.name} holds 0 to {weapon.capacity} rounds, not {left}.")
    weapon.fired = weapon.capacity - left


def set_condition(change: Change, ids: Sequence[str], name: str, until: Until | None = None, times: int = 1) -> None:
    """One of the referee's conditions, or any other that the GM names. With no ids it is the scene's."""
    name = " ".join(name.split())
    if not name or times < 1:
        raise InputError("A condition needs a name, and must last at least once.")
    known = [each for each in change.rules.referee.conditions() if slug(name) in (slug(each.label), slug(each.key))]
    condition = known[0] if known else Remember(TARGET, f"note.{name.lower().replace('@', ' ')}", label=name)
    if until:
        condition = condition._replace(until=until, times=times)
    for combatant_id in ids:
        apply_effects(change, [condition], {TARGET: combatant(change.game.fight, combatant_id)})
    if not ids:
        apply_effects(change, [condition._replace(who=SCENE)], {})


def clear_mark(change: Change, combatant_id: str, key: str) -> None:
    """With no id, one of the scene's."""
    holder = combatant(change.game.fight, combatant_id) if combatant_id else change.game.fight
    mark = holder.marks.pop(key, None)
    if mark and mark.label:
        change.log(f"{holder.name if isinstance(holder, Combatant) else 'Scene'}: {mark.label} ends.")


def act(change: Change, combatant_id: str, name: str) -> None:
    """One of the referee's quick actions, by its name or its key."""
    fight = change.game.fight
    each = combatant(fight, combatant_id)
    actions = change.rules.referee.actions(fight, each)
    found = [action for action in actions if name.lower() in (action.name.lower(), action.key.lower())]
    if not found:
        raise InputError(f"{each.name} cannot do that now.")
    change.log(f"{each.name}: {found[0].label}.")
    apply_effects(change, found[0].do(fight, each), {ACTOR: each})
    if found[0].with_initiative:
        reconsider_first(change)
    if found[0].interrupts:
        give_turn(change, combatant_id)
