"""Implants, drugs and toxins as conditions: what each does to a stat block, and a drug's crash."""

from gmkit.errors import InputError
from gmkit.rules import TARGET, Combatant, Mark, Remember, Rules
from gmkit.rules.listed_verbs import read_condition
from gmkit.rules.stat_changes import conditions_of
from gmkit.systems.sr4 import marks, monitors, stats
from gmkit.systems.sr4.codes import read_damage
from gmkit.text import slug

_BONUSES = {"dice-against-damage": "soak_bonus", "physical-boxes": "physical_bonus", "stun-boxes": "stun_bonus"}
_STATS = {name: name for name in (*stats.ATTRIBUTES, "passes", "ballistic", "impact", "reach")} | _BONUSES


def conditions(rules: Rules) -> list[Remember]:
    rows = [row for table in ("drugs", "implants") for row in rules.table(table).named_rows()]
    sickness = [Remember(TARGET, slug(name), label=name) for name in ("Disoriented", marks.NAUSEATED.title())]
    return [*sickness, *(condition for row in rows for condition in conditions_of(row, _STATS))]


def unlisted_stat(rules: Rules, who: Combatant, stat: str) -> int | None:
    if stat in (*_BONUSES.values(), "reach"):
        return 0
    if who.player or stat in stats.ATTRIBUTES:
        return None
    return rules.table("initiative").row("Body").number("Passes") if stat == "passes" else 0


def crash(rules: Rules, who: Combatant, key: str) -> list[str]:
    """A drug's Afterwards is damage that nothing resists, or else a condition."""
    drug = rules.table("drugs").find(key)
    after = drug.text("Afterwards") if drug else "-"
    if drug is None or after in ("", "-"):
        return []
    try:
        damage = read_damage(after)
    except InputError:
        if condition := drug.read("Afterwards", lambda text: read_condition(TARGET, text)):
            who.marks[condition.key] = Mark(condition.value, condition.label, condition.until, condition.times)
        return [f"{who.name}: {drug.label} wears off. {after}."]
    told = monitors.take_damage(rules, who, damage.value, damage.track, attack=False)
    return [f"{who.name}: {drug.label} wears off, for {told}."]
