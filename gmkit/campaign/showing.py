"""What the GM puts before the players."""

from collections.abc import Sequence

from gmkit.campaign.state import Shown
from gmkit.campaign.store import Change
from gmkit.campaign.tracker import combatant
from gmkit.rules import Run
from gmkit.rules.play import step_title


def show_entry(change: Change, entry_id: str) -> None:
    change.game.shown = Shown(entry=change.rules.table(entry_id).id)


def show_text(change: Change, title: str, lines: Sequence[str] = ()) -> None:
    change.game.shown = Shown(title=title, lines=list(lines))


def show_run(change: Change, title: str, run: Run) -> None:
    """The dice as they fell, and the outcome. The working stays with the GM: it holds the NPCs' figures."""
    thrown = [step for step in run.steps if step.source in ("rolled", "typed")]
    lines = [
        f"{step_title(s.name)}: {' '.join(map(str, s.faces))}{' → ' if s.faces else ''}{s.reading}" for s in thrown
    ]
    show_text(change, title, [*lines, *filter(None, [run.headline])])


def show_nothing(change: Change) -> None:
    change.game.shown = None


def hide(change: Change, ids: Sequence[str], hidden: bool = True) -> None:
    for combatant_id in ids:
        combatant(change.game.fight, combatant_id).hidden = hidden
