"""Which items of a list are weapons, and what each is called."""

import re
from collections.abc import Iterator, Sequence

from gmkit.stat_blocks.vocabulary import Draft, Vocabulary
from gmkit.stat_blocks.wording import outside_brackets, without_brackets, words_of

_ARMS = frozenset(
    words_of(
        "pistol revolver handgun gun smg lmg mmg hmg rifle carbine shotgun cannon minigun launcher taser holdout bow "
        "crossbow grenade flashbang molotov flamethrower knife dagger sword katana wakizashi machete axe ax tomahawk "
        "spear club baton staff sap mace whip nunchaku shuriken spur razor handrazor claw blade bat cyberspur cybergun "
        "fang bite monowhip monosword polearm stiletto switchblade chainsaw garrote sai tonfa knuckles stunbaton "
        "smartgun slivergun scimitar rapier cutlass hatchet cudgel crowbar bola lance halberd naginata bayonet "
        "rocket laser"
    )
)
_MAKERS_AND_MODELS = frozenset(
    words_of(
        "colt beretta browning ruger hk heckler ingram uzi ak fn remington mossberg defiance enfield franchi steyr "
        "walther fichetti ceska savalette barrett sck panther hammerli raecor morrissey taurus stoner narcoject seco "
        "tiffani sandler glock predator manhunter roomsweeper slivergun warhawk crusader viper pulsar fubuki "
        "streetline armtech alpha squirt supersquirt vindicator cavalier thunderbolt antioch nitama eichiro vigorous "
        "aug spas valiant mauser luger winchester springfield kalashnikov"
    )
)
_NOT_ARMS = frozenset(
    words_of(
        "ammo ammunition clip clips magazine round rounds holster sheath commlink kit license permit sight scope "
        "silencer suppressor mount drone skill skillsoft activesoft autosoft cyberdeck shell arrow bolt grade "
        "reflexes cybereyes eyes datajack jacket vest coat armor suit link adapter system spell vent "
        "goggles glasses helmet case cleaning"
    )
)
_FITTED = re.compile(r"\s*\b(?:w/|with\b|loaded\b|in (?:a )?\w+ holster)|\s*(?::|\s[-–—]\s|\s{2,}|\0)", re.IGNORECASE)
_COUNT = re.compile(
    r"^(?:\[[^\]]*\]|\(?\d{1,2}\)? ?x?|x\d|an?|one|two|three|four|twin|dual|pair of)\s+|\s+[x×] ?\d+$", re.I
)
_FIRST_FIGURE = re.compile(
    r"DV|(?:(?:Heavy|Light|Hold-out|SMG|Rifle|Shotgun) )?(?:\d{1,2} )?\d+ ?\(\w+\)|(?:SS|SA|BF|FA)[/ ]"
)
"""Where a weapon's figures begin, in a table that has no brackets."""
_NATURAL = re.compile(r"natural weapons? ?[(\[:] ?([A-Za-z/ ]+?)(?: ?[:,(\[]| DV| (?=\d))(.*)", re.IGNORECASE)
_FOCUS = re.compile(
    r"(?i)weapon focus(?: \d)? ?[(\[](?:(?:force|rating) \d,? )?(?!force|rating)(?P<name>[a-z ]+)[,)\]]"
)
_NAMED_IN_PROSE = re.compile(r"(?:\b[A-Z][\w-]*(?: (?=[A-Z0-9])|\b)|\b\d[\w-]*\b ?){1,5}")


def name_and_details(item: str, words: Vocabulary) -> tuple[str, str]:
    """ "2 Ares Predators w/ silencer [9M]" is named "Ares Predators"."""
    if natural := _NATURAL.search(item):
        return natural[1].strip().capitalize(), f"natural, {natural[2]}"
    if focus := _FOCUS.match(item):
        return focus["name"].strip().capitalize(), ""
    item = _COUNT.sub("", item)
    if words.weapons.same(item):
        return item, ""
    fitted = _FITTED.search(outside_brackets(item))
    cut = fitted.start() if fitted and fitted.start() else len(item)
    for word in re.finditer(r" (?=\S)", item[:cut]):
        if words.has_weapon_figures(item[word.end() :].split()[0]) or _FIRST_FIGURE.match(item, word.end()):
            cut = word.start()
            break
    return _COUNT.sub("", item[:cut].strip(" ,")), item[cut:].strip()


def is_weapon(name: str, details: str, words: Vocabulary) -> bool:
    own = words_of(name)
    if not own or len(own) > 8:
        return False
    if words.weapons.same(name):
        return True
    last_arm = max((at for at, word in enumerate(own) if word in _ARMS), default=-1)
    if set(own[last_arm + 1 :]) & _NOT_ARMS or own[0] in ("ammo", "clip") or re.search(r"(?i)\b(?:of|for) ", name):
        return False
    named = (
        last_arm >= 0
        or own[-2:] == ("shock", "glove")
        or bool(set(own) & _MAKERS_AND_MODELS)
        or re.match(r"(?i)(?:hk|ak|m)-?\d\d", name)
    )
    return bool(named) or words.has_weapon_figures(details)


def is_a_gun(name: str) -> bool:
    return bool(set(words_of(name)) & _MAKERS_AND_MODELS or re.search(r"(?i)pistol|gun|rifle|smg|carbine|cannon", name))


def add_weapons(draft: Draft, items: Sequence[str], words: Vocabulary, *, all_are: bool = False) -> list[str]:
    """Returns the items that are no weapons."""
    others = []
    for item in (part for whole in with_their_figures(items, words) for part in _each_of_two(whole, words)):
        name, details = name_and_details(item, words)
        is_label = not details and set(words_of(name)) & _NOT_ARMS and not is_weapon(name, "", words)
        if is_weapon(name, details, words) or (all_are and not is_label and re.search(r"[^\W\d_]{2}", name)):
            weapon = words.weapon(draft, name, details)
            if weapon:
                draft.who.weapons.append(weapon)
            continue
        others.append(item)
        fitted = re.split(r"(?i),| and |w/|\bwith\b", details.strip("()[] ")) if "cyber" in name.lower() else []
        add_weapons(draft, [part.strip() for part in fitted if part.strip()], words)
    return others


def _each_of_two(item: str, words: Vocabulary) -> list[str]:
    """ "Knife and Ares Predator" is two weapons; "AK-97 with sling and smartgun link" is one."""
    found = re.search(r" (?:and|&) ", outside_brackets(item))
    if found is None or re.search(r"(?i)w/|\bwith\b", without_brackets(item[: found.start()])):
        return [item]
    parts = [item[: found.start()], item[found.end() :]]
    is_one_maker = words_of(parts[0])[-1:] in (("heckler",), ("h",), ("smith",))
    return (
        parts
        if not is_one_maker and any(is_weapon(*name_and_details(part, words), words) for part in parts)
        else [item]
    )


def with_their_figures(items: Sequence[str], words: Vocabulary) -> Iterator[str]:
    """Figures that follow a weapon between commas, and not in brackets, stay with it."""
    held = ""
    for item in items:
        first = item.split()[0]
        is_figure = words.has_weapon_figures(first) or re.match(
            r"(?:DV|AP|RC|SS|SA|BF|FA|Reach|Damage|Conc\w*|Ammo(?=:? ?\d)|Mode|Weight|ROF|Autofire)\b|"
            r"w/|\d+ ?\(\w+\)$",
            item,
        )
        if held and (is_figure or (item[0] in "[(" and not without_brackets(item))):
            held += f", {item}" if re.search(r"[(\[:]", held) else f": {item}"
            continue
        if held:
            yield held
        held = item
    if held:
        yield held


def add_weapons_of_prose(draft: Draft, text: str, words: Vocabulary) -> None:
    """For a block that lists none: the makes of gun that its description names, and what it says is carried."""
    names = [found[0].strip() for found in _NAMED_IN_PROSE.finditer(text)]
    names = [name for name in names if set(words_of(name)) & _MAKERS_AND_MODELS and not name.isalpha()]
    for clause in re.findall(r"(?i)\b(?:armed with|carr(?:y|ies|ying)|wield\w*|equipped with)\b([^.]*)", text):
        names += filter(None, (words.weapons.within(part) for part in re.split(r",| and | or ", clause)))
    before = len(draft.who.weapons)
    for name in dict.fromkeys(names):
        if not any(set(words_of(name)) <= set(words_of(weapon.name)) for weapon in draft.who.weapons):
            add_weapons(draft, [name], words)
    if found := [weapon.name for weapon in draft.who.weapons[before:]]:
        draft.doubt(f"Taken from the description, since no list has a weapon: {', '.join(found)}.")
