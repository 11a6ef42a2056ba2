"""gmkit sheet"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.printing import add_booklet, add_columns, add_odds, add_printing, run_printing


def configure(parser: ArgumentParser, words: list[str]) -> None:
    add_printing(parser)
    add_columns(parser)
    add_booklet(parser)
    add_odds(parser)
    parser.add_argument(
        "--job", dest="jobs", action="append", metavar="NAMES", help="a page for each of these: shooter,mage or all"
    )
    parser.add_argument(
        "--character",
        metavar="NAME|FILE",
        help="job sheets with the pools and odds of a campaign's player, or a file's",
    )


def run(arguments: Namespace) -> None:
    run_printing("sheet", arguments)
