"""gmkit roll"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.options import add_json, add_rules, chosen_rules, print_json
from gmkit.dice.notation import parse
from gmkit.errors import InputError
from gmkit.reference import Entry
from gmkit.reference.rollable import require_rollable, roll_problem, rollable
from gmkit.text import pick, slug


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("dice", nargs="*", metavar="EXPR", help="such as 3d6+2, d66, 1d6x10, 4d6kh3, 12d6! or '8d6>=5'")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    parser.add_argument("--table", metavar="NAME", help="roll on a table whose first column is a die range")
    parser.add_argument("--system", metavar="S", help="the game of that table")
    add_rules(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    if arguments.table:
        _on_table(arguments)
        return
    roll = parse(" ".join(arguments.dice)).roll(arguments.seed)
    if arguments.json:
        print_json(roll._asdict())
    else:
        print(f"{roll.total}  [{' '.join(map(str, roll.dice))}]")


def _on_table(arguments: Namespace) -> None:
    from gmkit import systems

    if arguments.dice:
        raise InputError("Give either dice or --table: a table names its own dice.")
    entries = systems.entries(arguments.system, *chosen_rules(arguments, arguments.system))
    entry = _named_table(arguments.table, entries)
    try:
        table = require_rollable(entry)
    except InputError as error:
        raise InputError(f"The table '{entry.title}' cannot be rolled. {error}") from error
    roll, place, text = table.roll(arguments.seed)
    if arguments.json:
        print_json(roll._asdict() | {"table": entry.id, "row": entry.rows[place], "result": text})
    else:
        print(f"{entry.title}, {table.dice} = {roll.total}: {text}")


def _named_table(name: str, entries: list[Entry]) -> Entry:
    """A whole id or title means that table, whether it rolls or not. Part of a name is sought among those that do."""
    named = [entry for entry in entries if slug(name) in (slug(entry.id), slug(entry.title))]
    if named:
        return next((entry for entry in reversed(named) if rollable(entry)), named[-1])
    tables = {entry.id: entry for entry in entries if rollable(entry) or roll_problem(entry)}
    return tables[pick(name, tables, "A table with a die range")]
