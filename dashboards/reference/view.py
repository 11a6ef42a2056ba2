"""The whole screen, by subject."""

from pathlib import Path
from typing import Any

from gmkit.dashboards.reference.tools import EntryPanel
from gmkit.dashboards.session import Session
from gmkit.reference.reading import has_text


class Reference(EntryPanel):
    script = Path(__file__).with_name("reference.js")

    def draw(self) -> dict[str, Any]:
        rules = self.session.rules
        subjects: dict[str, list[dict[str, Any]]] = {}
        for entry in filter(has_text, rules.entries.values()):
            subjects.setdefault(entry.subject, []).append(self.entry(entry))
        return {"subjects": list(subjects.items()), "pins": self.pins(), "notice": rules.game.notice}


def build(session: Session) -> Reference:
    return Reference(session)
