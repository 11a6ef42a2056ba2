"""What a game says of its Matrix or NET, and the inputs through which its calculators read the map."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from gmkit.rules.effects import Effect, Remember
from gmkit.rules.fields import Number
from gmkit.rules.fight import Combatant, Fight
from gmkit.rules.in_force import Rules
from gmkit.rules.inputs import Inputs
from gmkit.rules.network import Network, Node
from gmkit.rules.roles import ACTOR
from gmkit.rules.sources import Situation, Source

MOST_NODES = 60


class Task(NamedTuple):
    """A roll that the map offers. The calculator is given those of the inputs that it has."""

    label: str
    calculator: str
    inputs: tuple[tuple[str, object], ...] = ()
    is_against_guard: bool = False


class NetworkRules(ABC):
    """The class in the `NETWORK_RULES` of any of a game's modules. It holds no state."""

    title = "Matrix"
    node_word = "node"
    example = ""
    """A system as it is typed."""
    program_kinds: Sequence[str] = ()
    """The kinds of combatant that have no body."""
    alerts: Sequence[str] = ()
    """The name of each level of alert, from 1."""
    alert_is_shared = False
    """Whether an alert holds for the whole system."""
    wakes_on_entry = False
    """Whether guards join as soon as a hacker arrives. Else they do on an alert, or when the GM says."""
    mode_trait = ""
    modes: Sequence[tuple[str, str]] = ()
    """The ways of being connected: each value of that trait, with its label."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def read_part(self, node: Node, text: str) -> bool:
        """Take one part of a typed line, such as "Firewall 4". False if it is no figure, and so names a guard."""

    @abstractmethod
    def complete(self, node: Node) -> None:
        """Fill in what was left out, or raise InputError."""

    @abstractmethod
    def describe(self, node: Node) -> str:
        """Its figures, for the GM."""

    @abstractmethod
    def grades(self) -> list[str]:
        """The sorts of system that can be rolled."""

    @abstractmethod
    def roll(self, grade: str, random: Random) -> list[str]:
        """The lines of a new system."""

    @abstractmethod
    def tasks(self, node: Node, hacker: Combatant | None) -> list[Task]:
        """What can be rolled at a node. A click on the node opens the first."""

    @abstractmethod
    def hacker_tasks(self) -> list[Task]:
        """The rolls that need no node."""

    def switches(self) -> list[Remember]:
        """What a hacker turns on and off without a roll, for ACTOR."""
        return []

    def blocks(self, node: Node) -> bool:
        """Whether nobody gets beyond this node as it stands."""
        return False

    def holds(self, hacker: Combatant) -> bool:
        """Whether they can neither go deeper nor jack out safely."""
        return False

    def leaving(self, fight: Fight) -> list[Combatant]:
        """The guards that leave the turn order, now that somebody has jacked out."""
        return []

    def scouted(self, network: Network, start: int, total: int) -> list[int]:
        """The nodes that a search with this total shows."""
        return list(range(1, len(network.nodes) + 1))

    def jack_in(self, hacker: Combatant) -> None:  # noqa: B027
        """Change what being connected changes, such as how initiative is rolled."""

    def jack_out(self, fight: Fight, hacker: Combatant) -> None:  # noqa: B027
        """The reverse. They are already off the map."""

    def prepare_guard(self, fight: Fight, node: Node, guard: Combatant) -> list[Effect]:
        """Give a guard that is about to join what it takes from its node. Returns effects: TARGET is the intruder."""
        return []

    def settle(self, fight: Fight) -> None:  # noqa: B027
        """Bring the guards into line with the map, after any change to it."""


def _place(situation: Situation, who: Combatant) -> int | None:
    network = situation.fight.network
    return network.places.get(who.id, 1) if network else None


class AtNode(Inputs):
    node = Number(
        "Place on the map",
        of=ACTOR,
        source=_place,
        low=1,
        high=MOST_NODES,
        rare=True,
        help="The number of a node or floor of the Table view's map",
    ).optional()


def node_in(situation: Situation) -> Node | None:
    """The node that a calculator with the inputs `AtNode` is about."""
    network = situation.fight.network
    return network.node(situation.value(AtNode.node)) if network else None


def node_figure(name: str) -> Source:
    return lambda situation, _: node.figures.get(name) if (node := node_in(situation)) else None


def node_total(label: str) -> Callable[[Situation, Combatant], int | None]:
    """The source of an input that holds one of the actor's running totals there."""

    def total(situation: Situation, who: Combatant) -> int | None:
        node = node_in(situation)
        totals: Mapping[str, int] = node.totals.get(who.id, {}) if node else {}
        return totals.get(label)

    return total
