import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit.errors import FileError, TableError
from gmkit.reference import (
    Entry,
    Override,
    Pack,
    PackRule,
    changed_by,
    is_unconfirmed,
    pack_text,
    parse_pack,
    read_pack,
)
from gmkit.reference.rollable import rollable

TEXT = """
[[table]]
title = "Café prices"
columns = ["Drink", "Nuyen"]
rows = [["Soykaf", 2], [], ["Real coffee", "40 (?)"], ["Water"]]
"""
PRICES = parse_pack(TEXT, "mine.toml").entries[0]


def test_a_hand_written_table_reads_with_numbers_gaps_and_marks():
    assert (PRICES.id, PRICES.rows) == ("cafe-prices", (("Soykaf", "2"), ("Real coffee", "40"), ("Water", "")))
    assert [is_unconfirmed(row[1]) for row in PRICES.rows] == [False, True, False]


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace('"Café prices"', "\xa0“Café prices”").encode(),
        f"```toml{TEXT}```".encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.replace("title", "Title").replace("[[table]]", "[Table]").encode(),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "mine.toml").write_bytes(data)
    assert read_pack(tmp_path / "mine.toml").entries == (PRICES,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer gmkit"),
        ("[[table]\n", "line 1"),
        ("[[table]]\ntitle = 'A'\ncolums = []", "unknown key 'colums'"),
        ("[[table]]\ntitle = 'A'\ncolumns = ['x']\nrows = [['a', 'b']]", "row 'a' of 'A' has 2 cells for 1"),
        ("[[table]]\ntitle = 'A'\npicture = 'file:///secret.png'", "data: address"),
        ("[[override]]\ntable = 'a'\nset = {x = 1}", "names no row"),
    ],
)
def test_a_faulty_pack_names_its_file_and_fault(text, cause):
    with pytest.raises(FileError, match=f"mine.toml.*{cause}"):
        parse_pack(text, "mine.toml")


WORDS = st.text(min_size=1, max_size=12).map(str.strip).filter(bool)


@given(WORDS, st.lists(st.tuples(WORDS, WORDS), max_size=4), st.lists(WORDS, max_size=2))
def test_any_text_survives_writing_and_reading(title, rows, notes):
    entry = Entry("a", title, "sr4", columns=("x", title), rows=tuple(rows), notes=tuple(notes))
    override = Override("b", "sr4", title, ((title, title),), notes=tuple(notes))
    pack = Pack(title, "sr4", (entry,), (override,), (PackRule("mine.a", title, "", "", "sr4", (entry,), (override,)),))
    assert parse_pack(pack_text(pack), "x") == pack


KEYS = st.sampled_from(["title", "rows", "columns", "table", "row", "set", "add", "screen", "format", "rule", "steps"])
VALUES = st.sampled_from(["1", "'a'", "[]", "[1]", "[[1]]", "[[[1]]]", "{a = 1}", "{a = [1]}", "[{}]", "true", "1.5"])
LINES = st.sampled_from(["[[table]]", "[[override]]", "[[rule]]", "[[rule.table]]"]) | st.builds(
    "{} = {}".format, KEYS, VALUES
)


@given(st.lists(LINES, max_size=7))
def test_any_toml_gives_whole_rows_or_is_refused(lines):
    with suppress(FileError):
        pack = parse_pack("\n".join(lines), "x")
        assert all(len(row) == len(entry.columns) for entry in pack.entries for row in entry.rows)


def test_an_override_marks_what_it_changes_and_confirms_what_it_repeats():
    changed = Override("", row="soykaf", cells=(("nuyen", "3"),)).apply(PRICES, "mine")
    changed = Override("", row="Real coffee", cells=(("Nuyen", "40"),)).apply(changed, "mine")
    assert [(row[1], changed_by(row[1]), is_unconfirmed(row[1])) for row in changed.rows[:2]] == [
        ("3", "mine", False),
        ("40", None, False),
    ]


def test_rule_code_still_finds_a_row_that_the_gm_reworded():
    changed = Override("", row="Soykaf", cells=(("Drink", "Kaf"),)).apply(PRICES, "mine")
    assert (changed.row("Soykaf").label, changed.row("Soykaf").number()) == ("Kaf", 2)


def test_a_cell_that_is_no_number_names_its_table_row_and_column():
    changed = Override("", row="Soykaf", cells=(("Nuyen", "free"),)).apply(PRICES, "mine")
    with pytest.raises(TableError, match="'Café prices', row 'Soykaf', column 'Nuyen': 'free'"):
        changed.row("Soykaf").number()


@pytest.mark.parametrize(
    ("heading", "firsts", "dice"),
    [
        ("1D6", ["1-2", "3–5", "6"], "1d6"),
        ("Roll", ["2-6", "7", "8-12"], "2d6"),
        ("d%", ["01-50", "51-00"], "1d100"),
        ("Rating", ["1", "2-6"], None),
        ("d6", ["1-2", "4-6"], None),
        ("d8", ["1-2", "3-6"], None),
    ],
)
def test_only_a_full_range_of_a_die_is_rollable(heading, firsts, dice):
    found = rollable(Entry("a", "A", columns=(heading, "Result"), rows=tuple((first, "x") for first in firsts)))
    assert (found and found.dice) == dice
    if found:
        assert {found.roll(seed)[1] for seed in range(60)} == set(range(len(firsts)))
