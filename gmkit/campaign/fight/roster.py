"""Who is in the fight: the add box, stat blocks, groups and leaving."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight.npcs import find_template, npc_names
from gmkit.campaign.fight.tracker import advance, combatant, roll_initiative
from gmkit.errors import InputError
from gmkit.rules import Combatant, Fight
from gmkit.text import whole_number

MOST_COMBATANTS = 200
MOST_RATING = 200
LONGEST_NAME = 80
EDITABLE = (
    "name",
    "player",
    "kind",
    "group",
    "hidden",
    "ally",
    "stats",
    "skills",
    "traits",
    "weapons",
    "spells",
    "notes",
)

_COUNT_LAST = re.compile(r"(.+?)(?:\s+x|\s*[×*])\s*([0-9]{1,6})", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"([0-9]{1,6})(\s*[x×*]\s+|\s*[×*]|\s+)(.+)", re.IGNORECASE)
_PREFIX = re.compile(r"(player|pc|npc|ally|hidden)(?::\s*|\s+)(?![0-9]+$)(.+)", re.IGNORECASE)
_NEAREST_SHOWN = 3


class Wanted(NamedTuple):
    name: str
    copies: int | None = None
    side: str = ""
    """"player", "npc" or "ally", where the GM said which."""
    hidden: bool = False


def read_add_box(text: str) -> list[Wanted]:
    """ "Kestrel, ganger x6, 2 guards, npc Boss, player Heavy, hidden sniper, ally street mage"."""
    wanted = [_read_one(" ".join(part.split())) for part in re.split(r"[,;\n]", text) if part.strip()]
    if not wanted:
        raise InputError("Type a player's name, or an NPC such as 'ganger x6'.")
    return wanted


def _read_one(name: str) -> Wanted:
    copies, side, hidden = None, "", False
    while side != "player" and (said := _PREFIX.fullmatch(name)):
        word, name = said[1].lower(), said[2]
        if word == "hidden":
            hidden = True
        else:
            side = "player" if word == "pc" else word
    if side != "player" and (last := _COUNT_LAST.fullmatch(name)):
        name, copies = last[1], int(last[2])
    elif side != "player" and (first := _COUNT_FIRST.fullmatch(name)):
        name, copies = first[3], int(first[1])
    if copies is not None and not 1 <= copies <= MOST_COMBATANTS:
        raise InputError(f"Add 1 to {MOST_COMBATANTS} of '{name}', not {copies}.")
    return Wanted(name, copies, side, hidden)


def add(change: Change, text: str, *, hidden: bool = False, only_npcs: bool = False) -> list[Combatant]:
    """Add what the add box names. `hidden` keeps the NPCs among them from the players."""
    added = []
    for wanted in read_add_box(text):
        model = _model(change, wanted, only_npcs)
        model.ally = wanted.side == "ally"
        model.hidden = wanted.hidden or (hidden and not model.player)
        added += join(change, model, wanted.copies or 1)
    return added


def _model(change: Change, wanted: Wanted, only_npcs: bool) -> Combatant:
    """A name with a capital is a player's, unless an NPC has just that name. Any other must name an NPC."""
    name, side = wanted.name, wanted.side
    may_be_player = not (side or wanted.copies or wanted.hidden or only_npcs or name[0].islower())
    if side == "player" and not only_npcs:
        return Combatant(name, player=True)
    is_proper_name = may_be_player or bool(side and not name[0].islower())
    if template := find_template(change.state, name, whole=is_proper_name):
        template.template = template.template or template.name
        return template
    if may_be_player or side:
        return Combatant(name, player=may_be_player)
    known = {each.lower(): each for each in npc_names(change.state)}
    nearest = [known[each] for each in get_close_matches(name.lower(), known, _NEAREST_SHOWN, cutoff=0)]
    blank = f"Type 'npc {name}' for a blank NPC"
    if not (only_npcs or wanted.copies):
        blank += f", or '{name[0].upper()}{name[1:]}' with a capital for a player"
    raise InputError(f"There is no NPC '{name}'. The nearest are {', '.join(nearest)}. {blank}.")


def join(change: Change, model: Combatant, copies: int = 1) -> list[Combatant]:
    """Add copies under names of their own. NPCs who join mid-round roll their initiative at once."""
    fight = change.game.fight
    if len(fight.combatants) + copies > MOST_COMBATANTS:
        raise InputError(f"That is past the limit of {MOST_COMBATANTS} combatants.")
    _check_name(fight, model, unique=model.player)
    added = []
    for name in _names(fight, model.name, copies):
        each = records.copy_of(model)
        each.name, each.id = name, new_id(fight)
        change.rules.referee.complete(each)
        fight.combatants.append(each)
        added.append(each)
    names = added[0].name if copies == 1 else f"{added[0].name} to {added[-1].name}"
    change.log(f"{names} {'join' if copies > 1 else 'joins'}{' the party' if model.player else ''}.")
    if fight.round:
        roll_initiative(change)
    return added


def new_id(fight: Fight) -> str:
    taken = {each.id for each in fight.combatants} | {timer.id for timer in fight.timers}
    fight.numbered += 1
    while f"c{fight.numbered}" in taken:  # an exported campaign may have been edited by hand
        fight.numbered += 1
    return f"c{fight.numbered}"


def _names(fight: Fight, name: str, copies: int) -> list[str]:
    numbered = (
        re.fullmatch(rf"{re.escape(name)}(?: ([0-9]+))?", each.name, re.IGNORECASE) for each in fight.combatants
    )
    highest = max((int(found[1] or 1) for found in numbered if found), default=0)
    return [name] if copies == 1 and not highest else [f"{name} {highest + 1 + place}" for place in range(copies)]


def _check_name(fight: Fight, each: Combatant, *, unique: bool) -> None:
    if not 0 < len(each.name) <= LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} characters.")
    if unique and any(other.id != each.id and other.name.lower() == each.name.lower() for other in fight.combatants):
        raise InputError(f"{each.name} is here already.")


def remove(change: Change, ids: Iterable[str]) -> None:
    """Take combatants out, with all that is remembered about them. The turn moves only if it was theirs."""
    fight = change.game.fight
    leaving = {combatant(fight, combatant_id).id: combatant(fight, combatant_id).name for combatant_id in ids}
    fight.combatants = [each for each in fight.combatants if each.id not in leaving]
    for holder in (fight, *fight.combatants):
        holder.marks = {key: mark for key, mark in holder.marks.items() if key.partition("@")[2] not in leaving}
        holder.inputs = {key: kept for key, kept in holder.inputs.items() if key.partition("@")[2] not in leaving}
    if fight.network:
        fight.network.places = {who: place for who, place in fight.network.places.items() if who not in leaving}
    change.game.due = [due for due in change.game.due if not {due.who, *due.targets} & set(leaving)]
    if leaving:
        change.log(f"{', '.join(leaving.values())} {'leaves' if len(leaving) == 1 else 'leave'}.")
    if not fight.combatants:
        fight.round, fight.current, fight.taken, fight.interrupted, fight.timers = 0, None, [], [], []
    elif fight.current and fight.current.who in leaving:
        advance(change)


def edit(change: Change, combatant_id: str, changes: Mapping[str, Any]) -> None:
    """Set any of `EDITABLE`, each whole and as JSON. Ratings may be typed text; a blank one is dropped."""
    fight = change.game.fight
    each = combatant(fight, combatant_id)
    values = dict(changes)
    for key in values:
        if key not in EDITABLE:
            raise InputError(f"A stat block has no '{key}' to edit.")
        if key in ("stats", "skills"):
            values[key] = read_ratings(values[key])
    try:
        edited = records.load(Combatant, {"name": each.name} | values, each.name)
    except ValueError as error:
        raise InputError(f"{each.name}: {error}.") from error
    for key in values:
        setattr(each, key, getattr(edited, key))
    each.name = " ".join(each.name.split())
    _check_name(fight, each, unique=True)
    change.rules.referee.complete(each)


def read_ratings(typed: Mapping[str, object]) -> dict[str, int]:
    ratings = {}
    for name, value in typed.items():
        text = "" if value is None else str(value).strip()
        rating = whole_number(text)
        if text and (rating is None or abs(rating) > MOST_RATING):
            raise InputError(f"{name}: '{text}' is not a whole number up to {MOST_RATING}.", name)
        if rating is not None:
            ratings[name.strip()] = rating
    return ratings


def group(change: Change, ids: Iterable[str], together: bool = True) -> None:
    """Let combatants share one initiative, the best that they have; or let each have their own again."""
    members = [combatant(change.game.fight, combatant_id) for combatant_id in ids]
    best = max((each.initiative for each in members if each.initiative is not None), default=None)
    name = new_id(change.game.fight) if together else ""
    for each in members:
        each.group = name
        each.initiative = best if together else each.initiative
