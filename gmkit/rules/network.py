"""The system that a hacker is in: a small tree of nodes or floors, in any game. Nodes are numbered from 1."""

from dataclasses import dataclass, field


@dataclass
class Node:
    name: str = ""
    kind: str = ""
    """The game's word for it: "Password", "Datastore"."""
    figures: dict[str, int] = field(default_factory=dict)
    guards: list[str] = field(default_factory=list)
    """What waits here, each as the add box would take it."""
    line: str = ""
    """As it was typed."""
    parent: int = 0
    """The earlier node that leads to it; 0 for the way in."""
    revealed: bool = False
    opened: str = ""
    """What has been won here: "open", "admin account"."""
    alert: int = 0
    awake: bool = False
    """Its guards have been brought into the turn order."""
    totals: dict[str, dict[str, int]] = field(default_factory=dict)
    """Running totals, by the hacker's id and then by label."""


@dataclass
class Network:
    name: str = ""
    nodes: list[Node] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)
    """The node that each hacker or program is in, by their id."""

    def node(self, number: int | None) -> Node | None:
        return self.nodes[number - 1] if number and 0 < number <= len(self.nodes) else None

    def children(self, number: int) -> list[int]:
        return [place for place, node in enumerate(self.nodes, 1) if node.parent == number]

    def path(self, number: int) -> list[int]:
        """From the way in down to that node."""
        found: list[int] = []
        while (node := self.node(number)) and number not in found:
            found.insert(0, number)
            number = node.parent
        return found
