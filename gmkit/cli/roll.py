"""gmkit roll"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.options import add_json, print_json
from gmkit.dice.notation import parse


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("dice", nargs="+", metavar="EXPR", help="such as 3d6+2")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    add_json(parser)


def run(arguments: Namespace) -> None:
    roll = parse(" ".join(arguments.dice)).roll(arguments.seed)
    if arguments.json:
        print_json(roll._asdict())
    else:
        print(f"{roll.total}  [{' '.join(map(str, roll.dice))}]")
