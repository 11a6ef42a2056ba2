"""Adding a pack from another GM. It never takes the place of anything unless the GM has said so."""

from itertools import count
from typing import Literal, NamedTuple

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.campaign.house_rules.own_rules import OWN_PACK
from gmkit.campaign.house_rules.switches import settle
from gmkit.campaign.state import State
from gmkit.errors import InputError
from gmkit.reference import Pack, PackRule, pack_text, parse_pack


class Received(NamedTuple):
    name: str
    """That of the pack in the campaign."""
    rules: list[str]
    """The ids that its rules have there."""


def earlier_version(state: State, pack: Pack) -> str:
    """The name of a received pack that this one may be meant to replace: it has the same name, or one of its rules."""
    ids = {rule.id for rule in pack.rules}
    for name, held in zip(state.packs, state.read_packs(), strict=True):
        if name != OWN_PACK and (name == pack.name or ids & {rule.id for rule in held.rules}):
            return name
    return ""


def check_is_new(state: State, pack: Pack) -> None:
    for name, held in zip(state.packs, state.read_packs(), strict=True):
        parts = [(pack.entries, held.entries), (pack.overrides, held.overrides), (pack.rules, held.rules)]
        if all(each in theirs for ours, theirs in parts for each in ours):
            raise InputError(f"The campaign already has all of this, in the pack {name}.")


def receive(change: Change, text: str, file_name: str, earlier: Literal["keep", "replace"] = "keep") -> Received:
    """A name or a rule's id that is taken gets a number. The file is stored as it came unless that was needed."""
    state, pack = change.state, parse_pack(text, file_name)
    check_is_new(state, pack)
    if earlier == "replace":
        state.packs.pop(earlier_version(state, pack), None)
    names = {OWN_PACK, *state.packs}
    name = next(each for n in count(1) if (each := _numbered(pack.name, f" ({n})", n)) not in names)
    rules = _with_free_ids(state, pack)
    renamed = pack._replace(name=name, rules=rules)
    state.packs[name] = text if renamed == pack else pack_text(renamed)
    state.set_aside.pop(name, None)
    settle(change)
    change.log(f"Pack added: {name}.")
    return Received(name, [rule.id for rule in rules if rule.system in ("", state.system)])


def _with_free_ids(state: State, pack: Pack) -> tuple[PackRule, ...]:
    held = [rule for each in state.read_packs() for rule in each.rules]
    ids = {rule.id for rule in held} | {rule.id for rule in systems.game(state.system).house_rules}
    titles = {rule.title for rule in held}
    rules = []
    for rule in pack.rules:
        rule_id = next(each for n in count(1) if (each := _numbered(rule.id, f"-{n}", n)) not in ids)
        title = next(each for n in count(1) if (each := _numbered(rule.title, f" ({n})", n)) not in titles)
        rules.append(rule._replace(id=rule_id, title=title))
        ids.add(rule_id)
    return tuple(rules)


def _numbered(name: str, suffix: str, number: int) -> str:
    return name + suffix if number > 1 else name
