"""A scripted fight, played through the campaign engine."""

from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import State
from tests.acting import draft_in

SOLO = {"reflexes": 8, "dexterity": 6, "body": 6, "willpower": 6, "luck": 5, "move": 7, "body_sp": 11, "technique": 4}


class Table:
    def __init__(self, names, rules=(), **stats):
        self.change = Change("", State("Test", "cpr"))
        self.change.game.rules = [f"cpr-house.{rule}" for rule in rules]
        roster.add(self.change, names)
        for name, block in stats.items():
            roster.edit(self.change, self[name].id, {"stats": block})

    def __getitem__(self, name):
        return next(each for each in self.fight.combatants if each.name == name)

    @property
    def fight(self):
        return self.change.game.fight

    @property
    def referee(self):
        return self.change.rules.referee

    def start(self, *scores):
        tracker.set_initiative(self.change, dict(zip((each.id for each in self.fight.combatants), scores, strict=True)))
        return self.next()

    def next(self):
        tracker.advance(self.change)
        return (tracker.acting(self.fight) or None) and tracker.acting(self.fight).name

    def form(self, name, actor, *targets, dice=(), **chosen):
        return draft_in(self.change, f"cpr.{name}", actor, targets, dict(dice), **chosen)

    def run(self, *words, **more):
        return Calculation(self.change.state, self.form(*words, **more)).run()

    def apply(self, *words, **more):
        result = rolls.apply(self.change, self.form(*words, **more)).result
        self.change.finish()
        return result

    def act(self, name, action):
        applying.act(self.change, self[name].id, action)

    def harm(self, name, text):
        applying.harm(self.change, [self[name].id], text)

    def afflict(self, name, condition):
        applying.set_condition(self.change, [self[name].id], condition)

    def left(self, name):
        tracks = {track.key: track.size - track.filled for track in self.referee.tracks(self[name])}
        return tracks | {resource.key: resource.left for resource in self.referee.resources(self[name])}

    def labels(self, name):
        return {mark.label for mark in self[name].marks.values() if mark.label}
