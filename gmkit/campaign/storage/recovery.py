"""A campaign whose rules no longer load is still opened: what fails is switched off or set aside, never dropped."""

from dataclasses import replace

from gmkit import systems
from gmkit.campaign.state import State
from gmkit.errors import GmkitError


def fault(state: State) -> str:
    """Why the game's rules do not load; empty if they do."""
    try:
        state.ruleset()
    except GmkitError as error:
        return str(error)
    return ""


def recover(state: State) -> list[str]:
    """Take back each pack, then each switch, that loads with those before it. Returns what the GM must be told."""
    systems.game(state.system)
    game, told = state.game, []
    packs, switches = state.packs, game.rules
    state.packs, game.rules = {}, []
    for name, text in packs.items():
        if reason := fault(replace(state, packs=state.packs | {name: text})):
            state.set_aside[name] = text
            told.append(f"The pack {name} is set aside in the House rules view. {reason}")
        else:
            state.packs[name] = text
    for rule_id in switches:
        game.rules.append(rule_id)
        if reason := fault(state):
            game.rules.pop()
            told.append(f"The house rule {rule_id} is switched off. {reason}")
    return told
