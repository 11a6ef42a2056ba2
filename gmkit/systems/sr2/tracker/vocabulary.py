"""How Shadowrun 2 prints a stat block."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from gmkit.rules import Combatant, Weapon
from gmkit.stat_blocks import armor
from gmkit.stat_blocks.vocabulary import Draft, Rated, Vocabulary, rating_of
from gmkit.systems.sr2.character import natural_reaction
from gmkit.systems.sr2.magic.spell_inputs import known_spell
from gmkit.systems.sr2.tracker import stat_blocks, weapon_text

_HEADINGS = {
    "body": "b bd bdy bod body",
    "quickness": "q qk qu qkn qck quk qik qui quic quick quickness",
    "strength": "s st str stg stre strn strength",
    "charisma": "c ch cha chr chm char charisma",
    "intelligence": "i in int intel intelligence",
    "willpower": "w wi wl wp wll wpr wil will willpower",
    "essence": "e es esn ess essence",
    "magic": "m ma mg mgc mag magic",
    "reaction": "r re rx rxn rct rtn rea reac react reaction",
    "initiative": "ini init initiative",
    "armor": "arm armor armour",
    "attacks": "attack attacks",
}
_DICE = re.compile(r"(?i)(\d) ?(?:\((\d)\) ?)?d(?: ?6|\b)")
_FIRST_FIGURE = re.compile(r"\d+(?: ?[(\[]\d+[)\]])?")
_FIGHTING_SKILLS = ("Firearms", "Gunnery", "Armed Combat", "Unarmed Combat", "Sorcery", "Conjuring", "Stealth")
_CONCENTRATION_LEAD = 2
"""A concentration stands this far above its general skill (SR2 p. 70)."""
_METATYPES = {
    "human": "human",
    "elf": "el(?:f|ves|ven)",
    "ork": "or[kc]s?",
    "dwarf": "dwar(?:f|ves)",
    "troll": "trolls?",
}
_TRAITS = {
    "smartlink": {
        "smartlink II": r"smart ?link.?(?:II|2)\b",
        "smartlink": r"smart ?(?:gun )?link",
        "smart goggles": "smart goggles",
    },
    "vision": {"thermographic": "thermo", "low-light": "low.?light"},
}
_POOLS = {"combat pool": "combat", "magic pool": "(?:magic|spell)", "karma": "karma"}


class Shadowrun2(Vocabulary):
    stat_words = MappingProxyType({word: keys for keys, words in _HEADINGS.items() for word in words.split()})
    core = tuple(stat_blocks.ATTRIBUTES)[:6]
    telling = ("quickness",)
    contact_ratings = ("Level",)
    armor_keys = ("ballistic", "impact")
    examples = MappingProxyType(
        {
            "skills": "Firearms 4 (Pistols 6), Unarmed Combat 3",
            "weapons": "Knife, Colt Manhunter [Heavy Pistol, 16(c), 9M]",
            "armor": "Armour jacket, or 5/3",
            "spells": "Mana Bolt 4, Sleep 5",
        }
    )

    def rating(self, key: str, printed: str) -> int | None:
        """A critter has "15/8" for Body and armour, and "7x3" for Quickness and its running multiplier."""
        printed = re.sub(r"(?i)\s*\+?\s*\(?\+?(?<![\d.])\d ?(?:\(\d\))?d6?\b.*", "", printed)
        if key == "reaction":
            printed = re.sub(r"^(\d+) ?/ ?(\d+)$", r"\1(\2)", printed)
        if key in stat_blocks.ATTRIBUTES:
            printed = re.sub(r"(?<=[\d)])\s*(?:[/x×X]\s*\d*.*|[A-Z])$", "", printed)
        if key == "essence":
            printed = re.sub(r"^\((.*)\)$", r"\1", printed)
        return rating_of(printed)

    def rival(self, text: str) -> str:
        """The third edition has the same attributes, but a skill for each kind of gun."""
        own = len(re.findall(r"\b(?:Firearms|Armed Combat)\b", text))
        later = len(re.findall(r"\b(?:Pistols|SMGs?|Assault Rifles|Edged Weapons):? \d", text))
        return "Shadowrun 3" if later > 1 and not own and "Knowledge Skills" in text else ""

    def add_skills(self, draft: Draft, skills: Sequence[Rated]) -> None:
        known = draft.who.skills
        for skill in skills:
            if etiquette := re.fullmatch(r"(?i)(.+) et(?:iq\w*)?|et(?:iq\w*)?[ -]+(.+)", skill.name):
                skill = skill._replace(name=f"Etiquette ({etiquette[1] or etiquette[2]})")
            elif re.fullmatch(r"(?i)et(?:iq\w*)?", skill.name):
                skill = skill._replace(name="Etiquette")
            name = self.spelled_skill(draft, skill.name)
            if skill.narrower and skill.is_bonus and name == "Etiquette":
                skill, name = skill._replace(narrower=""), f"{name} ({skill.narrower})"
            if skill.narrower and skill.raised:
                known[name], known[f"{name} ({skill.narrower})"] = skill.rating, skill.raised
            elif skill.narrower:
                known[f"{name} ({skill.narrower})"] = skill.rating
            else:
                known[name] = skill.rating
                if skill.raised:
                    draft.who.bonus_dice[name] = skill.raised - skill.rating
        if raised := [f"{s.name} {s.raised}" for s in skills if s.raised and not (s.narrower or s.is_bonus)]:
            draft.doubt(f"A second rating is taken to count in every test: {', '.join(raised)}.")

    def write_skills(self, who: Combatant) -> list[str]:
        raised = {name: f" ({extra:+d})" for name, extra in who.bonus_dice.items()}
        return [f"{name} {rating}{raised.get(name, '')}" for name, rating in who.skills.items()]

    def has_weapon_figures(self, text: str) -> bool:
        return bool(weapon_text.DAMAGE.search(text))

    def weapon(self, draft: Draft, name: str, details: str) -> Weapon | None:
        weapon = Weapon(self.weapons.same(name) or name)
        weapon_text.read_figures(self.rules, draft, weapon, details)
        like = weapon.figures.get("weapon") or weapon.figures.get("grenade", "")
        if self.weapons.same(name) or "damage" in weapon.figures:
            return weapon
        if self.weapons.same(like):
            draft.doubt(f"'{name}' has no figures of its own, and takes those of the {like}.")
        else:
            draft.doubt(f"No table has the weapon '{name}', so it has no damage yet.{self.weapons.hint(name)}")
        return weapon

    def write_weapon(self, weapon: Weapon) -> list[str]:
        return weapon_text.write_figures(weapon)

    def wear(self, draft: Draft, items: Sequence[str]) -> None:
        total = armor.printed_total(draft) or armor.worn(draft, items, self)
        if total is None and (hide := re.search(r"/ ?(\d{1,2})", draft.printed.get("body", ""))):
            total = int(hide[1]), int(hide[1])
        draft.who.stats["ballistic"], draft.who.stats["impact"] = total or (0, 0)

    def add_spell(self, draft: Draft, printed: str) -> None:
        printed = re.sub(r"^(?:Combat|Detection|Health|Illusion|Manipulation)(?: Spells)?(?:: ?|$)", "", printed)
        name, force = known_spell(re.sub(r"\*|(?<=\d) .*(?<=[a-z)])$|[-/](?=\d+$)", " ", printed).strip())
        if name[:1].isalpha():
            name = self.spells.same(name) or name
            draft.who.spells.append(f"{name} {force}" if force else name)

    def finish(self, draft: Draft) -> None:
        who = draft.who
        self.take_initiative(draft)
        self._reflexes(draft)
        self._ratings(draft)
        self._general_skills(draft)
        carried = " ".join(draft.listed("implants", "gear", "powers"))
        for trait, choices in {**_TRAITS, "metatype": _METATYPES}.items():
            said = " ".join([draft.about, *draft.listed("qualities")]) if trait == "metatype" else carried
            if found := next((name for name, word in choices.items() if re.search(rf"(?i)\b{word}", said)), None):
                who.traits[trait] = found
        if weapon_text.DAMAGE.search(attacks := draft.printed.get("attacks", "")):
            who.weapons.append(Weapon("Natural attack"))
            weapon_text.read_figures(self.rules, draft, who.weapons[-1], attacks)
        stat_blocks.split_pool(who)
        self.doubt_spells(draft, who.spells)

    def take_initiative(self, draft: Draft) -> None:
        stats = draft.who.stats
        printed = re.sub(r"(?i)[,;(]? ?\b(?:astral|matrix|rigg).*", "", draft.printed.get("initiative", ""))
        dice = _DICE.findall(printed) or _DICE.findall(draft.printed.get("reaction", ""))
        scores = re.findall(r"(\d+(?: ?\(\d+\))?) ?\+", printed)
        if "reaction" not in stats and scores:
            stats["reaction"] = rating_of(scores[-1]) or 0
        elif scores and (score := rating_of(scores[-1])) != stats["reaction"]:
            draft.doubt(f"Its Initiative starts from {score}, but its Reaction of {stats['reaction']} counts here.")
        if dice:
            stats["initiative dice"] = int(dice[-1][1] or dice[-1][0])

    def _reflexes(self, draft: Draft) -> None:
        """Each level of wired reflexes gives +2 Reaction and +1D6, where the block has not summed them."""
        stats = draft.who.stats
        wired = draft.level_of(r"wired reflex\w*")
        if "reaction" not in stats and wired:
            stats["reaction"] = (natural_reaction(draft.who) or 0) + 2 * wired
        if "initiative dice" not in stats and draft.level_of(r"(?:boosted|increased?) reflex\w*|synaptic"):
            draft.doubt("No Initiative dice are printed, though its reflexes are raised: check them.")
        stats.setdefault("initiative dice", 1 + wired)

    def _ratings(self, draft: Draft) -> None:
        stats = draft.who.stats
        for label, keys in (("ratings", ("threat", "professional")), ("ratings reversed", ("professional", "threat"))):
            if found := re.match(r"(\d{1,2})(?: ?\(\d+\))? ?/ ?(\d{1,2})", draft.printed.get(label, "")):
                stats.update(zip(keys, map(int, found.groups()), strict=True))
        for key in ("threat", "professional", *_POOLS):
            if figure := _FIRST_FIGURE.match(draft.printed.get(key, "")):
                stats[key] = rating_of(figure[0]) or 0
        for key, word in _POOLS.items():
            if found := re.search(
                rf"(?i){word}(?: pool)?[ :(]*({_FIRST_FIGURE.pattern})", draft.printed.get("pools", "")
            ):
                stats[key] = rating_of(found[1]) or 0

    def _general_skills(self, draft: Draft) -> None:
        skills = draft.who.skills
        for general in _FIGHTING_SKILLS:
            narrow = {name: rating for name, rating in skills.items() if name.startswith(f"{general} (")}
            narrow.pop(f"{general} (B/R)", None)
            if narrow and general not in skills:
                skills[general] = max(1, min(narrow.values()) - _CONCENTRATION_LEAD)
                draft.doubt(f"Only {next(iter(narrow))} is printed, so {general} itself is taken as {skills[general]}.")


VOCABULARY = Shadowrun2
