"""Times, and yes and no, as people type them."""

import pytest

from gmkit.durations import DAY, duration_text, read_duration
from gmkit.errors import InputError
from gmkit.text import truth


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("2h", 120), ("3 Days", 3 * DAY), ("1,5 hrs.", 90), ("30 secs", 0.5), ("1 month", 30 * DAY), ("40 passes", 2)],
)
def test_times_as_typed(text, minutes):
    assert read_duration(text, game_units={"pass": 3}).minutes == minutes


@pytest.mark.parametrize("text", ["20", "5 ms", "2 passes", "-1 day", "soon"])
def test_what_is_not_a_time(text):
    with pytest.raises(InputError, match="not a time"):
        read_duration(text)


def test_times_as_shown():
    shown = [duration_text(minutes) for minutes in (2 * DAY + 61, 0.05, 0)]
    assert shown == ["2 days 1 hour 1 minute", "3 seconds", "no time"]


def test_yes_and_no_as_typed():
    assert [truth(typed) for typed in (" Yes", True, 1, "N", "off", "", "maybe")] == [True] * 3 + [False] * 2 + [
        None
    ] * 2
