"""What lookup finds in a campaign besides the rules: its stat blocks and notes, each put as a reference entry.

To make more findable, write a function from the state to entries, and list it in `SOURCES`. An entry's `subject`
says what kind of thing it is, and its id starts with that kind and a colon, so that it is no table's.
"""

from collections.abc import Callable, Iterable, Iterator

from gmkit.campaign.state import State
from gmkit.reference import Entry
from gmkit.rules import Combatant


def saved_npcs(state: State) -> Iterator[Entry]:
    for name, npc in state.game.npcs.items():
        yield stat_block(f"npc:{name}", npc, "NPC")


def combatants(state: State) -> Iterator[Entry]:
    """The party, and those in the fight who are no copy of an NPC."""
    for who in state.game.fight.combatants:
        if not who.template and who.name not in state.game.npcs:
            yield stat_block(f"combatant:{who.id}", who, "Player" if who.player else "In the fight")


SOURCES: list[Callable[[State], Iterable[Entry]]] = [saved_npcs, combatants]


def entries(state: State) -> dict[str, Entry]:
    """By id. They are for the GM alone: the players' page and print take only the rules' entries."""
    return {entry.id: entry for source in SOURCES for entry in source(state)}


def stat_block(entry_id: str, who: Combatant, subject: str) -> Entry:
    parts = {
        "Figures": [f"{_label(name)} {value}" for name, value in (who.stats | who.traits).items()],
        "Skills": [f"{name} {rating}" for name, rating in who.skills.items()],
        "Weapons": [weapon.name for weapon in who.weapons],
        "Spells": who.spells,
    }
    rows = tuple((heading, ", ".join(items)) for heading, items in parts.items() if items)
    notes = tuple(line for line in who.notes.splitlines() if line.strip())
    return Entry(entry_id, who.name, subject=subject, columns=("", "") if rows else (), rows=rows, notes=notes)


def _label(name: str) -> str:
    """Names of three letters are abbreviations, such as REF and SP."""
    return name.upper() if len(name) <= 3 else name.replace("_", " ").capitalize()
