"""Plays on a campaign as the page does: each call is one action."""

from dataclasses import replace

from gmkit.campaign.fight import roster, tracker
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.dice import Typed
from gmkit.errors import GmkitError


def do(campaign, function, *arguments, **options):
    with campaign.action(function.__name__) as change:
        return function(change, *arguments, **options)


def who(campaign, name):
    return next(each for each in campaign.state.game.fight.combatants if each.name == name)


def names(campaign):
    return [each.name for each in campaign.state.game.fight.combatants]


def turn_of(campaign):
    return tracker.acting(campaign.state.game.fight).name


def begin(campaign, added, **scores):
    """Add combatants, give them these initiative scores (Ganger_1=9), and start the fight."""
    do(campaign, roster.add, added)
    do(
        campaign,
        tracker.set_initiative,
        {who(campaign, name.replace("_", " ")).id: score for name, score in scores.items()},
    )
    do(campaign, tracker.advance)


def form_for(campaign, calculator, actor, *targets, hits=None, **inputs):
    people = [who(campaign, name).id for name in targets]
    draft = RollDraft(calculator, who(campaign, actor).id if actor else "", people)
    return fill_in(campaign, campaign.action, draft, hits, **inputs)


def draft_in(change, calculator, actor="", targets=(), dice=None, /, **inputs):
    """A roll inside one long `Change`, among combatants given by name. Steps that are not in `dice` are rolled."""
    ids = {each.name: each.id for each in change.game.fight.combatants}
    draft = RollDraft(calculator, actor and ids[actor], [ids[name] for name in targets], seed=1, rolled=None)
    return fill_in(change, entering.within(change), draft, dice, **inputs)


def fill_in(holder, begin, draft, dice=None, /, **inputs):
    """Type inputs and dice as the GM does. `holder` is a campaign or a change.

    The weapon is chosen first, and the other inputs are typed in the order given. A target's row is found by its
    "name". Dice go by the step's name: a list of faces, a count, or a `Typed`.
    """
    draft.overrule = inputs.pop("overrule", draft.overrule)
    fields = Calculation(holder.state, draft).fields
    for name in sorted(inputs, key=lambda name: not (name in fields and fields[name].names)):
        calculation, value = Calculation(holder.state, draft), inputs[name]
        if calculation.group and name == calculation.group.name:
            value = _rows(calculation, value)
        entering.enter(calculation, name, value, begin)
    type_dice(holder.state, draft, dice or {})
    return draft


def type_dice(state, draft, dice):
    """Each step in turn, since a later one may come up only with the dice of an earlier one."""
    wanted = {name: as_typed(given) for name, given in dice.items()}
    while wanted:
        try:
            steps = Calculation(state, replace(draft, overrule=True, rolled=None)).run().steps
        except GmkitError:
            return
        step = next((step for step in steps if step.name in wanted), None)
        if step is None:
            return
        draft.typed[step.key] = wanted.pop(step.name)


def as_typed(given):
    if isinstance(given, Typed):
        return given
    return Typed(called=given) if isinstance(given, int) else Typed(tuple(given))


def _rows(calculation, rows):
    by_name = {row.get("name"): row for row in calculation.group.members(rows)}
    picked = [{**by_name.pop(each.name, {}), "id": each.id} for each in calculation.targets]
    return [*picked, *by_name.values()]
