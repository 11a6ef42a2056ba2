"""Ready-made stat blocks: the game's, and the GM's own."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice

from gmkit.campaign.change import Change
from gmkit.campaign.fight.tracker import combatant
from gmkit.campaign.records import copy_of
from gmkit.campaign.state import State
from gmkit.errors import InputError
from gmkit.reference import Entry
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.stat_changes import take_back
from gmkit.text import pick, slug

_LONGEST_NAME = 80
_MOST_OFFERED = 20


def templates(state: State) -> dict[str, Combatant]:
    """By name. One of the GM's own takes the place of the game's of that name."""
    return {npc.name: npc for npc in state.ruleset().referee.npcs()} | state.game.npcs


def npc_names(state: State) -> list[str]:
    """The GM's own NPCs and the game's, as the add box takes them."""
    return list(dict.fromkeys([*state.game.npcs, *names_in(state.ruleset())]))


@lru_cache(maxsize=4)
def names_in(rules: Ruleset) -> list[str]:
    """Those of the game's further table are in small letters, since "Fixer" may be a player."""
    built_in = {entry.id for entry in rules.game.entries}
    further = [row.label.lower() for row in rules.npc_rows.values() if row.table.id in built_in]
    return [npc.name for npc in rules.referee.npcs()] + further


def library_names(rules: Ruleset, typed: str) -> list[str]:
    """A library's first few NPCs that have words which start as these do. They are too many to offer at once."""
    wanted = slug(typed)
    found = (row.label.lower() for key, row in rules.npc_rows.items() if wanted and f"-{wanted}" in f"-{key}")
    return list(islice(found, _MOST_OFFERED))


def _from_library(rules: Ruleset, typed: str, whole: bool) -> Combatant | None:
    """By its name, or unless `whole` by some of its words."""
    rows = rules.npc_rows
    if not rows or (whole and " " not in typed):
        return None
    from gmkit.stat_blocks.table_rows import library_npc, npc_of

    for wanted in dict.fromkeys((slug(typed), slug(typed).removesuffix("s"))):
        if found := library_npc(rules, wanted):
            return found
        partly = {row.label: row for key, row in rows.items() if wanted and f"-{wanted}-" in f"-{key}-"}
        if partly and not whole:
            return npc_of(rules, partly[pick(wanted, partly, "NPC")])
    return None


def find_template(state: State, typed: str, *, whole: bool = False) -> Combatant | None:
    """A copy of the NPC that `typed` names, in the singular or plural: by some of its words, unless `whole`."""
    known = templates(state)
    for wanted in dict.fromkeys((slug(typed), slug(typed).removesuffix("s"), slug(typed).removesuffix("es"))):
        exact = [name for name in known if slug(name).replace("-", "") == wanted.replace("-", "")]
        if exact:
            return copy_of(known[exact[0]])
        worked_out = state.ruleset().referee.npc(typed)
        if worked_out and not (whole and " " not in typed):  # "Raven" is a player, and "raven" Black ICE
            return worked_out
        if wanted in state.ruleset().npc_rows and (listed := _from_library(state.ruleset(), typed, whole)):
            return listed
        partly = [name for name in known if wanted and f"-{wanted}-" in f"-{slug(name)}-"]
        if partly and not whole:
            return copy_of(known[pick(wanted, partly, "NPC")])
    return _from_library(state.ruleset(), typed, whole)


def save_npc(change: Change, combatant_id: str, name: str = "") -> None:
    """Keep a combatant's stat block, unhurt and fully loaded, as one of the GM's own NPCs."""
    source = combatant(change.game.fight, combatant_id)
    name = " ".join(name.split()) or source.name
    _check_name(name)
    change.game.npcs[name] = replace(fresh(source), name=name, id="", player=False, template="", group="")
    change.log(f"Saved the NPC {name}.")


def own_npc(state: State, name: str) -> Combatant:
    if name not in state.game.npcs:
        raise InputError(f"There is no NPC '{name}' of your own.")
    return state.game.npcs[name]


def new_npc(change: Change, like: str = "") -> str:
    """A blank NPC of the GM's own, or a copy of the one that `like` names. Returns its name."""
    model = Combatant("New NPC")
    if like:
        found = copy_of(change.game.npcs[like]) if like in change.game.npcs else find_template(change.state, like)
        model = found or Combatant(" ".join(like.split())[:_LONGEST_NAME])
    stem = re.sub(r" [0-9]+$", "", model.name)
    names = (f"{stem} {number}" if number > 1 else model.name for number in count(1))
    model.name = next(name for name in names if name not in change.game.npcs)
    _check_name(model.name)
    change.game.npcs[model.name] = model
    change.log(f"Made the NPC {model.name}.")
    return model.name


def rename_npc(change: Change, name: str, new_name: str) -> str:
    npc, new_name = own_npc(change.state, name), " ".join(new_name.split())
    _check_name(new_name)
    if new_name != name and new_name in change.game.npcs:
        raise InputError(f"There is an NPC '{new_name}' already.")
    npc.name = new_name
    change.game.npcs = {new_name if key == name else key: each for key, each in change.game.npcs.items()}
    return new_name


def _check_name(name: str) -> None:
    if not slug(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"An NPC's name needs a letter or a digit, and at most {_LONGEST_NAME} characters.")


def delete_npc(change: Change, name: str) -> None:
    del change.game.npcs[pick(name, change.game.npcs, "NPC")]
    change.log(f"Deleted the NPC {name}.")


def fresh(source: Combatant) -> Combatant:
    """A copy with nothing that happened to it in play."""
    copy = replace(copy_of(source), damage={}, spent={}, initiative=None, inputs={})
    # Implants stay with a stat block. A drug or a spell does not.
    copy.marks = {key: mark for key, mark in copy.marks.items() if mark.changes and mark.until == "never"}
    for key in copy.changed.keys() - copy.marks.keys():
        take_back(copy, key)
    copy.encounter = copy.master = ""
    for weapon in copy.weapons:
        weapon.fired = 0
    return copy


def printed_people(state: State) -> list[Combatant]:
    """The players and the GM's own NPCs, as print shows them: with nothing that happened in play."""
    players = [fresh(each) for each in state.game.fight.combatants if each.player]
    return [*players, *state.game.npcs.values()]


def npc_entries(state: State) -> list[Entry]:
    """The GM's own NPCs as a table with a card for each row; nothing if there are none."""
    npcs = list(state.game.npcs.values())
    if not npcs:
        return []
    sheet = state.ruleset().referee.sheet()
    stats = {
        key: short for key, short in {**sheet.attributes, **sheet.figures}.items() if any(key in n.stats for n in npcs)
    }
    words = {
        "Skills": [", ".join(f"{skill} {rating}" for skill, rating in npc.skills.items()) for npc in npcs],
        "Weapons": [", ".join(weapon.name for weapon in npc.weapons) for npc in npcs],
        "Spells": [", ".join(npc.spells) for npc in npcs],
        "Notes": ["; ".join(filter(None, (npc.kind, *npc.traits.values(), npc.notes))) for npc in npcs],
    }
    words = {heading: cells for heading, cells in words.items() if any(cells)}
    rows = tuple(
        (npc.name, *(str(npc.stats.get(key, "-")) for key in stats), *(cells[place] for cells in words.values()))
        for place, npc in enumerate(npcs)
    )
    columns = ("NPC", *stats.values(), *words)
    return [Entry("own-npcs", "Your NPCs", state.system, "NPCs", columns, rows, cards="npcs")]
