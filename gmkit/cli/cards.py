"""gmkit cards"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.printing import add_printing, run_printing


def configure(parser: ArgumentParser, words: list[str]) -> None:
    add_printing(parser)
    parser.add_argument("--card", "--size", metavar="SIZE", help="poker (the default), 3x5, or a size such as 70x120mm")
    parser.add_argument("--decks", action="append", metavar="NAMES", help="only these: weapons,spells")


def run(arguments: Namespace) -> None:
    run_printing("cards", arguments)
