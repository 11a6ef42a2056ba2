"""Lining an imported table up with a built-in one."""

import pytest

from gmkit import systems
from gmkit.reference import Entry, Pack, changed_by, is_unconfirmed, marked, pack_text, parse_pack
from gmkit.reference.matching import best_match, changeable_rows, line_up, verdict


def table(title, columns, *rows):
    return Entry("cover", title, "sr4", columns=tuple(columns), rows=tuple(map(tuple, rows)))


def unsure(text):
    return marked(text, unconfirmed=True)


COVER = table(
    "Cover",
    ("Situation", "Dice", "Armor"),
    ("Light smoke", unsure("-1"), "0"),
    ("Armored glass", "-2", unsure("4")),
    ("Attacker running", "-2", "0"),
    ("Brick wall", unsure("-4"), "1,200"),
)
HEADS = ("Situation", "Dice", "Armor")


def adopted(match, **choices):
    """Through a pack's text, as a campaign keeps them."""
    entry = match.entry
    for override in parse_pack(pack_text(Pack("mine", overrides=match.overrides(**choices))), "mine").overrides:
        entry = override.apply(entry, "mine")
    return entry


def differences(match):
    return {cell.place: (cell.theirs, cell.verdict) for cell in match.cells() if cell.verdict != "same"}


def test_spelling_case_dashes_footnotes_and_order_do_not_matter():
    theirs = table(
        "COVER TABLE",
        ("", "ARMOUR", "dice"),
        ("BRICK WALLS*", "1.200", "–4"),
        ("Running attacker", "0", "− 2"),
        ("Armoured Glass", "+4†", "—2"),
        ("light-smoke", "0", "-1¹,³"),
    )
    match = best_match(theirs, [table("Drain", HEADS, ("Force", "1", "2")), COVER])
    assert match.entry is COVER
    assert [(pair.theirs, pair.doubtful) for pair in match.rows] == [(3, False), (2, False), (1, False), (0, False)]
    assert [(pair.theirs, pair.doubtful) for pair in match.columns] == [(2, False), (1, False)]
    assert [cell.verdict for cell in match.cells()] == ["same"] * 8
    entry = adopted(match)
    assert entry.rows == COVER.rows
    assert not any(is_unconfirmed(text) or changed_by(text) for text in entry.texts())


@pytest.mark.parametrize(
    "theirs",
    [
        table("", *zip(COVER.columns, *COVER.rows, strict=True)),
        table("", (), COVER.columns, *COVER.rows),
        table("", ("", "Modifiers", ""), ("", "Dice", "Armor"), *COVER.rows),
        table("", HEADS * 2, COVER.rows[0] + COVER.rows[2], COVER.rows[1] + COVER.rows[3]),
    ],
    ids=["turned", "headings as a row", "two lines of headings", "folded in two"],
)
def test_the_layout_does_not_matter(theirs):
    assert [(cell.verdict, cell.open) for cell in best_match(theirs, [COVER]).cells()] == [("same", True)] * 8


def test_only_the_differences_taken_are_adopted_and_only_equal_cells_confirmed():
    match = line_up(table("Cover", HEADS, ("Light smoke", "–3", "0"), ("Armored glass", "-2", "5")), COVER)
    assert differences(match) == {(0, 1): ("-3", "figure"), (1, 2): ("5", "figure")}
    entry = adopted(match, taken={(0, 1)})
    assert (entry.rows[0][1], changed_by(entry.rows[0][1])) == ("-3", "mine")
    assert [text for text in entry.texts() if is_unconfirmed(text)] == ["4", "-4"]


def test_a_doubtful_row_or_column_waits_for_its_tick():
    theirs = table("Cover", ("", "Dice", "Rating"), ("Smoke", "-3", "0"), ("Armored glass", "-2", "4"))
    match, everything = line_up(theirs, COVER), {(0, 1), (1, 2)}
    assert [pair.doubtful for pair in match.rows + match.columns] == [True, False, False, True]
    assert match.overrides(taken=everything) == ()
    assert adopted(match.paired("rows", 0, 0), taken=everything).rows[0][1] == "-3"
    assert not is_unconfirmed(adopted(match.paired("columns", 2, 2)).rows[1][2])
    assert match.paired("rows", 0, 0).paired("rows", 0, None).overrides(taken=everything) == ()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Charging", "Charged"),
        ("Gas vent II", "Gas vent III"),
        ("Rating 2", "Rating 3"),
        ("4+", "4"),
        ("< 10 m", "> 10 m"),
        ("1-3", "13"),
        ("Aware", "Unaware"),
        ("With cover", "Without cover"),
        ("Grade A", "Grade"),
    ],
)
def test_names_that_mean_other_things_are_never_a_sure_pair(ours, theirs):
    match = line_up(table("T", HEADS, (theirs, "1", "1")), table("T", HEADS, (ours, "1", "1")))
    assert not any(pair.ticked for pair in match.rows)


def test_two_rows_of_one_name_are_doubtful():
    match = line_up(table("Cover", HEADS, ("Light smoke", "-1", "0"), ("Light Smoke", "-5", "0")), COVER)
    assert [pair.doubtful for pair in match.rows] == [True]


@pytest.mark.parametrize(
    ("ours", "theirs", "wanted"),
    [
        ("3 m", "3 Metres", "same"),
        ("x2", "×2", "same"),
        ("-", "—", "same"),
        ("2", "2²", "same"),
        ("-2", "+2", "figure"),
        ("6P", "8P", "figure"),
        ("-2", "2", "wording"),
        ("1 hour", "1 day", "wording"),
        ("1.5", "15", "wording"),
        ("50", "31+", "wording"),
        ("-1 each", "-1", "wording"),
        ("0", "—", "wording"),
    ],
)
def test_verdicts(ours, theirs, wanted):
    assert verdict(ours, theirs) == wanted


def test_range_bands_are_read_by_their_upper_ends():
    ours = table("Ranges", ("Class", "Short", "Medium", "Long"), ("SMG", "10", "40", "80"), ("Bow", "5", "9", "20"))
    theirs = ours._replace(rows=(("SMG", "0–10", "11–30", "31–80"), ("Bow", "2-5", "9", "20")))
    assert differences(line_up(theirs, ours)) == {(0, 2): ("30", "figure"), (1, 1): ("2-5", "wording")}


def test_a_queried_cell_and_one_left_alone_stay_unconfirmed():
    match = line_up(table("Cover", HEADS, ("Light smoke", "-1?", "0"), ("Armored glass", "-2", "4")), COVER)
    assert not differences(match)
    assert match.overrides(left={(1, 2)}) == ()


def test_a_spare_row_is_added_only_when_asked_and_every_column_is_ticked():
    match = line_up(table("Cover", ("", "Armor", "Dice"), ("Light smoke", "0", "-1"), ("Hedge", "1", "–1*")), COVER)
    assert len(adopted(match).rows) == 4
    assert adopted(match, added={1}).rows[-1] == ("Hedge", "-1", "1")
    assert len(adopted(match.paired("columns", 2, 1, ticked=False), added={1}).rows) == 4


def test_unrelated_tables_match_nothing():
    entries = systems.game("sr4").entries
    weather = table("Weather", ("1d6", "Sky"), *((str(n), "Rain") for n in range(1, 7)))
    for theirs in (weather, table("Fixers", ("Who", "Cut"), ("Mama Grey", "15%")), table("Note", ())):
        assert best_match(theirs, entries) is None


@pytest.mark.parametrize("system", systems.game_ids())
def test_every_built_in_table_finds_itself_in_capitals_and_upside_down(system):
    entries = systems.game(system).entries
    for entry in (each for each in entries if each.rows and len(each.columns) > 1):
        rows = ([cell.upper().replace("-", "–") for cell in cells] for cells in reversed(entry.rows))
        match = best_match(table(entry.title.upper(), map(str.upper, entry.columns), *rows), entries)
        assert match.entry.id == entry.id
        assert [pair.ours for pair in match.rows] == changeable_rows(entry)
        assert not [cell for cell in match.cells() if cell.open and cell.verdict != "same"], entry.id
        assert adopted(match).rows == entry.rows
