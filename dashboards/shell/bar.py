"""The top bar: the game, the tabs, the search box, undo and the theme."""

from pathlib import Path
from typing import Any, Literal

from gmkit import systems
from gmkit.dashboards.kit import command
from gmkit.dashboards.session import Session
from gmkit.dashboards.shell.search_panel import SearchPanel


class Bar(SearchPanel):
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
