"""What lookup finds in a campaign besides the rules: its stat blocks and notes, each put as a reference entry.

To make more findable, write a function from the state to entries, and list it in `SOURCES`. An entry's `subject`
says what kind of thing it is, and its id starts with that kind and a colon, so that it is no table's.
"""

from collections.abc import Callable, Iterable, Iterator

from gmkit.campaign.state import State
from gmkit.reference import Entry
from gmkit.rules import Combatant, Ruleset


def saved_npcs(state: State) -> Iterator[Entry]:
    for name, npc in state.game.npcs.items():
        yield stat_block(f"npc:{name}", npc, "NPC", state.ruleset())


def combatants(state: State) -> Iterator[Entry]:
    """The party, and those in the fight who are no copy of an NPC."""
    for who in state.game.fight.combatants:
        if not who.template and who.name not in state.game.npcs:
            yield stat_block(f"combatant:{who.id}", who, "Player" if who.player else "In the fight", state.ruleset())


def scenes(state: State) -> Iterator[Entry]:
    for scene in state.game.scenes:
        lines = tuple(line.strip(" #>*-|") for line in scene.text.splitlines() if line.strip(" #>*-|:"))
        yield Entry(f"note:{scene.title}", scene.title, subject="Note", notes=lines)


def contacts(state: State) -> Iterator[Entry]:
    for place, contact in enumerate(state.game.contacts):
        facts = {"Role": contact.role, "Known to": contact.known_to, **contact.ratings, "Notes": contact.notes}
        rows = tuple((label, str(value)) for label, value in facts.items() if value != "")
        yield Entry(f"contact:{place}", contact.name, subject="Contact", columns=("", "") if rows else (), rows=rows)


SOURCES: list[Callable[[State], Iterable[Entry]]] = [saved_npcs, combatants, scenes, contacts]


def entries(state: State) -> dict[str, Entry]:
    """By id. They are for the GM alone: the players' page and print take only the rules' entries."""
    return {entry.id: entry for source in SOURCES for entry in source(state)}


def stat_block(entry_id: str, who: Combatant, subject: str, rules: Ruleset) -> Entry:
    """With its pools summed, as on its card."""
    card, sheet = rules.referee.card(who), rules.referee.sheet()
    attributes = [f"{short} {who.stats[key]}" for key, short in sheet.attributes.items() if key in who.stats]
    summed = {pool.name: pool.size for pool in card.skills}
    skills = [f"{name} {summed[name]}" if name in summed else f"{name} (rating {n})" for name, n in who.skills.items()]
    parts = [
        ("Attributes", attributes),
        ("In a fight", [f"{label} {value}" for label, value in card.figures]),
        *((each.name, [f"{card.unit} {each.size}" if each.size else "", *each[3:]]) for each in card.attacks),
        (f"Skills ({card.unit.lower()})", skills),
        ("Traits", [f"{name} {value}" for name, value in who.traits.items()]),
    ]
    rows = tuple((heading, ", ".join(filter(None, items)) or "-") for heading, items in parts if items)
    notes = tuple(line for line in who.notes.splitlines() if line.strip())
    return Entry(entry_id, who.name, subject=subject, columns=("", "") if rows else (), rows=rows, notes=notes)
