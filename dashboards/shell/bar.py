"""The top bar: the game, the tabs, the search box, undo and the theme."""

from pathlib import Path
from typing import Any, Literal

from gmkit import systems
from gmkit.dashboards.kit import command, query
from gmkit.dashboards.reference.tools import EntryPanel
from gmkit.dashboards.session import Session
from gmkit.dashboards.shell import counting, search
from gmkit.dice.notation import parse


class Bar(EntryPanel):
    script = Path(__file__).with_name("bar.js")

    def __init__(self, session: Session, views: dict[str, str]) -> None:
        self._tabs = views
        self.problem = ""
        self._games = [[name, systems.game(name).title] for name in systems.game_ids()]
        super().__init__(session, "gm-top")

    def draw(self) -> dict[str, Any]:
        session, campaign = self.session, self.session.campaign
        return {
            "name": campaign.state.name,
            "path": str(campaign.path),
            "version": campaign.version,
            "system": campaign.state.system,
            "games": self._games,
            "views": list(self._tabs.items()),
            "view": session.view,
            "undo": campaign.undo_label(),
            "redo": campaign.redo_label(),
            "theme": session.setting("theme", "dark"),
            "trouble": session.trouble,
            "file_news": session.file_news,
            "problem": self.problem,
            "pins": self.pins(),
        }

    @command
    def open_view(self, view: str) -> None:
        self.session.open_view(view)

    @command
    def dismiss_file_news(self) -> None:
        self.session.dismiss_file_news()

    @command
    def switch_game(self, system: str) -> None:
        game = systems.game(system)
        with self.session.action(f"Switch to {game.title}") as change:
            change.state.system = game.id

    @command
    def undo(self) -> None:
        label = self.session.campaign.undo(self.session.seen)
        self.session.toast(f"Undone: {label}" if label else "There is nothing to undo.")

    @command
    def redo(self) -> None:
        label = self.session.campaign.redo(self.session.seen)
        self.session.toast(f"Redone: {label}" if label else "There is nothing to redo.")

    @command
    def set_theme(self, theme: Literal["dark", "light"]) -> None:
        self.session.save("theme", theme)

    @query
    def look_up(self, text: str, place: int = 0) -> None:
        """Send what the text finds, with the whole of the entry at `place`. An empty text only readies the index."""
        rules = self.session.rules
        found = search.find(rules, text)
        chosen = found[place] if 0 <= place < len(found) else None
        entry = self.entry(rules.table(chosen.id)) if chosen and chosen.kind == "entry" else None
        self.tell("found", {"text": text, "place": place, "found": [each._asdict() for each in found], "entry": entry})

    @command
    def choose(self, text: str, place: int = 0) -> None:
        found = search.find(self.session.rules, text)
        if not 0 <= place < len(found):
            return
        chosen = found[place]
        if chosen.kind == "dice":
            self._roll(text.strip())
            return
        if chosen.kind == "calculator":
            self.session.open_calculator(chosen.id)
        else:
            self.session.show_entry(chosen.id, chosen.rows)
            counting.count_lookup(self.session, chosen.id)
        self.tell("chosen", text)

    def _roll(self, text: str) -> None:
        roll = parse(text).roll()
        with self.session.action(f"Roll {text}") as change:
            faces = f" ({', '.join(map(str, roll.dice))})" if 1 < len(roll.dice) <= 40 else ""
            change.log(f"Rolled {text}: {roll.total}{faces}.")
        self.tell("rolled", {"text": text, "total": roll.total, "dice": roll.dice})
