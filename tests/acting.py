"""Plays on a campaign as the page does: each call is one action."""

from gmkit.campaign import bout, roster, tracker
from gmkit.campaign.form import Form
from gmkit.dice import Typed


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
    form = Form(calculator, actor=who(campaign, actor).id, targets=[who(campaign, name).id for name in targets])
    for name, value in inputs.items():
        bout.Filled(campaign.state, form).set(name, value, campaign.action)
    form.typed = {step: Typed(called=count) for step, count in (hits or {}).items()}
    return form
