"""A hack, played through the campaign engine."""

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.campaign.fight import network_actions, roster, tracker
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import State
from gmkit.dice import TableDice
from tests.acting import as_typed, draft_in, type_dice


def calc(name, dice=(), **inputs):
    """As the command line runs it."""
    rules = systems.ruleset(name.partition(".")[0])
    typed = {step: as_typed(given) for step, given in dict(dice).items()}
    return rules.calculator(name).run_whole(rules, inputs, TableDice(1, typed))


class Hack:
    def __init__(self, system, people, lines):
        self.system, self.change = system, Change("", State("Test", system))
        roster.add(self.change, people)
        network_actions.set_map(self.change, "Site", lines)

    def __getitem__(self, name):
        return next(each for each in self.fight.combatants if each.name == name)

    @property
    def fight(self):
        return self.change.game.fight

    @property
    def names(self):
        return [each.name for each in self.fight.combatants]

    def node(self, number):
        return self.fight.network.node(number)

    def place(self, name):
        return self.fight.network.places.get(self[name].id)

    def start(self, *scores):
        tracker.set_initiative(self.change, dict(zip((each.id for each in self.fight.combatants), scores, strict=True)))
        return self.next()

    def next(self):
        tracker.advance(self.change)
        acting = tracker.acting(self.fight)
        return acting and acting.name

    def move(self, name, number):
        network_actions.move(self.change, self[name].id, number)

    def draft(self, name, actor, *targets, dice=(), **inputs):
        return draft_in(self.change, f"{self.system}.{name}", actor, targets, dict(dice), **inputs)

    def values(self, *words, **more):
        return Calculation(self.change.state, self.draft(*words, **more)).values

    def apply(self, *words, **more):
        return rolls.apply(self.change, self.draft(*words, **more)).result

    def settle_due(self, **dice):
        draft = entering.for_due(self.change.state, self.change.game.due[0])
        draft.rolled = None
        type_dice(self.change.state, draft, dice)
        return rolls.apply(self.change, draft).result

    def left(self, name):
        referee = self.change.rules.referee
        tracks = {track.key: track.size - track.filled for track in referee.tracks(self[name])}
        return tracks | {resource.key: resource.left for resource in referee.resources(self[name])}

    def labels(self, name):
        return {mark.label for mark in self[name].marks.values() if mark.label}
