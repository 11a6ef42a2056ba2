"""How Shadowrun 4 prints a stat block."""

import re
from collections.abc import Sequence
from functools import cached_property
from types import MappingProxyType

from gmkit.reference import Row
from gmkit.rules import Combatant, Weapon
from gmkit.stat_blocks import armor
from gmkit.stat_blocks.gear import is_a_gun
from gmkit.stat_blocks.vocabulary import Draft, Rated, Vocabulary, rating_of
from gmkit.stat_blocks.wording import Names, quoted, without_brackets
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.expertise import SPECIALIZATION_DICE
from gmkit.systems.sr4.skills import groups, linked
from gmkit.systems.sr4.tracker import spell_text, weapon_text
from gmkit.systems.sr4.weapons import EXPLOSIVE_CLASSES, weapon_row

_HEADINGS = {
    "body": "b bod body",
    "agility": "a ag agi agil agility",
    "reaction": "rea reac react reaction",
    "reaction resonance": "r",
    "strength": "s str strength",
    "charisma": "c ch cha chr charisma",
    "intuition": "i int intuition",
    "logic": "l log logic",
    "willpower": "w wil will willpower",
    "edge": "ed edg edge",
    "edge essence": "e",
    "magic": "m mag magic m/r",
    "resonance": "res reson resonance",
    "essence": "es ess essence",
    "initiative": "ini init initiative",
    "passes": "ip ips passes",
    "monitors": "cm pm pcm",
    "stun monitor": "sm scm",
    "armor": "arm armor armour b/i",
}
_EXTRA_PASSES = r"wired reflex\w*|synaptic (?:boost|accel)\w*|improved reflex\w*|move.by.wire"
_BONE_LACING = {"aluminum": (0, 1), "aluminium": (0, 1), "titanium": (1, 1)}
_METATYPES = {
    "Human": "human",
    "Elf": "el(?:f|ves|ven)",
    "Ork": "or[kc]s?",
    "Dwarf": "dwar(?:f|ves)",
    "Troll": "trolls?",
}
_SIGHTS = {"Ultrasound": "ultrasound", "Thermo": "thermo", "Low-light": "low.?light"}
_GROUP = re.compile(r"(?i) ?\b(?:skill ?)?(?:group|grp|sg)\b")


class Shadowrun4(Vocabulary):
    stat_words = MappingProxyType({word: keys for keys, words in _HEADINGS.items() for word in words.split()})
    core = tuple(stats.ATTRIBUTES)[:8]
    telling = ("agility",)
    knowledge_is_rolled = False
    contact_ratings = ("Connection", "Loyalty")
    armor_keys = ("ballistic", "impact")
    examples = MappingProxyType(
        {
            "skills": "Firearms 4, Dodge 3, Pistols 5 (Revolvers +2)",
            "weapons": "Katana, HK-227X [SMG, DV 5P, AP -, SA/BF/FA, RC (1), 28(c)]",
            "armor": "Armor jacket, or 8/6",
            "spells": "Stunbolt, Heal, Acid Spray [F/2+3, indirect, physical]",
        }
    )

    @cached_property
    def skills(self) -> Names:
        return Names([*self.sheet.skills, *groups(self.rules)])

    def rating(self, key: str, printed: str) -> int | None:
        """Of "1/3" passes the second are astral or in the Matrix. Of "2/3" Edge or Reaction, the second counts."""
        figures = re.split(r" ?[/,;] ?(?![^(]*\))", printed)
        if key == "passes":
            return rating_of(figures[0])
        if key == "edge" or (key in self.core and re.fullmatch(r"\d+ ?/ ?\d+", printed)):
            return rating_of(figures[-1])
        return rating_of(printed)

    def kind_of(self, row: Row, force: int) -> str:
        if "Pilot" in row.table.columns:
            return stats.DRONE
        return stats.SPIRIT if force else ""

    def rival(self, text: str) -> str:
        if re.search(r"\bDR\b.{0,12}\bI/ID\b|\bAttack Ratings?\b", text):
            return "Shadowrun 6"
        if re.search(
            r"\bLimits?: ?Physical|\bAcc(?:uracy)?:? \d(?: \(\d\))?, (?:DV|Reach)|\bS\s+W\s+L\s+I\s+C\b", text
        ):
            return "Shadowrun 5"
        return ""

    def add_skills(self, draft: Draft, skills: Sequence[Rated]) -> None:
        who = draft.who
        for skill in skills:
            name = self.spelled_skill(draft, _GROUP.sub("", skill.name).strip() or skill.name)
            narrower = _GROUP.sub("", skill.narrower).strip()
            extra = (skill.raised or skill.rating) - skill.rating
            is_a_topic = not self.skills.same(name) and not skill.raised
            if narrower and (is_a_topic or "Exotic" in name):
                name = f"{name} ({narrower})"
            elif narrower:
                who.specializations[name] = narrower
                extra = max(0, extra - SPECIALIZATION_DICE)
            who.skills[name] = skill.rating
            if extra:
                who.bonus_dice[name] = extra

    def add_pools(self, draft: Draft, pools: Sequence[Rated]) -> None:
        """Each skill is its pool less the linked attribute, so that the pool is rolled as printed."""
        skills, left_out = [], []
        for pool in pools:
            name = self.skills.same(_GROUP.sub("", pool.name)) or self.skills.begun(pool.name)
            for skill in groups(self.rules).get(name, [name]) if name else ():
                attribute = stats.summed(draft.who, linked(self.rules, skill).attribute)
                if attribute is not None and pool.rating > attribute:
                    skills.append(Rated(skill, pool.rating - attribute, pool.narrower))
                else:
                    left_out.append(f"{skill} {pool.rating}")
            if name is None:
                left_out.append(f"{pool.name} {pool.rating}")
        self.add_skills(draft, skills)
        if skills:
            draft.doubt("It has dice pools in place of skills. Each skill is taken as its pool less the attribute.")
        if left_out:
            draft.doubt(f"These dice pools give no skill, and are only in its notes: {', '.join(left_out)}.")

    def forget_skill(self, who: Combatant, name: str) -> None:
        """A group takes along the skills that it alone gave."""
        rating = who.skills.pop(name, None)
        for member in groups(self.rules).get(name, ()):
            if who.skills.get(member) == rating and member not in who.specializations:
                who.skills.pop(member, None)

    def write_skills(self, who: Combatant) -> list[str]:
        """A skill that has no more than its group gives is left to the group."""
        given = {
            skill: (who.skills.get(group), who.bonus_dice.get(group, 0))
            for group, members in groups(self.rules).items()
            for skill in members
        }
        written = []
        for name, rating in who.skills.items():
            extra, special = who.bonus_dice.get(name, 0), who.specializations.get(name)
            text = f"{name} {rating}"
            if special:
                special = special.replace("(", "").replace(")", "")
                text += f" ({special} +{SPECIALIZATION_DICE + max(0, extra)})"
            elif given.get(name) == (rating, extra):
                continue
            elif extra:
                text += f" ({extra:+d})"
            written.append(text)
        return written

    def has_weapon_figures(self, text: str) -> bool:
        return bool(weapon_text.DAMAGE.search(text))

    def weapon(self, draft: Draft, name: str, details: str) -> Weapon | None:
        weapon = Weapon(self.weapons.same(name) or name)
        weapon_text.read_figures(self.rules, draft, weapon, details)
        if "damage" in weapon.figures:
            weapon.name = name
        if weapon_row(self.rules, weapon.name) or "damage" in weapon.figures:
            return weapon
        if weapon.figures.get("range_class") in EXPLOSIVE_CLASSES:  # its damage is that of its load
            return weapon
        known = self.weapons.begun(name) or self.weapons.within(name)
        if known:
            draft.doubt(f"'{name}' has no figures of its own, and is taken as the {known}.")
            weapon.name = known
        else:
            if is_a_gun(name):
                weapon.figures.setdefault("compensation", "0")  # with no figure of a gun's, it would be swung
            draft.doubt(f"No table has the weapon '{name}', so it has no damage yet.{self.weapons.hint(name)}")
        return weapon

    def write_weapon(self, weapon: Weapon) -> list[str]:
        return weapon_text.write_figures(weapon)

    def wear(self, draft: Draft, items: Sequence[str]) -> None:
        total = armor.printed_total(draft)
        if total is None:
            worn = armor.worn(draft, items, self) or (0, 0)
            skin = draft.level_of(r"dermal (?:plat|sheath)\w*") + draft.level_of("orthoskin")
            skin += _metatype(draft) == "Troll"
            laced = " ".join(item.lower() for item in draft.listed() if "bone lacing" in item.lower())
            bones = next((pair for metal, pair in _BONE_LACING.items() if metal in laced), (0, 0))
            total = worn[0] + skin + bones[0], worn[1] + skin + bones[1]
            if total != worn:
                draft.doubt(
                    f"Its hide and implants raise its armour from {worn[0]}/{worn[1]} to {total[0]}/{total[1]}."
                )
        draft.who.stats["ballistic"], draft.who.stats["impact"] = total

    def add_spell(self, draft: Draft, printed: str) -> None:
        name = re.sub(r"^\w+: ", "", printed)
        if (given := re.fullmatch(r"(.+) \[([^\[\]]*)\]", name)) and (figures := spell_text.read_figures(given[2])):
            name = given[1]
            draft.who.spell_figures[name] = figures
        else:
            name = self.spells.same(name) or self.spells.same(without_brackets(name)) or name
        draft.who.spells.append(name)

    def write_spells(self, who: Combatant) -> list[str]:
        figures = {name: f" [{spell_text.write_figures(own)}]" for name, own in who.spell_figures.items()}
        return [quoted(name) + figures.get(name, "") for name in who.spells]

    def finish(self, draft: Draft) -> None:
        who = draft.who
        self.take_initiative(draft)
        self._passes(draft)
        self._traits(draft)
        for key, power in (("hardened", "hardened armou?r"), ("mystic", "mystic armou?r")):
            if level := draft.level_of(power):
                who.stats[key] = level
        if found := re.search(r"(?i)professional rating:? ?(\d)", draft.about):
            who.stats["professional"] = int(found[1])
        monitors = re.findall(r"\d+", f"{draft.printed.get('monitors', '')} {draft.printed.get('stun monitor', '')}")
        if "professional" in who.stats and len(monitors) < 2 and not who.kind:
            who.kind = stats.GRUNT
        elif len(monitors) == 2:
            for (track, size), printed in zip(
                stats.monitors(self.rules, who).items(), map(int, monitors), strict=False
            ):
                if size is not None and printed != size:
                    who.stats[f"{track}_bonus"] = printed - size
                    draft.doubt(f"Its {track} monitor is printed as {printed}, where its attributes give {size}.")
        self.doubt_spells(draft, who.spells)

    def take_initiative(self, draft: Draft) -> None:
        """ "9", "8 (10)", "8/10", or with its passes, "9/2"."""
        who = draft.who
        dice, _, after = draft.printed.get("initiative", "").partition("/")
        printed = rating_of(re.sub(r"\s*[,;].*| [A-Za-z].*", "", dice))
        if 0 < (second := rating_of(after) or 0) <= stats.MOST_PASSES:
            who.stats.setdefault("passes", second)
        elif second == stats.summed(who, "Reaction + Intuition"):
            printed = second
        usual = stats.summed(who, "Reaction + Intuition")
        if printed is None or usual is None:
            if dice:
                draft.doubt(f"The Initiative '{dice}' is left out: it must be a number, beside Reaction and Intuition.")
        elif printed == usual:
            who.stats.pop("initiative_bonus", None)
        else:
            who.stats["initiative_bonus"] = printed - usual
            draft.doubt(f"Its Initiative is given as {printed}, where Reaction + Intuition is {usual}.")

    def _passes(self, draft: Draft) -> None:
        printed = draft.who.stats.get("passes")
        implanted = 1 + draft.level_of(_EXTRA_PASSES)
        if printed is not None and printed < implanted:
            draft.doubt(f"Its passes are printed as {printed}, where its implants or powers give {implanted}.")
        draft.who.stats["passes"] = min(stats.MOST_PASSES, printed or implanted)

    def _traits(self, draft: Draft) -> None:
        traits = draft.who.traits
        carried = " ".join(draft.listed("implants", "gear", "powers"))
        if metatype := _metatype(draft):
            traits["metatype"] = metatype
        if re.search(r"(?i)smart ?link", carried):
            traits["smartlink"] = "yes"
        if sight := next((sight for sight, word in _SIGHTS.items() if re.search(word, carried, re.IGNORECASE)), None):
            traits["vision"] = sight
        said = " ".join([draft.about, *draft.listed("qualities")]).lower()
        if tradition := next((each for each in self.sheet.traits["tradition"] if each.lower() in said), None):
            traits["tradition"] = str(tradition)


def _metatype(draft: Draft) -> str:
    said = " ".join([draft.about, *draft.listed("qualities")])
    return next((name for name, word in _METATYPES.items() if re.search(rf"(?i)\b{word}\b", said)), "")


VOCABULARY = Shadowrun4
