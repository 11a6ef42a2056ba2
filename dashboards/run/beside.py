"""The open scene's note in the Table view, above the pins and the log."""

from pathlib import Path
from typing import TypedDict

from gmkit.dashboards.kit import command
from gmkit.dashboards.run.note import NoteData, NotePanel

_FOLDED = "scene.folded"
_LOOKED_UP = "note:"


class BesideData(TypedDict):
    titles: list[str]
    title: str
    note: NoteData | None
    """None while it is folded away."""


class SceneBeside(NotePanel):
    script = Path(__file__).with_name("beside.js")

    def draw(self) -> BesideData:
        self._open_what_was_looked_up()
        scene = self.open_scene()
        return {
            "titles": [each.title for each in self.session.campaign.state.game.scenes],
            "title": scene.title if scene else "",
            "note": self.note(scene) if scene and not self.session.setting(_FOLDED) else None,
        }

    def _open_what_was_looked_up(self) -> None:
        found = self.session.looked_up
        if found and found[0].startswith(_LOOKED_UP):
            self.session.looked_up = None
            self.choose_scene(found[0].removeprefix(_LOOKED_UP))
            self.fold(False)

    @command
    def fold(self, folded: bool) -> None:
        self.session.save(_FOLDED, folded)
