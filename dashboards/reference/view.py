"""The whole screen, by subject."""

from pathlib import Path
from typing import Any

from gmkit.dashboards.kit import box
from gmkit.dashboards.reference.books import Books
from gmkit.dashboards.reference.tools import EntryPanel, ShownEntry
from gmkit.dashboards.session import Session
from gmkit.reference.reading import has_text


class Reference(EntryPanel):
    script = Path(__file__).with_name("reference.js")

    def draw(self) -> dict[str, Any]:
        rules, books = self.session.rules, self.books()
        subjects: dict[str, list[ShownEntry]] = {}
        for entry in filter(has_text, rules.entries.values()):
            subjects.setdefault(entry.subject, []).append(self.entry(entry, books))
        return {"subjects": list(subjects.items()), "pins": self.pins(), "notice": rules.game.notice}


def build(session: Session) -> Any:
    return box("gm-reference-view", Books(session), Reference(session))
