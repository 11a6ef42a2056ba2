"""The list of every set and rule, each with its switch, and the campaign's packs."""

from pathlib import Path
from typing import Any, Literal

from gmkit.campaign.house_rules import own_rules, receiving, switches
from gmkit.dashboards.house_rules.selection import EDIT, PACK, RULE, HousePanel
from gmkit.dashboards.kit import command
from gmkit.dashboards.kit.panel import Upload
from gmkit.errors import InputError
from gmkit.files import decode
from gmkit.reference import parse_pack
from gmkit.rules.compare import switch_title
from gmkit.text import slug


class Switches(HousePanel):
    script = Path(__file__).with_name("switches.js")
    classes = "gm-card gm-house-list"

    _waiting: tuple[str, str] | None = None
    """The text and file name of a pack that waits for the GM's word on its earlier version."""

    def draw(self) -> dict[str, Any]:
        rules, chosen = self.session.rules, self.selection.rule
        sets: dict[str, dict[str, Any]] = {}
        for rule in sorted(rules.offered, key=lambda rule: rule in rules.game.house_rules):
            title = switch_title(rules, rule.set_name)
            group = sets.setdefault(rule.set_name, {"name": rule.set_name, "title": title, "rules": []})
            group["rules"].append({"id": rule.id, "title": rule.title, "on": rule in rules.on, "in_set": rule.in_set})
        return {
            "sets": list(sets.values()),
            "chosen": chosen.id if chosen and self.selection.mode == RULE else "",
            "mode": self.selection.mode,
            "packs": list(self.session.campaign.state.packs),
            "asking": self._waiting
            and receiving.earlier_version(self.session.campaign.state, parse_pack(*self._waiting)),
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
        state, text = self.session.campaign.state, decode(file.data, file.name)
        pack = parse_pack(text, file.name)
        receiving.check_is_new(state, pack)
        if receiving.earlier_version(state, pack):
            self._waiting = (text, file.name)
        else:
            self._add(text, file.name, "keep")

    @command
    def settle_pack(self, earlier: str) -> None:
        """`earlier` is "keep" or "replace"; anything else leaves the new pack out."""
        waiting, self._waiting = self._waiting, None
        if waiting and earlier in ("keep", "replace"):
            self._add(*waiting, "keep" if earlier == "keep" else "replace")

    def _add(self, text: str, file_name: str, earlier: Literal["keep", "replace"]) -> None:
        with self.session.action(f"Add {file_name}") as change:
            name = receiving.receive(change, text, file_name, earlier).name
        self.show_pack(name)
        self.session.toast(f"Added the pack {name}.", undo=True)

    @command
    def show_pack(self, name: str) -> None:
        self.selection.set(mode=PACK, pack=name)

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
