"""A run for paper: its scenes and contacts as entries, and its cast."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gmkit.campaign.fight import npcs
from gmkit.campaign.notes.note_links import Links
from gmkit.campaign.notes.note_text import Node, read_note
from gmkit.campaign.state import Scene, State
from gmkit.errors import InputError
from gmkit.reference import Entry
from gmkit.rules import Combatant

_LONGEST_NOTES = 170
"""Of an NPC's notes, on a card. A character's whole story is for the screen."""


def entries(state: State) -> list[Entry]:
    found = [entry for place, scene in enumerate(state.game.scenes) for entry in _scene(place, scene)]
    if contacts := state.game.contacts:
        ratings = list(dict.fromkeys(name for each in contacts for name in each.ratings))
        rows = tuple(
            (
                each.name,
                *(str(each.ratings.get(name, "-")) for name in ratings),
                each.known_to or "-",
                ". ".join(filter(None, (each.role, each.notes))) or "-",
            )
            for each in contacts
        )
        columns = ("Contact", *ratings, "Known to", "Notes")
        found.append(Entry("run-contacts", "Who knows whom", subject="Contacts", columns=columns, rows=rows))
    return found


def _scene(place: int, scene: Scene) -> Iterator[Entry]:
    """An entry for each heading. It has its table, steps and text in that order, so any other order begins another."""
    parts = [Entry("", "")]
    for node in read_note(scene.text).children:
        if node.tag == "h3":
            parts.append(Entry("", node.words))
        elif node.tag == "table":
            columns, *rows = (tuple(cell.words.strip() for cell in row.children) for row in node.children)
            if parts[-1].notes or parts[-1].steps or parts[-1].columns:
                parts.append(Entry("", ""))
            parts[-1] = parts[-1]._replace(columns=columns, rows=tuple(rows))
        elif node.tag == "ol":
            if parts[-1].notes or parts[-1].steps:
                parts.append(Entry("", parts[-1].title))
            parts[-1] = parts[-1]._replace(steps=tuple(item.words for item in node.children))
        else:
            parts[-1] = parts[-1]._replace(notes=(*parts[-1].notes, *_lines(node)))
    for number, part in enumerate(parts):
        if part.notes or part.steps or part.columns:
            title = part.title or (part.columns[-1] if part.columns else "Notes")
            yield part._replace(id=f"run-{place}-{number}", title=title, subject=scene.title)


def _lines(node: Node) -> list[str]:
    if node.tag == "ul":
        return [item.words for item in node.children]
    if node.tag == "blockquote":
        return [f"Read aloud: “{node.words.strip()}”"]
    return [node.words] if node.words.strip() else []


def people(state: State) -> list[Combatant]:
    """The GM's own NPCs, and the ready-made ones whom a note names or an encounter holds."""
    cast = dict(state.game.npcs)
    links = Links(state)
    texts = (node.text for scene in state.game.scenes for node in read_note(scene.text).walk())
    named = [link.target for text in texts for _, link in links.pieces(text) if link and link.kind == "npc"]
    named += [each.template for fight in state.game.encounters.values() for each in fight.combatants if each.template]
    for name in dict.fromkeys(named):
        try:
            found = cast.get(name) or npcs.find_template(state, name)
        except InputError:  # such as a spirit that needs a Force
            continue
        if found:
            cast[found.name] = found
    return [replace(each, notes=_shortened(each.notes)) for each in cast.values()]


def _shortened(notes: str) -> str:
    """Its lists, such as gear and powers, go before its story; where it is from always stays."""
    if len(notes) <= _LONGEST_NOTES:
        return notes
    lines = notes.split("\n")
    source = [lines.pop()] if lines[-1].startswith("From ") else []
    lines.sort(key=lambda line: not re.match(r"(?!Knowledge|Language)[A-Z][\w /&-]{2,24}:", line))
    text = ". ".join(line.rstrip(".") for line in lines)
    return " ".join([text[:_LONGEST_NOTES].rpartition(" ")[0] + " …", *source])
