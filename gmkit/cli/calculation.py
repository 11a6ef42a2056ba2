"""The options of `calc` and `odds`, which come from the named calculator and the house rules in force."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from gmkit import systems
from gmkit.cli.options import add_json, add_rules, chosen_rules
from gmkit.dice import Typed
from gmkit.dice.sources import read_faces
from gmkit.errors import GmkitError, InputError
from gmkit.rules import Field, Flag, Group, Modifiers, Ruleset, number_of
from gmkit.text import whole_number

_INPUT = "input:"
_MOST_CHOICES_SHOWN = 12
_LONGEST_LABEL = 30


def add_shared(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a calculator, as `gmkit calc` lists them")
    add_rules(parser)
    add_json(parser)
    parser.add_argument("--rolled", action="append", default=[], metavar="STEP=1,3,4", help="the faces thrown")
    parser.add_argument(
        "--hits", "--total", action="append", default=[], metavar="STEP=3", help="only the hits, successes or total"
    )
    parser.add_argument("--tick", action="append", default=[], metavar="STEP=WHAT", help="what a total cannot tell")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    parser.add_argument("--overrule", action="store_true", help="go on past what the rules forbid")


def named_rules(words: list[str], *more: Callable[[ArgumentParser], None]) -> tuple[str, Ruleset, Namespace] | None:
    """The calculator that the words name, with its rules: they decide which other options there are."""
    early = ArgumentParser(prog="gmkit calc", add_help=False, allow_abbrev=False)
    for add in (add_shared, *more):
        add(early)
    arguments, _ = early.parse_known_args(words)
    if not arguments.name:
        return None
    name = arguments.name.strip().lower()
    return name, systems.ruleset_for(name, *chosen_rules(arguments, name.partition(".")[0])), arguments


def add_inputs(parser: ArgumentParser, words: list[str], fields: Mapping[str, Field[Any]], rules: Ruleset) -> list[str]:
    """Add an option for each field. Returns the words with each value joined on, so that `--ap -half` is one."""
    group = parser.add_argument_group("inputs")
    explain = "-h" in words or "--help" in words
    valued = set()
    for name, field in fields.items():
        options = [field.option, *(f"--{other.replace('_', '-')}" for other in field.also)]
        shared: dict[str, Any] = {"dest": _INPUT + name, "help": _help(field, rules) if explain else None}
        if isinstance(field, Flag):
            group.add_argument(*options, action=BooleanOptionalAction, **shared)
        else:
            action = "append" if isinstance(field, Modifiers | Group) else "store"
            group.add_argument(*options, action=action, metavar="VALUE", **shared)
            valued.update(options)
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in valued and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _help(field: Field[Any], rules: Ruleset) -> str:
    parts = [field.label + (" (needed)" if field.required else ""), field.help.rstrip(".")]
    choices = field.choices(rules)
    if isinstance(field, Modifiers):
        parts.append('Any of these, with "x2" for a repeat: ' + "; ".join(choices))
    elif choices:
        parts.append("; ".join(choices[:_MOST_CHOICES_SHOWN]) + ("; …" if choices[_MOST_CHOICES_SHOWN:] else ""))
    if isinstance(field, Group):
        parts.append("Once for each, as " + ",".join(f"{name}=…" for name in field.record.fields()))
    return ". ".join(filter(None, parts)).replace("%", "%%")


def worded(error: GmkitError, fields: Mapping[str, Field[Any]]) -> str:
    """The message, with the option that is at fault."""
    option = _option(fields, error) if isinstance(error, InputError) else ""
    if not option or option in str(error):
        return str(error)
    label, colon, reason = str(error).partition(": ")
    if colon and len(label) <= _LONGEST_LABEL:
        return f"{label} ({option}): {reason}"
    return f"{error} ({option})"


def _option(fields: Mapping[str, Field[Any]], error: InputError) -> str:
    groups = [field for field in fields.values() if isinstance(field, Group) and error.field in field.record.fields()]
    if groups and (error.role or error.field not in fields):
        return f"{error.field}= in {groups[0].option} number {number_of(error.role)}"
    return fields[error.field].option if error.field in fields else ""


def typed_inputs(arguments: Namespace) -> dict[str, object]:
    given = vars(arguments).items()
    return {key.removeprefix(_INPUT): value for key, value in given if key.startswith(_INPUT) and value is not None}


def typed_dice(arguments: Namespace) -> dict[str, Typed]:
    steps = [step for step, _ in _by_step([*arguments.rolled, *arguments.hits])]
    typed = {}
    try:
        for step, text in _by_step(arguments.rolled):
            typed[step] = Typed(read_faces(text))
    except InputError as error:
        raise InputError(f"Step {step}: {error}.") from error
    for step, text in _by_step(arguments.hits):
        if whole_number(text) is None:
            raise InputError(f"Step {step}: '{text}' is not a whole number.")
        typed[step] = Typed(called=whole_number(text))
    for step, text in _by_step(arguments.tick):
        if step not in typed or typed[step].called is None:
            raise InputError(f"Step {step}: --tick goes with --total.")
        typed[step] = typed[step]._replace(ticks=(*typed[step].ticks, text))
    for step in steps:
        if steps.count(step) > 1:
            raise InputError(f"Step {step} is given twice.")
    return typed


def _by_step(texts: list[str]) -> Iterator[tuple[str, str]]:
    for text in texts:
        step, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"'{text}' names no step. Write it as STEP={text}.")
        yield step.strip().lower(), value
