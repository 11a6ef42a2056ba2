"""Search every coded calculator for the inputs whose exact odds take longest.

    python benchmarks/slowest_odds.py [--legal] [--tries 60] [--limit 1] [NAME ...]

From a calculator's example it changes a few inputs at a time, and keeps each change that makes the odds slower. It
does so by the book and with every house rule on. Numbers stay within those of real play, or with --legal go to their
limits. Times are processor time with empty caches, beside that of the example. A search ends at --limit seconds.
"""

import argparse
import gc
import json
from collections.abc import Iterator
from random import Random
from time import thread_time
from typing import Any

from gmkit import systems
from gmkit.dice import pools
from gmkit.dice.stopping import StoppedError, after_seconds, stopping_when
from gmkit.errors import GmkitError
from gmkit.rules import Calculator, Choice, Field, Flag, Number, RowOf, Ruleset
from gmkit.systems.sr4 import throws as sr4_throws

MARK_MS = 100
MOST_CHANGES = 6
MOST_IN_PLAY = 20
"""Dice, ratings, thresholds and rounds. Several of these add up to one pool."""
MOST_IN_PLAY_BY_WORD = {"reroll": 2, "buy": 2, "karma": 4, "edge": 7, "modifier": 4, "threat": 6, "extra": 6}
CLEARLY_SLOWER = 1.05

Typed = dict[str, object]


def choices(field: Field[Any], rules: Ruleset, legal: bool) -> list[Any]:
    if isinstance(field, Flag):
        return [True, False]
    if isinstance(field, Choice | RowOf):
        return field.choices(rules)
    if not isinstance(field, Number):
        return []
    high = field.high
    if not legal:
        high = min(high, MOST_IN_PLAY, *(most for word, most in MOST_IN_PLAY_BY_WORD.items() if word in field.name))
    return [high, high, high, high // 2, high // 4]


def milliseconds(calculator: Calculator[Any, Any], rules: Ruleset, typed: Typed, limit: float) -> float:
    """0 for inputs that the rules refuse."""
    for module in (pools, sr4_throws):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
    started = thread_time()
    try:
        with stopping_when(after_seconds(limit)):
            calculator.odds(rules, typed)
    except GmkitError:
        return 0
    except StoppedError:
        pass
    return (thread_time() - started) * 1000


def search(calculator: Calculator[Any, Any], rules: Ruleset, options: argparse.Namespace) -> tuple[float, float, Typed]:
    """The time of the example, the longest time found, and its inputs."""
    stream = Random(calculator.name)
    offered = {name: choices(field, rules, options.legal) for name, field in calculator.fields(rules).items()}
    names = [name for name in offered if offered[name]]
    slowest = calculator.example(rules)
    example_ms = slowest_ms = milliseconds(calculator, rules, slowest, options.limit)
    for _ in range(options.tries):
        if not names or slowest_ms >= options.limit * 1000:
            break
        changed = stream.choices(names, k=stream.randint(1, MOST_CHANGES))
        typed = slowest | {name: stream.choice(offered[name]) for name in changed}
        ms = milliseconds(calculator, rules, typed, options.limit)
        if ms > slowest_ms * CLEARLY_SLOWER:
            slowest, slowest_ms = typed, ms
    return example_ms, slowest_ms, slowest


def coded_calculators() -> Iterator[tuple[Calculator[Any, Any], Ruleset, str]]:
    for system in ("sr2", "sr4", "cpr"):
        game = systems.game(system)
        every_set = ",".join(dict.fromkeys(rule.set_name for rule in game.house_rules))
        for switches in dict.fromkeys(("", every_set)):
            rules = Ruleset(game, switches)
            for calculator in rules.calculators.values():
                if not calculator.listed_in and (calculator.summary or calculator.chart):
                    yield calculator, rules, switches or "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a calculator, or the start of names")
    parser.add_argument("--legal", action="store_true")
    parser.add_argument("--tries", type=int, default=60)
    parser.add_argument("--limit", type=float, default=1)
    options = parser.parse_args()
    found = []
    for calculator, rules, switches in coded_calculators():
        if calculator.name.startswith(tuple(options.names) or ""):
            gc.freeze()  # as the dashboard does once it has loaded
            example_ms, ms, typed = search(calculator, rules, options)
            found.append((ms, example_ms, f"{calculator.name} --rules {switches}", json.dumps(typed)))
    print("slowest ms  example ms")
    for ms, example_ms, name, inputs in sorted(found, reverse=True):
        print(f"{ms:10.1f} {example_ms:11.1f}  {name}", inputs if ms > MARK_MS / 2 else "")
    print(f"{sum(ms < MARK_MS for ms, *_ in found)} of {len(found)} searches stayed under {MARK_MS} ms")


if __name__ == "__main__":
    main()
