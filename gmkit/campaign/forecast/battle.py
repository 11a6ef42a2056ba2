"""One fight, played to its end on a `Change` with the same functions that the tracker's buttons call."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Literal

from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, tracker
from gmkit.campaign.forecast.choosing import Chooser, Option
from gmkit.campaign.forecast.lineup import with_bodies
from gmkit.campaign.forecast.question import MOST_ROUNDS, SIDES, Plan, Side, other, side_of
from gmkit.campaign.forecast.turns import TurnOrder
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.dice.sources import new_seed
from gmkit.errors import GmkitError, RuleError
from gmkit.rules import ACTOR, TARGET, Combatant, Harm, Run
from gmkit.rules.tactics import Attack

Result = Literal["win", "loss", "undecided"]
"""For the party."""
RELOAD = "reload"


class Battle:
    """Players take no part: they neither act nor are attacked. Make it within `seeded`, and it can be repeated."""

    def __init__(self, change: Change, plan: Plan, chooser: Chooser) -> None:
        self.change, self.plan, self.chooser = change, plan, chooser
        self.fight, self.referee, self.tactics = change.game.fight, change.rules.referee, change.rules.tactics
        self.order = TurnOrder()
        self.random = Random(new_seed())
        self.first_round = max(1, self.fight.round)
        self.standing: dict[Side, list[Combatant]] = {side: [] for side in SIDES}
        """The most hurt first, which is the order in which focused fire takes them."""
        self.strength: Counter[Side] = Counter()
        self.fled: set[str] = set()
        self.damage: Counter[str] = Counter()
        """Done by each, by id."""
        self.attacks: Counter[str] = Counter()
        self._enlisted = 0
        self._flat_footed: Side | None = None
        self._enlist()

    @property
    def rounds(self) -> int:
        return max(1, self.fight.round) - self.first_round + 1

    def play(self) -> Result:
        if not self.fight.round and self.plan.ambush and all(self.standing.values()):
            self._spring_ambush(self.plan.ambush)
        while all(self.standing.values()):
            self._settle_dues()
            actor = tracker.acting(self.fight)
            if actor and self._can_act(actor):
                self._take_turn(actor)
            if not all(self.standing.values()):
                break
            if self.fight.round and not self.order.next_slot(self.fight, self.referee) and self._is_stalemate():
                return "undecided"
            tracker.advance(self.change, self.order.next_slot)
            if actor:
                self._look_at(actor)  # the end of their turn may have burned them
        if self.standing["party"]:
            return "win"
        return "loss" if self.standing["opposition"] else "undecided"

    def choice(self, actor: Combatant) -> tuple[Combatant, list[Option]] | None:
        """Whom they attack, and with what, best first. None if they can hurt nobody."""
        for target in self._targets(side_of(actor)):
            ranked = self.chooser.options(self.fight, actor, target).ranked
            if ranked and not self.referee.bar(self.fight, actor, target):
                return target, ranked
        return None

    def chore(self, actor: Combatant, option: Option) -> str:
        """The quick action that must come before that attack."""
        weapon = actor.weapon(option.routine.weapon)
        if weapon and weapon.capacity and weapon.capacity - weapon.fired < option.rounds:
            return RELOAD
        return self.tactics.chore(actor)

    def _targets(self, side: Side) -> Iterator[Combatant]:
        foes = self.standing[other(side)]
        first = 0
        if foes and self.plan.orders(side).fire == "spread":
            first = self.random.randrange(len(foes))
        return (foes[(first + step) % len(foes)] for step in range(len(foes)))

    def _can_act(self, actor: Combatant) -> bool:
        side = side_of(actor)
        if side == self._flat_footed and self.rounds == 1:
            return False
        return self._is_standing(actor)

    def _take_turn(self, actor: Combatant) -> None:
        chosen = self.choice(actor)
        if chosen is None:
            return
        target, ranked = chosen
        for option in ranked:
            if (chore := self.chore(actor, option)) and not actor.spent.get("actions"):
                with suppress(GmkitError):
                    applying.act(self.change, actor.id, chore)
            if not self._has_actions(actor) or self._carry_out(actor, target, option):
                return

    def _has_actions(self, actor: Combatant) -> bool:
        if not actor.spent.get("actions"):
            return True
        return any(each.key == "actions" and each.left for each in self.referee.resources(actor))

    def _carry_out(self, actor: Combatant, target: Combatant, option: Option) -> bool:
        """False if not even its first attack is allowed. A second attack goes on to another foe if the first falls."""
        for number, attack in enumerate(option.routine.attacks):
            if number and not self._is_standing(target):
                chosen = self.choice(actor)
                if chosen is None:
                    break
                target = chosen[0]
            try:
                self.attack(actor, target, attack, in_melee=option.routine.in_melee)
            except RuleError:
                return number > 0
            if not self._is_standing(actor):
                break
        return True

    def attack(self, actor: Combatant, target: Combatant, attack: Attack, *, in_melee: bool = False) -> None:
        run = self._apply(self.chooser.draft(self.change.state, attack, actor, target))
        self.attacks[actor.id] += 1
        self.damage[actor.id] += self._harm_to(run, TARGET)
        if in_melee:  # elsewhere what befalls the attacker is their own doing, as Drain is
            self.damage[target.id] += self._harm_to(run, ACTOR)

    def _harm_to(self, run: Run, role: str) -> int:
        harms = (each for each in run.effects if isinstance(each, Harm) and each.who == role)
        return sum(harm.amount for harm in harms if harm.track in self.tactics.wound_tracks)

    def _apply(self, draft: RollDraft) -> Run:
        calculation = Calculation(self.change.state, draft)
        run = rolls.apply_calculation(self.change, calculation)
        self._enlist()
        for each in calculation.cast.values():
            self._look_at(each)
        self.change.finish()
        return run

    def _settle_dues(self) -> None:
        """Roll what has fallen to this turn, such as a death save. A player's stays due."""
        for due in tracker.due_this_turn(self.fight, self.change.game.due):
            who = self.fight.find(due.who)
            if due not in self.change.game.due or (who and who.player):
                continue
            by_morale = who is not None and self.plan.orders(side_of(who)).breaks == "morale"
            if due.calculator and (by_morale or due.calculator != self.tactics.morale):
                with suppress(GmkitError):  # it needs a figure that only the GM can give
                    draft = entering.for_due(self.change.state, due)
                    draft.roll()
                    self._apply(draft)
            elif due.calculator:
                self.change.game.due.remove(due)

    def _spring_ambush(self, side: Side) -> None:
        """By the game's surprise test. Where it has none, the other side loses its first round."""
        if not self.referee.surprise:
            self._flat_footed = other(side)
            return
        rows = [{"id": each.id, **self.tactics.ambusher} for each in self.standing[side]]
        rows += [{"id": each.id} for each in self.standing[other(side)]]
        group = self.change.rules.calculator(self.referee.surprise).targets
        draft = entering.prepared(self.change.state, self.referee.surprise, inputs={group: rows})
        draft.roll()
        self._apply(draft)

    def _enlist(self) -> None:
        """Take in those who have joined the fight."""
        if self._enlisted == len(self.fight.combatants):
            return
        joined = [
            each for each in with_bodies(self.change.state, self.fight.combatants[self._enlisted :]) if not each.player
        ]
        self._enlisted = len(self.fight.combatants)
        for each in sorted(joined, key=lambda each: -sum(each.damage.values())):
            self.strength[side_of(each)] += 1
            if self.tactics.has_quit(each):
                self.fled.add(each.id)
            elif not self.tactics.is_down(each):
                self.standing[side_of(each)].append(each)

    def _is_standing(self, who: Combatant) -> bool:
        return any(each is who for each in self.standing[side_of(who)])

    def _look_at(self, who: Combatant) -> None:
        """Something has befallen them, so they may be out of the fight, and their side may break."""
        self.order.note_changes([who.id])
        is_down = self.tactics.is_down(who)
        if not (is_down or self.tactics.has_quit(who)) or not self._is_standing(who):
            return
        if not is_down:
            self.fled.add(who.id)
        side = side_of(who)
        left = self.standing[side] = [each for each in self.standing[side] if each is not who]
        breaks = self.plan.orders(side).breaks
        if left and (breaks == "first" or (breaks == "half" and 2 * len(left) <= self.strength[side])):
            self.change.log(f"The {side} breaks.")
            self.fled.update(each.id for each in left)
            self.standing[side] = []

    def _is_stalemate(self) -> bool:
        """Asked as a round ends."""
        if self.rounds >= MOST_ROUNDS:
            return True
        pairs = ((who, foe) for side in SIDES for who in self.standing[side] for foe in self.standing[other(side)])
        return not self.fight.timers and not any(self.chooser.options(self.fight, *pair).ranked for pair in pairs)
