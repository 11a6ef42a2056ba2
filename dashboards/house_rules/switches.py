"""The list of every set and rule, each with its switch, and the campaign's packs."""

from pathlib import Path
from typing import Any

from gmkit.campaign.house_rules import own_rules, switches
from gmkit.dashboards.house_rules.selection import EDIT, RULE, HousePanel
from gmkit.dashboards.kit import command
from gmkit.dashboards.kit.panel import Upload
from gmkit.errors import InputError
from gmkit.files import decode
from gmkit.text import slug


class Switches(HousePanel):
    script = Path(__file__).with_name("switches.js")
    classes = "gm-card gm-house-list"

    def draw(self) -> dict[str, Any]:
        rules, chosen = self.session.rules, self.selection.rule
        sets: dict[str, dict[str, Any]] = {}
        for rule in rules.offered:
            title = rules.game.sets.get(rule.set_name) or ("Your rules" if rule.set_name == "mine" else rule.set_name)
            group = sets.setdefault(rule.set_name, {"name": rule.set_name, "title": title, "rules": []})
            group["rules"].append({"id": rule.id, "title": rule.title, "on": rule in rules.on, "in_set": rule.in_set})
        return {
            "sets": list(sets.values()),
            "chosen": chosen.id if chosen and self.selection.mode == RULE else "",
            "mode": self.selection.mode,
            "packs": list(self.session.campaign.state.packs),
            "set_aside": list(self.session.campaign.state.set_aside),
        }

    @command
    def choose(self, rule: str) -> None:
        self.selection.set(mode=RULE, rule=rule, example=None)

    @command
    def open_mode(self, mode: str) -> None:
        self.selection.set(mode=mode)

    @command
    def new_rule(self, title: str) -> None:
        with self.session.action("New house rule") as change:
            rule_id = own_rules.new_rule(change, title)
        self.selection.set(mode=EDIT, rule=rule_id, editing=rule_id)

    @command
    def add_pack(self, file: Upload) -> None:
        with self.session.action(f"Add {file.name}") as change:
            name = switches.add_pack(change, decode(file.data, file.name), file.name)
        self.session.toast(f"Added the pack {name}.", undo=True)

    @command
    def remove_pack(self, name: str) -> None:
        with self.session.action(f"Remove the pack {name}") as change:
            switches.remove_pack(change, name)
        self.session.toast(f"Removed the pack {name}.", undo=True)

    @command
    def download_pack(self, name: str) -> None:
        state = self.session.campaign.state
        text = (state.set_aside | state.packs).get(name)
        if text is None:
            raise InputError(f"There is no pack '{name}'.")
        self.session.download(f"{slug(name) or 'pack'}.toml", text.encode(), "application/toml")
