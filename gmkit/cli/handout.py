"""gmkit handout"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.printing import add_booklet, add_printing, run_printing


def configure(parser: ArgumentParser, words: list[str]) -> None:
    add_printing(parser)
    add_booklet(parser)


def run(arguments: Namespace) -> None:
    run_printing("handout", arguments)
