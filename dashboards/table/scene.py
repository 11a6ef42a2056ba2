"""What stays with the scene: light, weather and its own conditions."""

from pathlib import Path
from typing import Any

from gmkit.campaign import kept
from gmkit.dashboards.calculator.values import control, with_modifier
from gmkit.dashboards.kit import command
from gmkit.dashboards.table.tracker import FightPanel
from gmkit.rules import Field, Modifiers, Ruleset


class Scene(FightPanel):
    script = Path(__file__).with_name("scene.js")
    _drawn: tuple[Ruleset, dict[str, Field[Any]]] | None = None

    def draw(self) -> dict[str, Any]:
        rules, fight = self.session.rules, self.bench.fight
        controls = []
        for key, field in self._fields().items():
            data: dict[str, Any] = control(field, fight.kept.get(key), rules) | {"name": key, "set": key in fight.kept}
            if isinstance(field, Modifiers):
                rows = {
                    each.row.label
                    for each in field.offered(rules)
                    if kept.modifier_keep(field, each.row.name) == "scene"
                }
                data["chips"] = [chip for chip in data["chips"] if chip["label"] in rows]
            controls.append(data)
        return {"controls": controls, "marks": [[key, mark.label] for key, mark in fight.marks.items() if mark.label]}

    def _fields(self) -> dict[str, Field[Any]]:
        rules = self.session.rules
        if not self._drawn or self._drawn[0] is not rules:
            self._drawn = (rules, kept.scene_fields(rules))
        return self._drawn[1]

    @command
    def set_input(self, name: str, value: Any) -> None:
        with self.session.action(f"Scene: {self._fields()[name].label}") as change:
            kept.set_scene(change.game.fight, change.rules, name, value)

    @command
    def set_modifier(self, name: str, label: str, times: int) -> None:
        field, rules = self._fields()[name], self.session.rules
        if isinstance(field, Modifiers):
            rows = with_modifier(field, self.bench.fight.kept.get(name), label, times, rules)
            self.set_input(name, field.times(rows, rules) or None)
