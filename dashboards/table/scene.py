"""What stays with the scene: light, weather and its own conditions."""

from pathlib import Path
from typing import Any

from gmkit.campaign.rolling import scene
from gmkit.dashboards.calculator.values import control, with_modifier
from gmkit.dashboards.kit import command
from gmkit.dashboards.table.tracker import FightPanel
from gmkit.rules import SCENE, Field, Modifiers, Ruleset


class Scene(FightPanel):
    script = Path(__file__).with_name("scene.js")
    _drawn: tuple[Ruleset, dict[str, Field[Any]]] | None = None

    def draw(self) -> dict[str, Any]:
        rules, fight = self.session.rules, self.table.fight
        controls = []
        for key, field in self._fields().items():
            value = scene.scene_value(rules, fight, field)
            data: dict[str, Any] = control(field, value, rules) | {"name": key, "set": value is not None}
            if isinstance(field, Modifiers):
                rows = {each.row.label for each in field.offered(rules) if field.home(each.row.name)[0] == SCENE}
                data["chips"] = [chip for chip in data["chips"] if chip["label"] in rows]
            controls.append(data)
        return {"controls": controls, "marks": [[key, mark.label] for key, mark in fight.marks.items() if mark.label]}

    def _fields(self) -> dict[str, Field[Any]]:
        rules = self.session.rules
        if not self._drawn or self._drawn[0] is not rules:
            self._drawn = (rules, scene.scene_fields(rules))
        return self._drawn[1]

    @command
    def set_input(self, name: str, value: Any) -> None:
        field = self._fields()[name]
        amends = "" if isinstance(field, Modifiers) else name  # a box is one action, however many keys it takes
        with self.session.action(f"Scene: {field.label}", amends=amends) as change:
            scene.set_scene(change, name, value)

    @command
    def set_modifier(self, name: str, label: str, times: int) -> None:
        field, rules = self._fields()[name], self.session.rules
        if isinstance(field, Modifiers):
            rows = with_modifier(field, scene.scene_value(rules, self.table.fight, field), label, times, rules)
            self.set_input(name, field.times(rows, rules) or None)
