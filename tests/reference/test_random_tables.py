"""Random tables, from the way that they are pasted to the way that they roll."""

import re

import pytest

from gmkit.extract import read_text, to_entries
from gmkit.reference import Entry
from gmkit.reference.rollable import dice_if_headed, roll_problem, rollable

D66 = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]


def table(heading, labels, title="Finds"):
    return Entry("finds", title, columns=(heading, "Find"), rows=tuple((label, f"at {label}") for label in labels))


def pasted(text, name=""):
    return to_entries(read_text(text, name).found, "Mine")


@pytest.mark.parametrize(
    ("heading", "labels", "dice", "rows"),
    [
        ("1d10", ["1-3", "4-7", "8+"], "1d10", {7: 1, 8: 2, 10: 2}),
        ("Roll", ["2 or less", "3–5", "6 or more"], "1d6", {1: 0, 6: 2}),
        ("d3-2", ["−1", "0", "+1"], "1d3-2", {-1: 0, 0: 1, 1: 2}),
        ("d66", D66, "1d66", {11: 0, 21: 6, 66: 35}),
        ("Roll", ["11-26", "31-66"], "1d66", {26: 0, 31: 1}),
        ("d10", ["0-4", "5-9"], "1d10", {10: 0, 9: 1}),
        ("", list("0123456789"), "1d10", {10: 0, 1: 1}),
        ("d10", ["1-5", "6-0"], "1d10", {10: 1}),
        ("d%", ["00-49", "50-99"], "1d100", {100: 0, 99: 1}),
        ("d100", ["01-99", "00"], "1d100", {100: 1}),
        ("1d6+2", ["3-4", "5-8"], "1d6+2", {3: 0, 8: 1}),
        ("2W6", ["≤6", "7", ">7"], "2d6", {2: 0, 12: 2}),
        ("d6", ["2-Jan", "04-Mar", "Jun-05"], "1d6", {1: 0, 4: 1, 5: 2}),
        ("d6", ["01.02.2025", "3/4/2025", "2025-05-06"], "1d6", {2: 0, 3: 1, 6: 2}),
        ("d6", ["1, 3, 5", "2/4", "6", "7+"], "1d6", {3: 0, 4: 1}),
    ],
)
def test_ranges_as_people_write_them(heading, labels, dice, rows):
    found = rollable(table(heading, labels))
    assert found.dice == dice
    assert rows.items() <= found.rows.items()
    assert all(found.roll(seed).text.startswith("at ") for seed in range(20))


def test_from_and_to_columns_are_one_range():
    entry = Entry(
        "a", "A", columns=("From", "To", "Find"), rows=(("1", "3", "Rat"), ("4", "", "Cat"), ("5", "6", "Dog"))
    )
    assert {rollable(entry).roll(seed).text for seed in range(40)} == {"Rat", "Cat", "Dog"}


def test_the_dice_may_head_any_column():
    entry = Entry("a", "A", columns=("Find", "d6", "Worth"), rows=(("Rat", "1-5", "0"), ("Ring", "6", "90")))
    assert {rollable(entry).roll(seed).text for seed in range(40)} == {"Rat; 0", "Ring; 90"}


@pytest.mark.parametrize("count", [7, 66])
def test_every_name_of_a_plain_list_can_come_up(count):
    entry = Entry("a", "A", columns=("Name",), rows=tuple((f"name {number}",) for number in range(count)))
    found = rollable(entry)
    assert {found.roll(seed).text for seed in range(800)} == {name for (name,) in entry.rows}


@pytest.mark.parametrize(
    ("heading", "labels", "problem"),
    [
        ("1d10", ["1-2", "6-8"], "On 1d10, no row has 3-5, 9-10."),
        ("d6", ["1-3", "3-6"], "On 1d6, a 3 is in two rows: '1-3' and '3-6'."),
        ("d6", ["1-3", "four", "5-6"], "'four' in its first column is not a roll"),
        ("Roll", ["3-4", "5-8"], "No usual dice run from 3 to 8."),
    ],
)
def test_a_gap_or_an_overlap_is_named_and_no_other_dice_are_offered(heading, labels, problem):
    entry = table(heading, labels)
    assert (rollable(entry), dice_if_headed(entry)) == (None, "")
    assert roll_problem(entry).startswith(problem)


def test_the_dice_on_offer_make_the_table_roll():
    entry = table("Number", ["1-2", "3-6"])
    assert (rollable(entry), roll_problem(entry), dice_if_headed(entry)) == (None, "", "1d6")
    assert rollable(table("Number (1d6)", ["1-2", "3-6"]))


def test_dice_in_a_result_are_rolled():
    entry = Entry(
        "a", "A", columns=("d2", ""), rows=(("1-2", "2d1+1 gangers with 1D1 x 1,000¥ and an AK-97d"), ("3", "x"))
    )
    assert rollable(entry).roll().text == "3 (2d1+1) gangers with 1,000 (1D1 x 1,000)¥ and an AK-97d"


BOOK = """Gutter Finds
d6 Find
1 A cracked commlink that
still rings, now and then
2 A credstick holding
20 nuyen
3 A dead devil rat, wrapped in news-
print
4 A bag with
1 live grenade
5 Nothing
6 2d6 rounds, loose
"""


@pytest.mark.parametrize("text", [BOOK, BOOK.replace("\n", "\r\n"), re.sub(r"(?m)^([2-6]) ", "\\1\t", BOOK)])
def test_a_table_pasted_from_a_book(text):
    [entry] = pasted(text)
    assert (entry.title, entry.columns, rollable(entry).dice) == ("Gutter Finds", ("d6", "Find"), "1d6")
    assert [text for _, text in entry.rows] == [
        "A cracked commlink that still rings, now and then",
        "A credstick holding 20 nuyen",
        "A dead devil rat, wrapped in newsprint",
        "A bag with 1 live grenade",
        "Nothing",
        "2d6 rounds, loose",
    ]


@pytest.mark.parametrize("above", ["", "Weather\n\nd100\n\nSky\n\n"])
def test_a_table_pasted_from_a_web_page(above):
    [entry] = pasted(
        above + "01–20\n\nAcid rain\n\n21–60\n\nSmog, all day\n\n61–00\n\n3 hours of sun\n\nRoll each dawn."
    )
    assert entry.rows == (("01–20", "Acid rain"), ("21–60", "Smog, all day"), ("61–00", "3 hours of sun"))
    assert (rollable(entry).dice, entry.notes) == ("1d100", ("Roll each dawn.",))


def test_two_pasted_tables_stay_apart_and_a_gap_is_a_doubt():
    first, second = read_text(BOOK + "\nMood\nd6 Mood\n1-2 Calm\n4-6 Angry").found
    assert (len(first.rows), first.doubts, second.title) == (6, (), "Mood")
    assert [doubt.message for doubt in second.doubts] == ["On 1d6, no row has 3."]


@pytest.mark.parametrize(
    ("text", "name", "dice"),
    [
        ("Street names:\nRazor\nMama Grey\nTwitch", "", "1d3"),
        ("- Razor\n- Mama Grey\n- Twitch\n- Null", "", "1d4"),
        ("Name\nRazor\nMama Grey\nTwitch", "names.csv", "1d3"),
        ("d6\tFind\n2-Jan\tRat\n6-Mar\tCat", "", "1d6"),
        ("From,To,Find\n1,3,Rat\n4,6,Cat", "finds.csv", "1d6"),
        ("Loot (1d4)\n1. Rat\n2. Cat\n3. Dog\n4. Bat", "", "1d4"),
        ("d66 Find\n" + "\n".join(f"{label} Thing" for label in D66), "", "1d66"),
    ],
)
def test_lists_and_spreadsheets_roll(text, name, dice):
    [entry] = pasted(text, name)
    assert rollable(entry).dice == dice


@pytest.mark.parametrize("between", [",", "\t"])
def test_dice_with_a_modifier_are_a_heading_and_no_first_row(between):
    (found,) = pasted("d3-2,Mood\n-1,Sour\n0,Flat\n+1,Glad\n".replace(",", between))
    assert (found.columns, roll_problem(found)) == (("d3-2", "Mood"), "")


def test_numbered_steps_stay_a_procedure():
    [entry] = pasted("Shooting\n1. Declare the target.\n2. Roll the pool.\n3. Resist.\n4. Apply damage.")
    assert len(entry.steps) == 4


def test_the_command_says_why_a_named_table_cannot_be_rolled(command, tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text('[[table]]\nid = "d"\ntitle = "Dregs"\ncolumns = ["d6", "Who"]\nrows = [["1", "A"], ["3-6", "B"]]')
    assert "'Dregs' cannot be rolled. On 1d6, no row has 2." in command.error("roll", "--table", "d", "--pack", pack)
