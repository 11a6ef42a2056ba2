"""A calculator for a notebook of one's own."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from gmkit import systems
from gmkit.campaign.state import GameState, State
from gmkit.dashboards.calculator.open_calculator import OpenCalculator
from gmkit.dashboards.calculator.outcome import Outcome
from gmkit.dashboards.kit import Host, box
from gmkit.reference import pack_text, read_pack


def calculator_widget(
    name: str, *, rules: str | Iterable[str] = (), packs: Iterable[str | PathLike[str]] = (), **inputs: object
) -> Any:
    """The dashboard's form, working, odds and dice for one calculator. With no inputs it starts from an example."""
    read = [read_pack(Path(path)) for path in ([packs] if isinstance(packs, str | PathLike) else packs)]
    ruleset = systems.ruleset_for(name, rules, read)
    game, switches = ruleset.game.id, [rule.id for rule in ruleset.on]
    texts = {f"{pack.name}{' ' * place}": pack_text(pack) for place, pack in enumerate(read)}
    host = Host()
    opened = OpenCalculator(host, State(name, game, {game: GameState(switches)}, texts), ruleset.calculator(name).name)
    if inputs:
        opened.start_from(inputs)
    outcome = host.outlet = Outcome(opened)
    return box("gm gm-card gm-alone", outcome.holder, outcome)
