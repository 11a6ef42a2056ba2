"""Questions for the forecast, from the add box's text or from stat blocks."""

from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster
from gmkit.campaign.forecast.question import Plan, Question
from gmkit.campaign.forecast.simulation import Simulation
from gmkit.campaign.state import State


def question(system, party, opposition, /, *, rules=(), seed=1, **plan):
    change = Change("", State("", system))
    change.game.rules = list(rules)
    for side, is_ally in ((party, True), (opposition, False)):
        for each in roster.add(change, side) if isinstance(side, str) else roster.join(change, side):
            each.ally = is_ally and not each.player
    return Question(change.state, Plan(**plan), seed=seed)


def tally(fights, *arguments, **options):
    return Simulation(question(*arguments, **options)).tally(range(fights))


def log(*arguments, **options):
    return Simulation(question(*arguments, **options)).log(0)
