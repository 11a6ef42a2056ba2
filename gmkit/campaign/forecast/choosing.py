"""Each combatant's best plain attack on each foe, by the exact odds of the calculators."""

from dataclasses import replace
from typing import NamedTuple

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight.effects import apply_effects
from gmkit.campaign.fight.expiry import outlast
from gmkit.campaign.forecast.question import MELEE_METRES, USUAL_METRES
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.dice.sources import seeded
from gmkit.errors import GmkitError
from gmkit.rules import ACTOR, Combatant, Fight, Remember, Resolver, Ruleset, Slot, Spend
from gmkit.rules.fight import Kept
from gmkit.rules.tactics import Attack, Routine

RANGE = "range"
"""The input in which every game takes the metres between two combatants."""
_HARMLESS = 1e-6
"""Mean damage below which an attack is not worth making."""


class Option(NamedTuple):
    """A routine, cut down to the attacks that its calculator allows."""

    routine: Routine
    damage: float
    """On average, in one turn."""
    rounds: int
    """The ammunition that its first attack takes."""

    @property
    def label(self) -> str:
        first, *rest = (attack.label for attack in self.routine.attacks)
        ways = [first, *(f"then {label}" for label in rest if label != first)]
        twice = "twice" if rest == [first] else ""
        return ", ".join(filter(None, (self.routine.weapon, " ".join([*ways, twice]).strip())))


class Options(NamedTuple):
    ranked: list[Option]
    """Those that can do damage, best first."""
    refused: dict[str, str]
    """For each weapon or spell that the calculators would not take at all, their reason."""


class Chooser:
    """Weighs attacks in the fight as it was given, once for each kind of attacker and kind of target.

    Its answers do not depend on the order in which they are asked for, so every process gives the same.
    """

    def __init__(self, state: State, metres: float | None) -> None:
        self.state, self.rules, self._metres = state, state.ruleset(), metres
        self._first_alike: dict[str, Combatant] = {}
        """By id: the first combatant whose figures are the same."""
        by_figures: dict[str, Combatant] = {}
        for each in state.game.fight.combatants:
            self._first_alike[each.id] = by_figures.setdefault(_figures(each), each)
        self._has_ranges = any("@" in key for each in state.game.fight.combatants for key in each.inputs)
        self._weighed: dict[tuple[str, str, float], Options] = {}
        self._typed: dict[tuple[object, ...], dict[str, Kept]] = {}
        self._range = self.rules.calculator(self.rules.tactics.covered).fields(self.rules)[RANGE]

    def metres(self, fight: Fight, actor: Combatant, target: Combatant) -> float:
        if self._metres is not None:
            return self._metres
        if self._has_ranges:
            resolver = Resolver(self.rules.referee, fight, actor, [target])
            if resolver.is_typed(self._range):
                return float(resolver.value(self._range))
        return USUAL_METRES

    def options(self, fight: Fight, actor: Combatant, target: Combatant) -> Options:
        metres = self.metres(fight, actor, target)
        attacker, victim = self._first_alike.get(actor.id), self._first_alike.get(target.id)
        if attacker is None or victim is None:  # they have joined since, as backup does
            return self._weigh_all(attacker or actor, victim or target, metres)
        key = (attacker.id, victim.id, metres)
        if key not in self._weighed:
            self._weighed[key] = self._weigh_all(attacker, victim, metres)
        return self._weighed[key]

    def draft(self, state: State, attack: Attack, actor: Combatant, target: Combatant) -> RollDraft:
        """The attack as the GM would have typed it, with new dice."""
        key = (actor.id, attack.calculator, *attack.inputs.items())
        if key not in self._typed:
            with seeded(0):  # so that the fight's own dice do not depend on what is remembered here
                self._typed[key] = entering.prepared(state, attack.calculator, actor.id, (), attack.inputs).entered
        fight = state.game.fight
        pair = Resolver(self.rules.referee, fight, actor, [target]).place(self._range).address
        entered = self._typed[key] | {pair: Kept(self.metres(fight, actor, target))}
        return RollDraft(attack.calculator, actor.id, [target.id], entered, prepared=True, rolled=None)

    def _weigh_all(self, actor: Combatant, target: Combatant, metres: float) -> Options:
        weighed: list[Option] = []
        refused: dict[str, str] = {}
        for routine in self.rules.tactics.routines(actor):
            if routine.in_melee and metres > MELEE_METRES:
                continue
            try:
                weighed.append(_weigh(self._fresh_turn(actor, target), routine, metres))
            except GmkitError as error:
                refused.setdefault(routine.weapon, str(error))
        for option in weighed:
            refused.pop(option.routine.weapon, None)
        useful = [option for option in weighed if option.damage > _HARMLESS]
        return Options(sorted(useful, key=lambda option: -option.damage), refused)

    def _fresh_turn(self, actor: Combatant, target: Combatant) -> Change:
        """Copies of the two alone in the scene, as the actor's turn begins, with full pools and magazines."""
        scene = self.state.game.fight
        fight = records.copy_of(Fight([actor, target], round=1, marks=scene.marks, inputs=scene.inputs))
        fight.current = Slot(actor.id, "1", ())
        game = replace(self.state.game, fight=fight, due=[])
        change = Change("", replace(self.state, games={self.state.system: game}))
        for each in fight.combatants:
            outlast(change, each, "round")
            each.spent.clear()
            each.marks = {key: mark for key, mark in each.marks.items() if not _calls_for_chore(self.rules, key, each)}
            for weapon in each.weapons:
                weapon.fired = 0
        return change


def _weigh(change: Change, routine: Routine, metres: float) -> Option:
    """Each attack is weighed after the costs of those before it, such as recoil. Raises if the first is refused."""
    actor, target = change.game.fight.combatants
    allowed: list[Attack] = []
    damage, rounds = 0.0, 0
    for attack in routine.attacks:
        inputs = {**attack.inputs, **change.rules.tactics.without_cover, RANGE: metres}
        with seeded(0):
            draft = entering.prepared(change.state, attack.calculator, actor.id, [target.id], inputs)
        draft.roll()
        calculation = Calculation(change.state, draft)
        try:
            run = calculation.run()
        except GmkitError:
            if not allowed:
                raise
            break
        damage += sum(amount * chance for amount, chance in calculation.odds(run).chart)
        costs = [each for each in run.effects if isinstance(each, Spend | Remember) and each.who == ACTOR]
        if not allowed:
            rounds = sum(each.amount for each in costs if isinstance(each, Spend) and each.resource == "ammo")
        apply_effects(change, costs, calculation.cast)
        allowed.append(attack)
    return Option(routine._replace(attacks=tuple(allowed)), damage, rounds)


def _calls_for_chore(rules: Ruleset, key: str, who: Combatant) -> bool:
    """A jam will be cleared, so it is no reason to pass a gun over."""
    return bool(rules.tactics.chore(replace(who, marks={key: who.marks[key]})))


def _figures(who: Combatant) -> str:
    return records.dump(replace(who, name="", id="", initiative=None))
