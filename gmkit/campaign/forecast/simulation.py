"""The fights of one question. Each has its own seed, so any process can play any of them."""

import pickle
from dataclasses import replace
from random import Random

from gmkit.campaign.change import Change
from gmkit.campaign.forecast.battle import Battle, Result
from gmkit.campaign.forecast.choosing import Chooser
from gmkit.campaign.forecast.lineup import line_up
from gmkit.campaign.forecast.question import Question, side_of
from gmkit.campaign.forecast.tally import Tally
from gmkit.dice.sources import new_seed, seeded
from gmkit.rules import Combatant

ENDINGS: dict[Result, str] = {
    "win": "The party wins.",
    "loss": "The opposition wins.",
    "undecided": "The fight is undecided.",
}


class Simulation:
    def __init__(self, question: Question) -> None:
        self.question = question
        with seeded(question.seed):
            self.state = line_up(question)
        self.chooser = Chooser(self.state, question.plan.metres)
        self._start = pickle.dumps((self.state.game.fight, self.state.game.due))
        """Unpickling is the quickest way to a fresh copy."""

    def play(self, number: int) -> tuple[Battle, Result]:
        fight, due = pickle.loads(self._start)
        game = replace(self.state.game, fight=fight, due=due)
        change = Change("", replace(self.state, games={self.state.system: game}))
        with seeded(f"{self.question.seed}/{number}"):
            # The tracker breaks a full tie by who was added first, which must favour neither side.
            Random(new_seed()).shuffle(fight.combatants)
            battle = Battle(change, self.question.plan, self.chooser)
            return battle, battle.play()

    def tally(self, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            battle, result = self.play(number)
            tally.results[result] += 1
            tally.rounds[battle.rounds, result] += 1
            tally.damage.update(battle.damage)
            tally.attacks.update(battle.attacks)
            fates = [(each, fate) for each in battle.fight.combatants for fate in _fates(battle, each)]
            tally.fates.update((each.id, fate) for each, fate in fates)
            tally.any_of.update({(side_of(each), fate) for each, fate in fates})
        return tally

    def log(self, number: int) -> list[str]:
        battle, result = self.play(number)
        return [*battle.change.lines, ENDINGS[result]]


def _fates(battle: Battle, who: Combatant) -> list[str]:
    if battle.referee.status(who).state == "dead":
        return ["down", "dead", "doomed"]
    if battle.tactics.is_dying(who):
        return ["down", "dying", "doomed"]
    if battle.tactics.is_down(who):
        return ["down"]
    return ["fled"] if who.id in battle.fled else []
