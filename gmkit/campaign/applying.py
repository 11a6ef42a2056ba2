"""What changes a combatant: the effects of a run, typed damage, conditions, resources and quick actions."""

from collections.abc import Iterable, Mapping, Sequence

from gmkit.campaign import roster
from gmkit.campaign.npcs import find_template
from gmkit.campaign.store import Change
from gmkit.campaign.tracker import combatant, give_turn
from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    EVERYONE,
    SCENE,
    TARGET,
    Combatant,
    Effect,
    Forget,
    Harm,
    Join,
    Mark,
    Referee,
    Remember,
    Spend,
    Timer,
    Until,
)
from gmkit.rules.fight import Marked, Pending
from gmkit.text import slug

Cast = Mapping[str, Combatant]
"""The combatant in each role. An effect on a role that nobody has is passed over."""


def apply_effects(change: Change, effects: Iterable[Effect], cast: Cast) -> None:
    fight = change.game.fight
    for effect in effects:
        match effect:
            case Harm(who) if who in cast:
                _hurt(change, cast[who], effect)
            case Spend(who) if who in cast:
                _spend(change, cast[who], effect)
            case Forget(who, key, about) if who == EVERYONE and about in ("", *cast):
                for each in fight.combatants:
                    each.marks.pop(f"{key}@{cast[about].id}" if about else key, None)
            case Remember(who) | Forget(who) if (who in cast or who == SCENE) and effect.about in ("", *cast):
                key = f"{effect.key}@{cast[effect.about].id}" if effect.about else effect.key
                _mark(change, cast.get(who, fight), key, effect)
            case Timer(label, rounds, phase, score, calculator, inputs):
                timer_id, round_due = roster.new_id(fight), max(1, fight.round) + rounds
                fight.timers.append(Pending(timer_id, label, round_due, phase, score, calculator, dict(inputs)))
            case Join(name, stats):
                model = find_template(change.state, name) or Combatant(name)
                model.stats.update(stats)
                roster.join(change, model)


def describe(effect: Effect, cast: Cast, referee: Referee) -> str:
    """What Apply will do, in a few words; empty for what the GM need not see."""
    match effect:
        case Harm(who, amount, track) if who in cast and amount:
            label = next((each.label for each in referee.tracks(cast[who]) if each.key == track), track)
            return f"{cast[who].name} {'takes' if amount > 0 else 'heals'} {abs(amount)} {label}"
        case Spend(who, resource, amount) if who in cast and amount and resource != "actions":
            label = next((each.label for each in referee.resources(cast[who]) if each.key == resource), resource)
            return f"{cast[who].name} {'spends' if amount > 0 else 'gains'} {abs(amount)} {label}"
        case Remember(who, label=label) if label and (who in cast or who == SCENE):
            return f"{cast[who].name}: {label}" if who in cast else label
        case Timer(label):
            return label
        case Join(name):
            return f"{name} joins"
    return ""


def _hurt(change: Change, each: Combatant, harm: Harm) -> None:
    if not harm.amount:
        return
    referee = change.rules.referee
    before = referee.status(each).state
    done = referee.hurt(each, harm)
    after = referee.status(each).state
    if done:
        change.log(f"{each.name}: {done}" + (f"; {after}." if after != before and after in ("out", "dead") else "."))


def _spend(change: Change, each: Combatant, spend: Spend) -> None:
    if spend.resource != "ammo":
        change.rules.referee.spend(each, spend)
        return
    for weapon in each.weapons:
        if weapon.capacity and slug(weapon.name) == slug(spend.weapon):
            weapon.fired = min(weapon.capacity, max(0, weapon.fired + spend.amount))
            return


def _mark(change: Change, holder: Marked, key: str, effect: Remember | Forget) -> None:
    if isinstance(effect, Forget):
        holder.marks.pop(key, None)
        return
    value = effect.value
    if effect.add and isinstance(value, int):
        value += holder.number(key)
    old = holder.marks.get(key)
    holder.marks[key] = Mark(value, effect.label, effect.until, effect.times)
    if effect.label and (old is None or old.label != effect.label):
        change.log(f"{holder.name if isinstance(holder, Combatant) else 'Scene'}: {effect.label}.")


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
            _hurt(change, each, Harm(TARGET, max(0, filled) - track.filled, track_key))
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
    if found[0].interrupts:
        give_turn(change, combatant_id)
