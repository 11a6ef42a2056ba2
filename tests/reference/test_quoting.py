import pytest

from gmkit import systems
from gmkit.reference import changed_by, is_unconfirmed, pack_text, parse_pack
from gmkit.reference.entry import as_written, points_to
from gmkit.reference.quoting import unfilled_quotes, with_quotes_filled
from gmkit.reference.reading import for_readers, has_text

PACK = parse_pack(
    """
[[table]]
title = "Chases"
columns = ["Rule", "Figure", "Tag"]
rows = [["Head start", "3 turns", "x"], ["Crash", "-2 each, at most 6 (?)", "x"], ["Ramming", "FA 13, loud", "x"]]
parameters = ["Head start", "Crash"]
parameter_columns = ["Tag"]
words = {"FA #" = "First Aid at #", Figure = "What happens"}
notes = ["They start {Head start} ahead.", "Lose {#Crash} dice, up to {#2#Crash}. See {@fuel}.", "Use {curly} braces."]

[[table]]
title = "Fuel"
columns = ["Rule", "Figure"]
rows = [["Tank", "40"]]
parameters = true
""",
    "mine.toml",
)
FILLED = with_quotes_filled({entry.id: entry for entry in PACK.entries}, ())


def first_aid(override):
    pack = parse_pack(f'[[override]]\ntable = "first-aid"\n{override}', "mine.toml")
    return for_readers(systems.ruleset("sr4", (), [pack]).table("first-aid"))


def test_text_takes_its_figures_and_their_marks_from_the_cells():
    start, crash, _ = FILLED["chases"].notes
    assert (start, crash) == ("They start 3 turns ahead.", "Lose 2 dice, up to 6. See Fuel.")
    assert (is_unconfirmed(start), is_unconfirmed(crash)) == (False, True)
    assert (as_written(start), points_to(crash)) == ("They start {Head start} ahead.", ("fuel",))


def test_a_gms_own_braces_stay_as_typed():
    assert FILLED["chases"].notes[2] == "Use {curly} braces."


def test_readers_get_words_and_no_parameters():
    read = for_readers(FILLED["chases"])
    assert (read.columns, read.rows) == (("Rule", "What happens"), (("Ramming", "First Aid at 13, loud"),))
    assert not has_text(FILLED["fuel"])


def test_the_new_keys_survive_saving():
    assert parse_pack(pack_text(PACK), "mine.toml") == PACK


def test_an_override_of_a_parameter_changes_the_text():
    note = first_aid('row = "Start within"\nset = {Figure = "5 minutes"}').notes[0]
    assert note.startswith("Within 5 minutes,")
    assert changed_by(note) == "mine"


def test_a_changed_parameter_that_no_text_quotes_is_shown():
    entry = first_aid('row = "Threshold"\nset = {Figure = "3"}\nnotes = ["Ask the GM."]')
    assert entry.rows == (("Threshold", "3"),)


def test_a_sentence_about_a_dropped_row_goes_with_it():
    assert "further try" not in first_aid('row = "Stabilize again"\nremove = true').notes[1]


@pytest.mark.parametrize("system", systems.game_ids())
def test_every_built_in_quote_names_something(system):
    """Else its sentence would be dropped without a word."""
    book = systems.ruleset(system)
    written = [(book, entry.id, [*entry.texts(), *dict(entry.words).values()]) for entry in book.game.entries]
    for rule in book.offered:
        rules = systems.ruleset(system, [rule.id])
        written.append((rules, rule.id, rule.entry(system).notes))
        written += [(rules, entry.id, [*entry.texts(), *dict(entry.words).values()]) for entry in rule.pack.entries]
        for change in rule.pack.overrides:
            texts = [
                *(change.steps or ()),
                *(change.notes or ()),
                change.note,
                *change.add,
                *dict(change.cells).values(),
            ]
            written.append((rules, change.table, texts))
    lost = [
        (key, quote)
        for rules, key, texts in written
        if key in rules.entries
        for text in texts
        for quote in unfilled_quotes(rules.entries, rules.table(key), text)
    ]
    assert not lost
