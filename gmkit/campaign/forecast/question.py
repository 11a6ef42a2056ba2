"""What a forecast is asked. It is plain data, so that it can be stored, compared and sent to another process."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from gmkit.campaign.state import GameState, State
from gmkit.rules import PAIR, Combatant, Decimal, Ruleset

Side = Literal["party", "opposition"]
SIDES: tuple[Side, Side] = ("party", "opposition")
Fire = Literal["spread", "focused"]
Breaks = Literal["never", "first", "half", "morale"]

USUAL_METRES = 10.0
MELEE_METRES = 2.0
"""Up to this range everyone is in reach of a blow."""
MOST_METRES = 10_000
MOST_ROUNDS = 60
USUAL_FIGHTS = 400
MOST_FIGHTS = 100_000


@dataclass(frozen=True)
class Orders:
    """How one side fights."""

    fire: Fire = "spread"
    breaks: Breaks = "never"
    """When those still standing give up: once the first or half of them are down, or each by the game's morale roll."""
    cover: str = ""
    """One of `Tactics.covers`; empty leaves each as they are."""


@dataclass(frozen=True)
class Plan:
    metres: float | None = None
    """None keeps the ranges that the GM has given in the tracker, and takes `USUAL_METRES` for the rest."""
    party: Orders = Orders()
    opposition: Orders = Orders()
    ambush: Literal["", "party", "opposition"] = ""
    """The side that lies in wait. It counts only in a fight that has not begun."""

    def orders(self, side: Side) -> Orders:
        return self.party if side == "party" else self.opposition


@dataclass(frozen=True)
class Question:
    state: State
    plan: Plan = Plan()
    encounter: str = ""
    """The prepared encounter that the party meets; empty for the fight as it stands."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    """By a combatant's name: the NPC that fights in their place."""
    varied: str = ""
    """A kind of foe, of which there are `more`."""
    more: int = 0
    seed: int = 0

    def under(self, rules: list[str]) -> Question:
        """The same with other house rules."""
        games = {self.state.system: replace(self.state.game, rules=rules)}
        return replace(self, state=replace(self.state, games=games))


def needed_part(state: State, encounter: str = "") -> State:
    """Only what a forecast reads, so that a change to anything else does not start it anew. It is not a copy."""
    game = state.game
    encounters = {name: fight for name, fight in game.encounters.items() if name == encounter}
    part = GameState(game.rules, game.fight, game.due, game.npcs, encounters)
    return State("", state.system, {state.system: part}, state.packs)


def read_metres(typed: str, rules: Ruleset) -> float | None:
    return Decimal("Range", of=PAIR, high=MOST_METRES).parse(typed, rules) if typed.strip() else None


def side_of(who: Combatant) -> Side:
    return "opposition" if who.side == "foe" else "party"


def other(side: Side) -> Side:
    return "opposition" if side == "party" else "party"


def kind_of(who: Combatant) -> str:
    """What several copies of one NPC have in common: "Ganger" for "Ganger 3"."""
    name, _, number = who.name.rpartition(" ")
    return name if name and number.isdigit() else who.name
