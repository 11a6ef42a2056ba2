from math import inf

import pytest

from gmkit.errors import InputError
from gmkit.reference import Entry
from gmkit.reference.spans import read_limits, row_holding, row_reaching, span_of


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("10", 10, 10),
        ("4–7", 4, 7),
        ("4 to 7 m", 4, 7),
        ("Up to 100", -inf, 100),
        ("3 or less", -inf, 3),
        ("10,001+", 10_001, inf),
        ("101 - 1,000", 101, 1000),
    ],
)
def test_spans_as_tables_write_them(text, low, high):
    assert span_of(text)[:2] == (low, high)


@pytest.mark.parametrize("text", ["", "-", "-3", "1,2", "4-", "Short", "2d6"])
def test_what_is_not_a_span(text):
    assert span_of(text) is None


def test_only_a_limit_with_both_ends_sets_a_least():
    assert [read_limits(text) for text in ("50", "up to 50", "5-50", "50-50")] == [(0, 50), (0, 50), (5, 50), (50, 50)]


@pytest.mark.parametrize("text", ["50+", "50-5", "far"])
def test_a_limit_needs_a_most_above_its_least(text):
    with pytest.raises(InputError, match="neither a number nor a span"):
        read_limits(text)


def test_a_gap_is_held_by_no_row_but_reached_by_the_next():
    table = Entry("t", "T", columns=("Body", "Dice"), rows=(("1-4", "1"), ("10", "2")))
    assert [row_holding(table, number) for number in (4, 7, 10)] == [table.row("1-4"), None, table.row("10")]
    assert [row_reaching(table, number).text() for number in (0, 7, 11)] == ["1", "2", "2"]
