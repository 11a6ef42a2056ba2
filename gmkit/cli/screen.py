"""gmkit screen"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from gmkit.cli.printing import add_columns, add_odds, add_printing, run_printing


def configure(parser: ArgumentParser, words: list[str]) -> None:
    add_printing(parser)
    parser.add_argument("--panels", metavar="N", help="4 unless given")
    parser.add_argument("--panel-size", metavar="SIZE", help="of an insert, if not the paper's: a4, 8x10.5in")
    parser.add_argument("--players", action=BooleanOptionalAction, help="add panels for the players' side")
    parser.add_argument("--from-use", action="store_true", help="start from what the campaign's GM uses most")
    add_columns(parser)
    add_odds(parser)


def run(arguments: Namespace) -> None:
    run_printing("screen", arguments)
