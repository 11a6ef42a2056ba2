"""A calculation with typed dice, and a GM at the tracker for scripted fights."""

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import State
from gmkit.dice import TableDice, Typed
from tests.acting import draft_in


def typed(thrown):
    """Each step's faces (a list), its count (a number) or a Typed."""
    return {
        step: given
        if isinstance(given, Typed)
        else Typed(called=given)
        if isinstance(given, int)
        else Typed(tuple(given))
        for step, given in (thrown or {}).items()
    }


def calc(name, thrown=None, rules=(), /, overrule=False, **inputs):
    ruleset = systems.ruleset("sr2", rules)
    return ruleset.calculator(name).run_whole(ruleset, inputs, TableDice(1, typed(thrown)), overrule=overrule)


def keep_karma(run):
    """Takes back a re-roll of the first step, if that had a success without it."""
    first = run.steps[0]
    if any(step.name == f"{first.name}-reroll" for step in run.steps) and first.reading[0] in "123456789":
        return {"reroll": 0}
    return {}


class GM:
    def __init__(self, combatants, rules=()):
        self.state = State("Test", "sr2")
        self.state.game.rules = list(rules)
        self.change = Change("Test", self.state)
        roster.add(self.change, combatants)

    @property
    def fight(self):
        return self.state.game.fight

    @property
    def referee(self):
        return self.change.rules.referee

    def __getitem__(self, name):
        return next(each for each in self.fight.combatants if each.name == name)

    def start(self, scores):
        """The next turn, with these initiative scores."""
        tracker.advance(self.change)
        self.fight.current, self.fight.taken = None, []
        for name, score in scores.items():
            self[name].initiative = score
        tracker.advance(self.change)

    @property
    def now(self):
        timer = tracker.timer_now(self.fight)
        return timer.label if timer else tracker.acting(self.fight).name, self.fight.current.phase

    def next(self):
        tracker.advance(self.change)
        return self.now

    def rest_of_turn(self):
        order = [self.now]
        while tracker.upcoming(self.fight, self.referee) or self.fight.interrupted:
            order.append(self.next())
        return order

    def act(self, name, action):
        applying.act(self.change, self[name].id, action)

    def harm(self, name, text):
        applying.harm(self.change, [self[name].id], text)

    def left(self, name, resource):
        return next(each.left for each in self.referee.resources(self[name]) if each.key == resource)

    def form(self, calculator, actor="", targets=(), thrown=None, /, **inputs):
        """The roll as the page would hold it. Steps that are not in `thrown` are rolled."""
        return Calculation(self.state, draft_in(self.change, calculator, actor, targets, thrown, **inputs))

    def peek(self, calculator, actor="", targets=(), thrown=None, /, **inputs):
        """A run that is only looked at, whether or not the actor has an action left."""
        return self.form(calculator, actor, targets, thrown, overrule=True, **inputs).run()

    def apply(self, *args, **inputs):
        run = rolls.apply(self.change, self.form(*args, **inputs).draft)
        self.change.finish()
        return run
