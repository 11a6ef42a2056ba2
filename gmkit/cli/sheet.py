"""gmkit sheet"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.printing import add_booklet, add_columns, add_odds, add_printing, run_printing


def configure(parser: ArgumentParser, words: list[str]) -> None:
    add_printing(parser)
    add_columns(parser)
    add_booklet(parser)
    add_odds(parser)


def run(arguments: Namespace) -> None:
    run_printing("sheet", arguments)
