"""gmkit odds"""

from argparse import ArgumentParser, Namespace

from gmkit.cli.calculation import add_inputs, add_shared, named_rules, typed_dice, typed_inputs
from gmkit.cli.options import print_columns, print_json
from gmkit.errors import InputError

_BAR_WIDTH = 60
_LEAST_SHOWN = 0.00005


def configure(parser: ArgumentParser, words: list[str]) -> list[str]:
    add_shared(parser)
    named = named_rules(words)
    if not named:
        return words
    name, rules = named
    calculator = rules.calculator(name)
    parser.usage = f"gmkit odds {name} [--INPUT VALUE ...]"
    parser.set_defaults(calculator=calculator, ruleset=rules)
    return add_inputs(parser, words, calculator.fields(rules), rules)


def run(arguments: Namespace) -> None:
    if not arguments.name:
        raise InputError("Name a calculator. `gmkit calc` lists them.")
    calculator, rules, thrown = arguments.calculator, arguments.ruleset, typed_dice(arguments)
    calculator.check_steps(rules, thrown)
    odds = calculator.odds(rules, typed_inputs(arguments), thrown, overrule=arguments.overrule)
    if arguments.json:
        print_json(odds.document())
        return
    print_columns([(figure.shown(value), figure.label) for figure, value in odds.summary])
    bars = [(value, f"{p:7.2%}", "#" * round(p * _BAR_WIDTH)) for value, p in odds.chart if p >= _LEAST_SHOWN]
    if bars:
        print()
        print_columns([(calculator.chart.replace("_", " "), " chance", ""), *bars])
