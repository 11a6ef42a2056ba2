"""gmkit roll"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.options import add_json, add_rules, chosen_rules, print_json
from gmkit.dice.notation import parse
from gmkit.errors import InputError
from gmkit.reference.rollable import rollable
from gmkit.text import pick


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("dice", nargs="*", metavar="EXPR", help="such as 3d6+2")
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
    tables = {entry.id: (entry, found) for entry in entries if (found := rollable(entry))}
    entry, table = tables[pick(arguments.table, tables, "A table with a die range")]
    roll, place = table.roll(arguments.seed)
    if arguments.json:
        print_json(roll._asdict() | {"table": entry.id, "row": entry.rows[place]})
    else:
        print(f"{entry.title}, {table.dice} = {roll.total}: {', '.join(filter(None, entry.rows[place][1:]))}")
