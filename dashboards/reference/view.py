"""The whole screen, by subject."""

from pathlib import Path
from typing import Any

from gmkit.dashboards.reference.tools import EntryPanel
from gmkit.dashboards.session import Session
from gmkit.rules import Ruleset


class Reference(EntryPanel):
    script = Path(__file__).with_name("reference.js")
    _drawn: tuple[Ruleset, list[Any]] | None = None

    def draw(self) -> dict[str, Any]:
        rules = self.session.rules
        if not self._drawn or self._drawn[0] is not rules:
            subjects: dict[str, list[dict[str, Any]]] = {}
            for entry in rules.entries.values():
                subjects.setdefault(entry.subject, []).append(self.entry(entry))
            self._drawn = (rules, list(subjects.items()))
        return {"subjects": self._drawn[1], "pins": self.pins(), "notice": rules.game.notice}


def build(session: Session) -> Reference:
    return Reference(session)
