"""A table of exact odds, worked out by a calculator under the rules in force."""

from gmkit.reference import Entry
from gmkit.rules.calculator import Mean
from gmkit.rules.odds_table import OddsTable
from gmkit.rules.ruleset import Ruleset
from gmkit.text import pick


def odds_entry(rules: Ruleset, table: OddsTable) -> Entry:
    calculator = rules.calculator(table.calculator)
    labels = [figure.label for figure in calculator.summary]
    label = pick(table.figure or "".join(labels[:1]), labels, f"A figure of {calculator.name}")

    def cell(down: object, across: object) -> str:
        odds = calculator.odds(rules, {**(table.inputs or {}), table.down: down, table.across: across})
        shown = [figure.shown(value) for figure, value in odds.summary if figure.label == label]
        return shown[0].removesuffix("%") if shown else "-"

    rows = tuple((str(down), *(cell(down, across) for across in table.across_values)) for down in table.down_values)
    fields = calculator.fields(rules)
    down, across = (fields[pick(name, fields, "Input")].label for name in (table.down, table.across))
    columns = (down, *map(str, table.across_values))
    told = f"is the exact chance, in percent, that the roll {label}"
    if isinstance(calculator.summary[labels.index(label)], Mean):
        told = f"are the exact figures for {label}"
    notes = (f"The top row gives the {across if across.isupper() else across.lower()}. Under it {told}.",)
    subject = table.subject or calculator.subject
    return Entry(table.id, table.title, rules.game.id, subject, columns, rows, notes=notes, aliases=("odds",))
