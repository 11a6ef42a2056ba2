"""A stat block as boxes of text, which take what books print. The editor and the party spreadsheet both use them."""

import re
from collections.abc import Mapping
from contextlib import suppress

from gmkit.errors import InputError
from gmkit.rules import Combatant, Weapon
from gmkit.stat_blocks import gear
from gmkit.stat_blocks.skills import read_skills
from gmkit.stat_blocks.vocabulary import MOST_RATING, Draft, Rated, Vocabulary
from gmkit.stat_blocks.wording import quoted, split_list
from gmkit.text import pick, plain, whole_number

SKILL = "skill:"
"""Starts the key of a box that holds one skill's rating."""
MORE = "more "
"""Starts the key of a box that adds to a list, and leaves what is in it: "more skills"."""
LISTS = ("skills", "weapons", "spells")
_LONGEST_LIST = 20_000
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(rf"(?i)(\d\d?)[-. ]+({'|'.join(_MONTHS)})\w*|({'|'.join(_MONTHS)})\w*[-. ]+(\d\d?)")


def boxes_of(who: Combatant, words: Vocabulary) -> dict[str, str]:
    """What `fill_boxes` reads back. A box with nothing in it is empty."""
    sheet = words.sheet
    found = {key: str(who.stats.get(key, "")) for key in (*sheet.attributes, *sheet.figures)}
    found |= {key: who.traits.get(key, "") for key in sheet.traits}
    pair = [found[key] for key in words.armor_keys]
    return found | {
        "armor": "/".join(each or "0" for each in pair) if any(pair) else "",
        "skills": ", ".join(words.write_skills(who)),
        "weapons": ", ".join(weapon_text(weapon, words) for weapon in who.weapons),
        "spells": ", ".join(words.write_spells(who)),
        "kind": who.kind,
        "notes": who.notes,
    }


def weapon_text(weapon: Weapon, words: Vocabulary) -> str:
    figures = words.write_weapon(weapon)
    return quoted(weapon.name) + (f" [{', '.join(figures)}]" if figures else "")


def fill_boxes(
    who: Combatant, typed: Mapping[str, str], words: Vocabulary, *, strict: bool = False, labelled: bool = False
) -> list[str]:
    """Change just what these boxes hold, and return what is doubtful.

    A box that cannot be read changes nothing; with `strict` it raises InputError. `labelled` means that an
    NPC's skills were typed under the game's own label for them, so that nothing about them need be guessed.
    """
    draft = Draft(who)
    before = boxes_of(who, words)
    # Skill bases and initiative are worked out from the attributes, so those go first.
    for key in sorted(typed, key=lambda key: (key in (*LISTS, "initiative"), key.startswith(SKILL))):
        if key in before and typed[key].split() == before[key].split() and key not in ("skills", "notes"):
            continue
        try:
            if key != "skills" or typed[key].split() != boxes_of(who, words)[key].split():
                _fill(draft, key, typed[key].strip(), words, labelled)
        except InputError as error:
            if strict:
                raise InputError(str(error), key) from error
            draft.doubt(str(error))
    words.rules.referee.complete(who)
    return draft.doubts


def _fill(draft: Draft, key: str, text: str, words: Vocabulary, labelled: bool) -> None:
    who, sheet = draft.who, words.sheet
    is_total = not who.player if labelled else None
    if key.removeprefix(MORE) in LISTS and len(text) > _LONGEST_LIST:
        raise InputError(f"{key.capitalize()}: that is longer than the limit of {_LONGEST_LIST:,} characters.")
    if key in sheet.attributes or key in sheet.figures:
        _stat(draft, key, plain(text), words)
    elif key in sheet.traits:
        if text:
            who.traits[key] = str(pick(text, sheet.traits[key], key.capitalize())) if sheet.traits[key] else text
        else:
            who.traits.pop(key, None)
    elif key.startswith(SKILL):
        _one_skill(draft, key.removeprefix(SKILL), plain(text), words, is_total)
    elif key == MORE + "skills":
        _more_skills(draft, text, words, is_total)
    elif key == MORE + "weapons":
        draft.who.weapons += _read_weapons(draft, text, [], words)
    elif key == MORE + "spells":
        _spells(draft, f"{boxes_of(who, words)['spells']}\n{text}", words)
    elif key == "skills":
        _skills(draft, text, words, is_total)
    elif key == "weapons":
        who.weapons = _read_weapons(draft, text, who.weapons, words)
    elif key == "spells":
        _spells(draft, text, words)
    elif key == "armor":
        _armor(draft, plain(text), words)
    elif key == "initiative":
        draft.printed[key] = plain(text)
        words.take_initiative(draft)
    elif key == "kind":
        who.kind = pick(text, sheet.kinds, "Kind") if text else ""
    elif key == "notes":
        who.notes = text
    else:
        raise InputError(f"A stat block has no '{key}' to edit.")


def _stat(draft: Draft, key: str, text: str, words: Vocabulary) -> None:
    label = key.replace("_", " ").capitalize()
    if text in ("", "-", "--"):
        draft.who.stats.pop(key, None)
        return
    rating = whole_number(text)
    if rating is None:
        rating = words.rating(key, text)
    if rating is None or abs(rating) > MOST_RATING:
        raise InputError(f"{label}: '{text}' is not a rating such as 4 or 4(6), up to {MOST_RATING}.")
    if re.fullmatch(r"\d*[.,]\d*[1-9]\d*", text):
        draft.doubt(f"The {key} of {text} is kept as {rating}: ratings are whole numbers.")
    left = re.fullmatch(r"(\d+) ?/ ?(\d+)", text)
    if left and int(left[1]) <= int(left[2]) == rating:
        draft.who.stats[key] = rating
        tracks = [track.key for track in words.rules.referee.tracks(draft.who)]
        (draft.who.damage if key in tracks else draft.who.spent)[key] = rating - int(left[1])
    draft.who.stats[key] = rating


def _as_typed(skill: Rated) -> Rated:
    """On one's own sheet, the second figure of "5 (7)" is simply the rating."""
    if skill.raised and not skill.narrower and not skill.is_bonus:
        return skill._replace(rating=skill.raised, raised=None)
    return skill


def _skills(draft: Draft, text: str, words: Vocabulary, is_total: bool | None) -> None:
    draft.who.skills, draft.who.specializations, draft.who.bonus_dice = {}, {}, {}
    _more_skills(draft, text, words, is_total)


def _more_skills(draft: Draft, text: str, words: Vocabulary, is_total: bool | None) -> None:
    """`is_total` is whether the ratings hold the attribute already, in a game where they may."""
    skills, unread = read_skills(re.sub(r"(?<=[\d)]) ?/ ?(?=[^\W\d_])", ", ", text), is_total)
    named = [skill._replace(name=_completed(skill.name, words.skills.all, by_start=True)) for skill in skills]
    for skill in named:
        if not skill.narrower:
            words.forget_skill(draft.who, skill.name)
    words.add_skills(draft, [_as_typed(skill) for skill in named])
    for piece in unread:
        draft.doubt(f"The skill '{piece}' has no rating.")


def _one_skill(draft: Draft, name: str, text: str, words: Vocabulary, is_total: bool | None) -> None:
    who = draft.who
    if not text:
        words.forget_skill(who, name)
        who.specializations.pop(name, None)
        who.bonus_dice.pop(name, None)
        return
    skills, unread = read_skills(f"Skill {re.sub(r'[.,]00?$', '', text)}", is_total)
    if len(skills) != 1 or unread or not re.fullmatch(r"\+?\d\d?(?:[.,]00?| ?[(\[].*)?", text):
        raise InputError(f"{name}: '{text}' is not a rating such as 4 or 4(6).")
    order = list(who.skills)
    words.forget_skill(who, name)
    words.add_skills(draft, [_as_typed(skills[0])._replace(name=name)])
    who.skills = {skill: who.skills[skill] for skill in (*order, *who.skills) if skill in who.skills}


def _listed(text: str, known: list[str]) -> list[str]:
    """A name that is known, or is in quotation marks, stays whole, though it may hold a comma or an "or"."""
    held = re.findall(r'(?:^|[,;\n] *)"([^"]+)"(?= ?\[| *[,;\n]|$)', text)
    held += sorted((name for name in known if name in text and quoted(name) != name), key=len, reverse=True)
    for at, name in enumerate(held):
        text = text.replace(f'"{name}"', name).replace(name, f"\1{at}\1")
    return [re.sub("\1(\\d+)\1", lambda found: held[int(found[1])], part) for part in split_list(text)]


def _completed(name: str, known: list[str], by_start: bool = False) -> str:
    """The one known name that has words which these start: "pred" is the Ares Predator.

    With `by_start`, only its first words will do, so that "Tactics" does not become "Small Unit Tactics".
    """
    if by_start:
        known = [each for each in known if each.lower().startswith(name.lower()) and name.islower()]
    with suppress(InputError):
        return str(pick(name, known, ""))
    return name


def _read_weapons(draft: Draft, text: str, old: list[Weapon], words: Vocabulary) -> list[Weapon]:
    """A weapon that is written as before, or by its bare name, stays as it was, with the rounds that it has fired."""
    found = []
    known = [*words.sheet.weapons, *(weapon.name for weapon in old)]
    for item in gear.with_their_figures(_listed(text, known), words):
        same = next(
            (
                each
                for each in old
                if item.replace('"', "").lower()
                in (weapon_text(each, words).replace('"', "").lower(), each.name.lower())
            ),
            None,
        )
        if same:
            old = [each for each in old if each is not same]
            found.append(same)
            continue
        bracketed = re.fullmatch(r"(.+?) ?(\[.*\])", item)
        name, details = (bracketed[1], bracketed[2]) if bracketed else gear.name_and_details(item, words)
        weapon = words.weapon(draft, name if details else _completed(name, list(words.sheet.weapons)), details)
        if weapon:
            weapon.fired = next((each.fired for each in old if each.name == weapon.name), 0)
            found.append(weapon)
    return found


def _spells(draft: Draft, text: str, words: Vocabulary) -> None:
    who = draft.who
    old = dict(zip((text.replace('"', "") for text in words.write_spells(who)), who.spells, strict=True))
    old |= {spell: spell for spell in who.spells}
    who.spells = []
    for item in _listed(text, [*words.sheet.spells, *old.values()]):
        if item in old and old[item] in who.spells:
            continue
        if item in old:
            who.spells.append(old[item])
        else:
            words.add_spell(draft, _completed(item, list(words.sheet.spells)))
    who.spell_figures = {name: figures for name, figures in who.spell_figures.items() if name in who.spells}
    words.doubt_spells(draft, [spell for spell in who.spells if spell not in old])


def _armor(draft: Draft, text: str, words: Vocabulary) -> None:
    stats = draft.who.stats
    if date := _DATE.fullmatch(text):
        figures = int(date[1] or date[4]), _MONTHS.index((date[2] or date[3]).lower()) + 1
        first, second = sorted(figures, reverse=words.armor_falls)
        draft.doubt(f"A spreadsheet has made a date, '{text}', of the armour. It is taken as {first}/{second}.")
        text = f"{first}/{second}"
    if not text:
        for key in words.armor_keys:
            stats.pop(key, None)
        return
    names = [str(row.label) for row in words.armor_rows()]
    trial = Draft(Combatant(""), items={"armor": [_completed(item, names) for item in _listed(text, names)]})
    words.wear(trial, trial.listed())
    worn = [trial.who.stats[key] for key in words.armor_keys]
    if not any(worn) and not re.fullmatch(r"(?i)0 ?/ ?0|0|none|-", text):
        raise InputError(
            f"Armour: '{text}' is neither two ratings, such as 8/6, nor in a table.{words.armor.hint(text)}"
        )
    stats.update(zip(words.armor_keys, worn, strict=True))
    draft.doubts += trial.doubts
