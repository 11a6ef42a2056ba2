"""Writes the docs that come from the games' own declarations: calculators, house rules, hooks and doubtful figures.

python scripts/reference_docs.py
"""

import inspect
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from gmkit import systems
from gmkit.reference import Entry, is_unconfirmed
from gmkit.rules import Calculator, Game, HouseRule, Ruleset
from gmkit.rules.house import PLAIN_STAGES, USUAL, Hook

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
NOTICE = "<!-- Written by scripts/reference_docs.py -->"


def pages() -> dict[str, str]:
    games = [systems.game(system) for system in systems.game_ids()]
    written = {
        "calculators.md": [
            "# Calculators",
            "`gmkit calc NAME --help` explains each input, and lists its choices.",
            *(part for game in games for part in calculators(game)),
        ],
        "house-rules.md": [
            "# House rules and rulings",
            "A *ruling* is gmkit's reading of a passage that its source leaves open.",
            *(part for game in games for part in house_rules(game)),
        ],
        "hooks.md": [
            "# Hooks",
            "This page is for programmers. A hook is a piece of a game that a "
            "[house rule](../architecture.md#adding-a-house-rule) may wrap or replace. The rules that use each are "
            "listed innermost first. Unless a hook lists stages of its own, it has these:",
            "\n".join(f"- `{name}`: {purpose}" for name, purpose in PLAIN_STAGES.items()),
            *(part for game in games for part in hooks(game)),
        ],
        "unconfirmed.md": [
            "# Unconfirmed figures",
            "Nobody has checked gmkit against the printed books. These figures rest on memory or on one weak source, "
            "and are marked on screen and paper until you "
            "[confirm or override them](../house-rules.md#your-own-rules).",
            *(part for game in games for part in unconfirmed(game)),
        ],
    }
    return {name: "\n\n".join([NOTICE, *parts]) + "\n" for name, parts in written.items()}


def calculators(game: Game) -> Iterator[str]:
    yield f"## {game.title}"
    book = Ruleset(game)
    for calculator in book.calculators.values():
        if not calculator.listed_in:
            yield described(calculator, book, "")
    for rule in game.house_rules:
        for calculator in rule.calculators:
            yield described(calculator, Ruleset(game, rule.id), f" With `{rule.id}`.")
    yield from listed_tests(book)


def listed_tests(book: Ruleset) -> Iterator[str]:
    listed = [calculator for calculator in book.calculators.values() if calculator.listed_in]
    for table, calculators in groupby(listed, lambda calculator: calculator.listed_in):
        lines = [f"- `{each.name}`: {each.about.partition(': ')[2]}" for each in calculators]
        yield "\n".join([f"### {book.table(table).title}", "", *lines])


def described(calculator: Calculator[Any, Any], rules: Ruleset, needs: str) -> str:
    fields = calculator.fields(rules)
    lines = [f"### `{calculator.name}`: {calculator.title}", "", calculator.about + needs, ""]
    lines.append("- Inputs: " + " ".join(f"`{field.option}`" for field in fields.values()))
    for rule in rules.game.house_rules:
        added = rule.inputs[calculator.name].fields() if calculator.name in rule.inputs else {}
        options = [f"`{field.option}`" for name, field in added.items() if name not in fields]
        lines += [f"- With `{rule.id}`: {' '.join(options)}"] if options else []
    lines += ["- Steps: " + " ".join(f"`{step}`" for step in calculator.steps)] if calculator.steps else []
    outcome = calculator.odds(rules, calculator.example(rules)).outcomes[0][0]
    return "\n".join([*lines, "- Result: " + " ".join(f"`{key}`" for key in outcome)])


def house_rules(game: Game) -> Iterator[str]:
    for name, title in game.sets.items():
        rules = [rule for rule in game.house_rules if rule.set_name == name]
        yield f"## {game.title}: {title} (`{name}`)"
        yield f"By {', '.join(dict.fromkeys(rule.credit for rule in rules))}."
        yield "\n".join(line for rule in rules for line in told(game, rule))


def told(game: Game, rule: HouseRule) -> Iterator[str]:
    summary = systems.ruleset(game.id).summary(rule)
    yield f"- **{rule.title}** (`{rule.id}`{'' if rule.in_set else ', switched on singly'}). {summary}"
    yield from (f"  - Ruling: {ruling}" for ruling in rule.rulings)
    yield from (f"  - Excludes `{other}`." for other in rule.excludes)
    yield from (f"  - With `{other}`: {text}" for other, text in rule.meets.items())


def hooks(game: Game) -> Iterator[str]:
    yield f"## {game.title}"
    for hook in game.hooks:
        yield f"### `{hook.book.__module__.removeprefix('gmkit.systems.')}.{hook.name}`"
        yield f"`{signature(hook)}`"
        yield hook.contract
        lines = []
        if hook.stages is not PLAIN_STAGES:
            lines += [f"- Stage `{name}`: {purpose}" for name, purpose in hook.stages.items()]
        lines.append(f"- Used by: {', '.join(users(game, hook)) or 'no built-in rule'}.")
        yield "\n".join(lines)


def signature(hook: Hook[..., Any]) -> str:
    """As it is written in the source, without the modules of its types."""
    text = str(inspect.signature(hook.book)).replace("'", "")
    return hook.name + re.sub(r"\b(\w+\.)+(?=\w)", "", text)


def users(game: Game, hook: Hook[..., Any]) -> Iterator[str]:
    claims = [claim for rule in game.house_rules for claim in rule.claims if claim.hook is hook]
    for claim in sorted(claims, key=lambda claim: (claim.rank, claim.wraps)):
        how = "wraps" if claim.wraps else "replaces"
        if claim.stage != USUAL:
            how += f", at `{claim.stage}`"
        yield f"`{claim.rule}` ({how})"


def unconfirmed(game: Game) -> Iterator[str]:
    yield f"## {game.title}"
    book = Ruleset(game).entries
    lines = [f"- **{entry.title}**: {doubts}" for entry in book.values() if (doubts := doubts_in(entry, None))]
    for rule in game.house_rules:
        for entry in Ruleset(game, rule.id).entries.values():
            if doubts := doubts_in(entry, book.get(entry.id)):
                lines.append(f"- **{entry.title}**, with `{rule.id}`: {doubts}")
    yield "\n".join(lines)


def doubts_in(entry: Entry, book: Entry | None) -> str:
    """The rows with a marked cell, and the marked sentences; not those that the book's own entry has too."""
    rows = [row[0] for row in entry.rows if any(map(is_unconfirmed, row)) and not (book and row in book.rows)]
    texts = [
        text for text in (*entry.steps, *entry.notes) if is_unconfirmed(text) and not (book and text in book.texts())
    ]
    named = (
        ["every row."] if len(rows) > 1 and len(rows) == len(entry.rows) else ["; ".join(rows) + "."] if rows else []
    )
    return " ".join([*named, *(f'"{text}"' for text in texts)])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages().items():
        (FOLDER / file).write_text(text, "utf-8")
