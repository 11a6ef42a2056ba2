"""How often lookup puts the right entry first, beside a plain SQLite full-text query on the same entries.

python benchmarks/lookup.py [QUESTIONS.json] [--misses]

A question is {"system", "query", "right"}, where `right` lists the ids that answer it, and is empty for a topic that
gmkit lacks. Those in lookup-questions.json are model-written and model-labelled.
"""

import argparse
import json
import sqlite3
from collections.abc import Callable
from pathlib import Path

from gmkit import systems
from gmkit.reference.question import SMALL_TALK
from gmkit.reference.search import Index
from gmkit.reference.wording import words

Search = Callable[[str], list[str]]


def ours(system: str) -> Search:
    index = Index(systems.entries(system))
    return lambda query: [match.entry.id for match in index.search(query)]


def full_text(system: str) -> Search:
    """Porter's stems, any of the words, and BM25 weighted 6, 4 and 1 for the title, the aliases and the rest."""
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE entries USING fts5(id UNINDEXED, title, aliases, body, tokenize = porter)")
    for entry in systems.entries(system):
        fields = (entry.id, entry.title, " ".join(entry.aliases), " ".join([*entry.columns, *entry.texts()]))
        database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", fields)

    def search(query: str) -> list[str]:
        wanted = " OR ".join(f'"{word}"' for word in words(query) if word not in SMALL_TALK) or '""'
        rows = database.execute("SELECT id FROM entries(?) ORDER BY bm25(entries, 0, 6, 4, 1)", (wanted,))
        return [entry_id for (entry_id,) in rows]

    return search


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="?", type=Path, default=Path(__file__).with_name("lookup-questions.json"))
    parser.add_argument("--misses", action="store_true", help="list the questions that gmkit gets wrong")
    arguments = parser.parse_args()
    questions = json.loads(arguments.questions.read_text("utf-8"))
    answerable = sum(bool(question["right"]) for question in questions)
    for name, engine in (("gmkit", ours), ("SQLite FTS5", full_text)):
        searches = {system: engine(system) for system in systems.game_ids()}
        first = in_three = not_covered = 0
        for question in questions:
            found, right = searches[question["system"]](question["query"]), set(question["right"])
            first += bool(right.intersection(found[:1]))
            in_three += bool(right.intersection(found[:3]))
            not_covered += not right and not found
            if arguments.misses and engine is ours and (right or found) and not right.intersection(found[:1]):
                print(f"  {question['system']} {question['query']!r}: wanted {sorted(right)}, got {found[:3]}")
        print(
            f"{name}: of {answerable} questions, {first} first and {in_three} in the first three; "
            f"of {len(questions) - answerable} absent topics, {not_covered} not covered"
        )


if __name__ == "__main__":
    main()
