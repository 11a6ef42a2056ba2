"""Which house rules and packs a campaign plays with."""

from collections.abc import Iterable

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.errors import InputError
from gmkit.reference import parse_pack
from gmkit.rules import Ruleset
from gmkit.rules.compare import switch_title
from gmkit.rules.edit_check import check_edit
from gmkit.rules.ruleset import clash


def switched(rules: Ruleset, on: Iterable[str], name: str, wanted: bool) -> tuple[list[str], list[str]]:
    """The ids that are on once a rule or set is switched, and a sentence for each rule that had to give way."""
    ids = set(on)
    named = [rule for rule in rules.offered if name in (rule.id, rule.set_name)]
    if not named:
        raise InputError(f"There is no house rule '{name}'.")
    if not wanted:
        return [rule.id for rule in rules.offered if rule.id in ids and rule not in named], []
    coming = [rule for rule in named if rule.id == name or rule.in_set]
    going = {rule.id: (rule, new) for rule in rules.offered if rule.id in ids for new in coming if clash(rule, new)}
    told = [
        f"{new.title} and {old.title} exclude each other, so {old.title} is now off." for old, new in going.values()
    ]
    return [rule.id for rule in rules.offered if rule in coming or (rule.id in ids and rule.id not in going)], told


def switch(change: Change, name: str, wanted: bool) -> list[str]:
    """Switch a rule or a set. Returns what the GM must be told."""
    before = change.rules
    change.game.rules, told = switched(before, change.game.rules, name, wanted)
    come = set(change.game.rules) - {rule.id for rule in (*before.on, *before.game.house_rules)}
    if come:  # a pack's rule, which no editor has checked
        check_edit(before, change.rules)
    change.log(f"House rules: {switch_title(before, name)} {'on' if wanted else 'off'}.", *told)
    return told


def add_pack(change: Change, text: str, file_name: str) -> str:
    """Store a pack in the campaign, in place of one with the same name. Returns that name."""
    name = parse_pack(text, file_name).name
    change.state.packs[name] = text
    change.state.set_aside.pop(name, None)
    settle(change)
    change.log(f"Pack added: {name}.")
    return name


def remove_pack(change: Change, name: str) -> None:
    if change.state.set_aside.pop(name, None) is None and change.state.packs.pop(name, None) is None:
        raise InputError(f"There is no pack '{name}'.")
    settle(change)
    change.log(f"Pack removed: {name}.")


def settle(change: Change) -> None:
    """After the packs change: switch off rules that are gone, and see that every game's rules still load."""
    packs = change.state.read_packs()
    for system, game in change.state.games.items():
        offered = {rule.id for rule in systems.ruleset(system, (), packs).offered}
        game.rules = [rule_id for rule_id in game.rules if rule_id in offered]
        systems.ruleset(system, game.rules, packs)
