"""Days that pass: healing, rent and sleeping rough."""

from gmkit.dice import TableDice
from gmkit.durations import DAYS_A_MONTH
from gmkit.reference import Row
from gmkit.rules import TARGET, Bout, Combatant, Due, Fight, Harm, Mark, Ruleset
from gmkit.systems.cpr import downtime, stats
from gmkit.systems.cpr.tracker import damage
from gmkit.text import counted


def pass_days(rules: Ruleset, who: Combatant, first_day: int, days: int) -> tuple[list[str], list[Due]]:
    if who.mark(stats.DEAD):
        return [], []
    lines, due = _heal(rules, who, days)
    lifestyle, housing = _trait(rules, who, "lifestyle", "lifestyles"), _trait(rules, who, "housing", "housing")
    months = (first_day + days - 1) // DAYS_A_MONTH - (first_day - 1) // DAYS_A_MONTH
    bills = [row for row in (lifestyle, housing) if row and row.number()]
    if months and bills:
        cost, what = months * sum(row.number() for row in bills), " and ".join(row.label for row in bills)
        text = f"{who.name} owes {cost:,} eb: {counted(months, 'month')} of {what}"
        due.append(Due(who.id, text, "cpr.upkeep", (("months", months),)))
    if rough := downtime.rough_row(stats.quiet(rules), housing):
        # Fatigue lasts a day, so only the last night counts.
        text = f"{who.name} sleeps rough: {rough.text('Skill')} against DV {rough.number('DV')}"
        due.append(Due(who.id, text, "cpr.sleep"))
    return lines, due


def _trait(rules: Ruleset, who: Combatant, trait: str, table: str) -> Row | None:
    return rules.table(table).find(who.traits.get(trait, ""))


def _heal(rules: Ruleset, who: Combatant, days: int) -> tuple[list[str], list[Due]]:
    """With days to spare, anyone who is not dying is taken to have been stabilised."""
    state = stats.wound_state(rules, who)
    if state and stats.is_mortal(state):
        return [], [Due(who.id, f"{who.name} is mortally wounded, and heals nothing until stabilised")]
    if not who.damage.get("hp"):
        return [], []
    if "body" not in who.stats:
        text = f"{who.name} heals for {counted(days, 'day')}: ask for their BODY"
        return [], [Due(who.id, text, "cpr.healing", (("days", days),))]
    calculator = rules.calculator("cpr.healing")
    inputs = calculator.fill(Bout(rules, Fight([who]), who, (), {})) | {"days": days}
    run = calculator.run(rules, inputs, TableDice())
    assumed = "" if who.mark(stats.STABILISED) else "; taken as stabilised"
    healed = sum(effect.amount for effect in run.effects if isinstance(effect, Harm))
    if not healed:
        return [], []
    who.marks.setdefault(stats.STABILISED, Mark(label="Stabilised", until="never"))
    done = damage.hurt(rules, who, Harm(TARGET, healed, "hp"))
    return [f"{who.name} rests: {done} ({'; '.join(run.explanation)}{assumed})."], []
