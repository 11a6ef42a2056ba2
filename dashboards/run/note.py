"""A scene's note as the page shows it, and the commands behind all that can be clicked in it."""

from collections.abc import Iterator
from typing import TypedDict

from gmkit.campaign.fight import encounters, npcs
from gmkit.campaign.notes import scenes
from gmkit.campaign.notes.note_links import Link, Links
from gmkit.campaign.notes.note_text import Node, plain_lines, read_note
from gmkit.campaign.party import staging
from gmkit.campaign.rolling import showing
from gmkit.campaign.state import Scene
from gmkit.dashboards.kit import Panel, command
from gmkit.dashboards.session import TABLE, Session
from gmkit.dashboards.shell.rolling import ways_to_roll
from gmkit.errors import InputError
from gmkit.text import whole_number


class NoteLink(TypedDict):
    kind: str
    target: str
    copies: int


class NoteNode(TypedDict):
    """A flat list of these, each naming its parent's place, is the note's tree."""

    parent: int
    tag: str
    text: str
    key: str
    earned: bool
    link: NoteLink | None


class NoteData(TypedDict):
    title: str
    nodes: list[NoteNode]
    results: dict[str, int]
    legwork: list[tuple[str, int]]
    """The name and hits of each piece of legwork that has any."""


class NotePanel(Panel[Session]):
    _drawn: tuple[object, list[NoteNode]] = (None, [])

    def open_scene(self) -> Scene | None:
        """The one that was chosen last, in either view."""
        game = self.session.campaign.state.game
        title = self.session.setting(self._scene_key())
        return next((each for each in game.scenes if each.title == title), game.scenes[0] if game.scenes else None)

    def _scene_key(self) -> str:
        return f"scene.{self.session.campaign.state.system}"

    def note(self, scene: Scene) -> NoteData:
        state = self.session.campaign.state
        basis = (
            scene.text,
            dict(scene.results),
            self.session.rules,
            list(state.game.npcs),
            list(state.game.encounters),
        )
        if self._drawn[0] != basis:
            nodes: list[NoteNode] = []
            _flatten(read_note(scene.text), -1, nodes, scene, Links(state))
            self._drawn = (basis, nodes)
        legwork = [(work.name, work.hits) for work in state.game.legwork if work.hits]
        return {"title": scene.title, "nodes": self._drawn[1], "results": dict(scene.results), "legwork": legwork}

    @command
    def choose_scene(self, title: str) -> None:
        self.session.save(self._scene_key(), title)

    @command
    def roll_dice(self, dice: str, added_up: bool) -> None:
        """ "8 dice" is a test, as the game rolls it. "2d6" is added up, unless the GM asks for the test."""
        ways = [way for way in ways_to_roll(self.session.rules, dice) if not (way.quick and way.quick.asks)]
        if not ways:
            raise InputError(f"'{dice}' cannot be rolled.")
        way = ways[-1] if added_up else ways[0]
        line = way.log_line(way.roll(self.session.rules))
        self.session.campaign.note(line)
        self.session.toast(line)

    @command
    def open_rule(self, entry: str) -> None:
        self.session.show_entry(entry)

    @command
    def open_npc(self, name: str) -> None:
        """One of the GM's own shows its stat block, and any other its row of the table."""
        if name in self.session.campaign.state.game.npcs:
            self.session.show_entry(f"npc:{name}")
            return
        for entry in self.session.rules.entries.values():
            row = entry.find(name) if entry.cards == "npcs" else None
            if row:
                self.session.show_entry(entry.id, [row.place])
                return
        raise InputError(f"There is no NPC '{name}'.")

    @command
    def add_npc(self, name: str, copies: int) -> None:
        with self.session.action(f"Add {name}") as change:
            found = change.game.npcs.get(name) or npcs.find_template(change.state, name)
            if found is None:
                raise InputError(f"There is no NPC '{name}'.")
            staging.bring_to_fight(change, found, copies=copies)
        self.session.open_view(TABLE)

    @command
    def start_encounter(self, name: str) -> None:
        with self.session.action(f"Start {name}") as change:
            encounters.start(change, name)
        self.session.open_view(TABLE)

    @command
    def give_result(self, title: str, table: str, text: str) -> None:
        result = whole_number(text)
        if text.strip() and result is None:
            raise InputError(f"'{text}' is not a number of hits.")
        with self.session.action(f"Legwork result in {title}") as change:
            scenes.give_result(change, title, table, result)

    @command
    def show_part(self, title: str, key: str) -> None:
        """A quotation, or the clues that a table has given up. Nothing else of the scene goes along, nor its title."""
        with self.session.action("Show a note") as change:
            scene = scenes.find(change.state, title)
            node = next((each for each in read_note(scene.text).walk() if key and each.key == key), None)
            if node is None:
                raise InputError("That part of the note is gone.")
            if node.tag == "table":
                rows = node.earned(scene.results.get(key))
                if not rows:
                    raise InputError("No clue is earned yet. Type the legwork's result first.")
                showing.show_text(change, "What you have learned", [row.children[-1].words for row in rows])
            else:
                showing.show_text(change, "From the GM", plain_lines(node))
        self.session.toast("The players' view shows it.", undo=True)


def _flatten(node: Node, parent: int, nodes: list[NoteNode], scene: Scene, links: Links, earned: bool = False) -> None:
    if not node.tag:
        nodes += _texts(node.text, parent, links)
        return
    place = len(nodes)
    nodes.append({"parent": parent, "tag": node.tag, "text": "", "key": node.key, "earned": earned, "link": None})
    lit = node.earned(scene.results.get(node.key))
    for child in node.children:
        _flatten(child, place, nodes, scene, links, child in lit)


def _texts(text: str, parent: int, links: Links) -> Iterator[NoteNode]:
    for piece, link in links.pieces(text):
        yield {"parent": parent, "tag": "", "text": piece, "key": "", "earned": False, "link": _link(link)}


def _link(link: Link | None) -> NoteLink | None:
    return {"kind": link.kind, "target": link.target, "copies": link.copies} if link else None
