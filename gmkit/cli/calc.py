"""gmkit calc"""

from argparse import ArgumentParser, Namespace

from gmkit import systems
from gmkit.cli.calculation import add_inputs, add_shared, named_rules, typed_dice, typed_inputs, worded
from gmkit.cli.options import chosen_rules, print_columns, print_json
from gmkit.dice import TableDice
from gmkit.errors import InputError
from gmkit.rules import Grid, Line, Run
from gmkit.text import signed


def configure(parser: ArgumentParser, words: list[str]) -> list[str]:
    add_shared(parser)
    named = named_rules(words, _add_system)
    if not named:
        _add_system(parser)
        return words
    name, rules, _ = named
    calculator = rules.calculator(name)
    parser.description = f"{calculator.title}. {calculator.about}"
    parser.epilog = f"Steps: {', '.join(calculator.step_names(rules)) or 'none'}."
    parser.usage = f"gmkit calc {name} [--INPUT VALUE ...]"
    parser.set_defaults(calculator=calculator, ruleset=rules)
    return add_inputs(parser, words, calculator.fields(rules), rules)


def _add_system(parser: ArgumentParser) -> None:
    parser.add_argument("--system", metavar="S", help="list only this game's calculators")


def run(arguments: Namespace) -> None:
    if not arguments.name:
        _list(arguments)
        return
    dice = TableDice(arguments.seed, typed_dice(arguments))
    calculator, rules = arguments.calculator, arguments.ruleset
    try:
        done = calculator.run_whole(rules, typed_inputs(arguments), dice, overrule=arguments.overrule)
    except InputError as error:
        raise InputError(worded(error, calculator.fields(rules))) from error
    if arguments.json:
        print_json(done.document())
    else:
        _show(done)


def _list(arguments: Namespace) -> None:
    listed = [
        {"name": name, "system": rules.game.id, "title": calculator.title}
        for rules in systems.rulesets(arguments.system, *chosen_rules(arguments, arguments.system))
        for name, calculator in rules.calculators.items()
    ]
    if arguments.json:
        print_json(listed)
    else:
        print_columns([(each["name"], each["title"]) for each in listed])


def _show(done: Run) -> None:
    print_columns([(line.label, _value(line), f"[{line.rule}]" if line.rule else "") for line in done.working], "  ")
    for figure in done.figures:
        if isinstance(figure, Grid):
            print(f"\n{figure.title}")
            print_columns([figure.columns, *figure.rows], "  ")
    print(f"\n{done.headline}")
    if done.explanation:
        print("; ".join(done.explanation))
    if any(line.unconfirmed for line in done.working):
        print("(?) not confirmed against the book")


def _value(line: Line) -> str:
    shown = signed(line.value) if line.kind == "term" and isinstance(line.value, int) else str(line.value)
    return ("= " if line.kind == "total" else "") + shown + (" (?)" if line.unconfirmed else "")
