"""How Cyberpunk RED prints a stat block."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from gmkit.rules import Combatant, Weapon
from gmkit.stat_blocks.vocabulary import Draft, Rated, Vocabulary, rating_of
from gmkit.stat_blocks.wording import Names, without_brackets
from gmkit.systems.cpr import stats
from gmkit.systems.cpr.weapons import magazine, weapon_row

_HEADINGS = {
    "intelligence": "int intelligence",
    "reflexes": "ref reflex reflexes",
    "dexterity": "dex dexterity",
    "technique": "tec tech technique technology",
    "cool": "cool coolness",
    "willpower": "wil will willpower",
    "luck": "luck",
    "move": "mov move movement",
    "body": "bod body",
    "empathy": "emp empathy",
    "hp": "hp",
    "armor": "sp armor armour",
}
_DAMAGE = re.compile(r"(?i)(?<!\w)(\d{1,2}) ?d6\b")
_HIGHEST_LEVEL = 10
_SHORT_WORDS = {r"\bV\.? ?H(?:eavy)?\b": "Very Heavy", r"\bL\b": "Light", r"\bM\b": "Medium", r"\bH(?:vy)?\b": "Heavy"}
_MELEE_BY_DICE = {"1d6": "Light melee", "2d6": "Medium melee", "3d6": "Heavy melee", "4d6": "Very heavy melee"}
_GUN_WORDS = re.compile(r"(?i)pistol|gun|rifle|launcher|thrower|cannon|molotov|grenade|\bmag\b")
_PLACES = ("head", "body")


def _in_full(text: str) -> str:
    for short, word in _SHORT_WORDS.items():
        text = re.sub(short, word, text)
    return text


class CyberpunkRed(Vocabulary):
    stat_words = MappingProxyType({word: keys for keys, words in _HEADINGS.items() for word in words.split()})
    core = tuple(name for name in stats.STATS.values() if name != "luck")
    telling = ("reflexes", "dexterity")
    skills_label = "Skill bases"
    contact_ratings = ("Reputation", "Loyalty")
    armor_keys = ("head_sp", "body_sp")
    armor_falls = False
    examples = MappingProxyType(
        {
            "skills": "Handgun 12, Evasion 10, Perception 9",
            "weapons": "Heavy pistol, poor SMG, Wolvers [3d6]",
            "armor": "Kevlar, or 7/11 for head and body",
        }
    )

    def rating(self, key: str, printed: str) -> int | None:
        """ "6/8" is what is left of 8. What is left counts, but for HP and LUCK, which come back."""
        if key in ("hp", "luck"):
            found = re.match(r"(?:\d+ ?/ ?)?(\d+)", printed)
            return int(found[1]) if found else None
        return rating_of(printed.partition("/")[0])

    def add_skills(self, draft: Draft, skills: Sequence[Rated]) -> None:
        """Books print an NPC's bases, STAT included. A stat block holds levels, so that an edited STAT counts."""
        who = draft.who
        names = [self._skill_name(draft, skill) for skill in skills]
        linked = [stats.skill_stat(self.rules, who, without_brackets(name)) for name in names]
        look_like_bases = not who.player and all(
            s.rating >= (stat or 0) for s, stat in zip(skills, linked, strict=True)
        )
        if skills and look_like_bases and all(s.is_total is None and s.rating <= _HIGHEST_LEVEL for s in skills):
            draft.doubt("Its skills are taken as bases, with the STAT in them, though they could be levels.")
        for skill, name, stat in zip(skills, names, linked, strict=True):
            is_base = skill.is_total
            if is_base is None:
                is_base = look_like_bases or skill.rating > _HIGHEST_LEVEL
            level = skill.rating - (stat or 0) if is_base else skill.rating
            if level > 0 or (who.player and stat is not None):
                who.skills[name] = level
            elif level < 0:
                who.skills[name] = level
                draft.doubt(f"The base of {name}, {skill.rating}, is below its STAT of {stat}.")

    def _skill_name(self, draft: Draft, skill: Rated) -> str:
        name = self.spelled_skill(draft, skill.name)
        is_one_skill = name == "Martial Arts" or not skill.narrower
        return name if is_one_skill else f"{name} ({skill.narrower})"

    def write_skills(self, who: Combatant) -> list[str]:
        """An NPC's as bases, a player's as levels."""
        written = []
        for name, level in who.skills.items():
            stat = None if who.player else stats.skill_stat(self.rules, who, without_brackets(name))
            written.append(f"{name} {level + (stat or 0)}")
        return written

    def has_weapon_figures(self, text: str) -> bool:
        return bool(_DAMAGE.search(text))

    def weapon(self, draft: Draft, name: str, details: str) -> Weapon | None:
        said = _in_full(f"{name} {details}")
        bare = re.sub(r"(?i)^(?:poor|standard|excellent|[PE]Q)(?: quality)? | weapon$", "", _in_full(name))
        if bare.lower() == "brawling":
            return None
        weapon = Weapon(self.weapons.same(bare) or name)
        dice = _DAMAGE.search(details)
        damage = f"{dice[1]}d6" if dice else ""
        kind = self.weapons.same(bare) or self.weapons.within(_in_full(details)) or self.weapons.within(bare)
        if kind is None and "grenade" in name.lower():
            kind = self.weapons.same("Thrown grenade")
        elif kind is None and not _GUN_WORDS.search(said):
            kind = _MELEE_BY_DICE.get(damage)
        row = weapon_row(self.rules, kind) if kind else None
        if kind and kind != weapon.name:
            weapon.figures["weapon"] = kind
        if damage and (row is None or row.text("Damage") not in (damage, "BODY")):
            weapon.figures["damage"] = damage
        if re.search(r"(?i)\bpoor\b|\bPQ\b", said):
            weapon.figures["poor"] = "yes"
        rounds = re.search(r"(?i)\bmag(?:azine)?[ :=/]*(\d{1,3})", details)
        weapon.capacity = int(rounds[1]) if rounds else magazine(row)
        if row is None:
            draft.doubt(f"No table has the weapon '{name}', so its kind must be picked.{self.weapons.hint(name)}")
        return weapon

    def write_weapon(self, weapon: Weapon) -> list[str]:
        figures = weapon.figures
        parts = [figures.get("weapon", ""), figures.get("damage", ""), "poor" if figures.get("poor") else ""]
        if weapon.capacity != magazine(weapon_row(self.rules, figures.get("weapon", weapon.name))):
            parts.append(f"Mag {weapon.capacity}")
        return [part for part in parts if part]

    def wear(self, draft: Draft, items: Sequence[str]) -> None:
        """Armour that names no place covers both. Of several at one place, the best counts."""
        placed: dict[str, int] = {}
        anywhere = 0
        listed = draft.listed("armor")
        for item in filter(None, [draft.printed.get("armor", ""), *items]):
            text = _in_full(item)
            known = self.armor.within(text)
            if "shield" in text.lower() or not (known or item in listed or re.search(r"\bSP\b|^\d+ ?/", text)):
                continue
            if both := re.fullmatch(r"(?:SP:? ?)?(\d{1,2}) ?/ ?(\d{1,2})(?: SP)?", text):
                placed = {"head": int(both[1]), "body": int(both[2])}
                continue
            each = re.findall(r"(?i)\b(head|body)\b(?: SP)?[ :=]*(\d{1,2})\b", text)
            placed |= {place.lower(): int(sp) for place, sp in each}
            found = re.search(r"(?i)SP[ :=]*(?:\d+/)?(\d{1,2})|(\d{1,2}) ?SP|^(\d{1,2})$", text)
            sp = int(next(filter(None, found.groups()))) if found else 0
            sp = sp or (self.rules.table("armor").row(known).number("SP") if known else 0)
            places = [place for place in _PLACES if re.search(rf"(?i)\b{place}\b", text)]
            if not each:
                placed |= {place: max(sp, placed.get(place, 0)) for place in places}
                anywhere = anywhere if places else max(anywhere, sp)
            if not (sp or each) and not places:
                draft.doubt(f"No table has the armour '{item}', so it is not counted.{self.armor.hint(item)}")
            if known and (penalty := self.rules.table("armor").row(known).number("Penalty")):
                draft.doubt(f"{known} has a penalty of {penalty}. It is taken to be in the printed figures already.")
        for place in _PLACES:
            draft.who.stats[f"{place}_sp"] = placed.get(place, anywhere)

    def finish(self, draft: Draft) -> None:
        who = draft.who
        printed = who.stats.pop("hp", None)
        if printed and printed != stats.max_hp(self.rules, who):
            who.stats["hp"] = printed
        if draft.level_of(r"cyberarm"):
            who.traits["cyberarm"] = "yes"
        if interface := Names(who.skills).same("Interface"):
            who.stats["interface"] = who.skills.pop(interface)
        self.take_initiative(draft)

    def take_initiative(self, draft: Draft) -> None:
        who = draft.who
        initiative = rating_of(draft.printed.get("initiative", ""))
        if initiative and "reflexes" in who.stats and initiative > who.stats["reflexes"]:
            who.stats["initiative_bonus"] = initiative - who.stats["reflexes"]


VOCABULARY = CyberpunkRed
