"""gmkit rules"""

import textwrap
from argparse import ArgumentParser, Namespace

from gmkit import systems
from gmkit.cli.options import add_json, add_rules, chosen_rules, print_json


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("--system", metavar="S", help="only this game's")
    add_rules(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    rulesets = systems.rulesets(arguments.system, *chosen_rules(arguments, arguments.system))
    found = [(rule, rules.game.id, rule in rules.on) for rules in rulesets for rule in rules.offered]
    summaries = {rule: rules.summary(rule) for rules in rulesets for rule in rules.offered}
    if arguments.json:
        keys = ("id", "title", "summary", "author", "link", "rulings", "excludes", "in_set")
        print_json(
            [
                {key: getattr(rule, key) for key in keys} | {"summary": summaries[rule], "system": system, "on": on}
                for rule, system, on in found
            ]
        )
        return
    for rule, system, on in found:
        print(f"{rule.id}  {rule.title}  ({', '.join(filter(None, (system, rule.credit)))}){'  ON' if on else ''}")
        print(textwrap.fill(summaries[rule], 100, initial_indent="    ", subsequent_indent="    "))
