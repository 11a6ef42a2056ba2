"""Sheets, booklets, cards, the handout and odds tables."""

import io
from math import comb

import pytest
from pypdf import PdfReader

from gmkit import systems
from gmkit.printing.cards import plan_cards
from gmkit.printing.layout import Item, Layout, Odds
from gmkit.printing.measure import Measure
from gmkit.printing.pdf_pages import booklet_order, only
from gmkit.printing.sheet import plan_sheet
from gmkit.printing.source import Source
from gmkit.reference.reading import for_readers, has_text
from tests.printing.made_up import every_set, made_up
from tests.printing.paper_checks import assert_sound, assert_whole, printed, sheets


def test_a_sheet_holds_every_entry_and_its_contents_and_bookmarks_point_at_them():
    rules, result = systems.ruleset("cpr"), printed("sheet", "cpr")
    pages = assert_sound(result, credits=[rules.game.notice])
    entries = [for_readers(entry) for entry in rules.entries.values() if has_text(entry) and not entry.is_library]
    assert_whole(pages, entries)
    reader = PdfReader(io.BytesIO(result.data))
    subjects = [mark.title for mark in reader.outline if not isinstance(mark, list)]
    assert subjects == ["Contents", *dict.fromkeys(entry.subject for entry in rules.entries.values())]
    marks = [mark for inner in reader.outline if isinstance(inner, list) for mark in inner]
    assert sorted(mark.title for mark in marks) == sorted(entry.title for entry in entries)
    for mark in marks:
        number = reader.get_destination_page_number(mark)
        assert pages[number].has(mark.title)
        assert pages[0].has(f"{mark.title} {number + 1}")


def test_a_word_picks_every_subject_that_has_it():
    plan = plan_sheet(Source(Layout("sr4", subjects=("COMBAT", "magic"))), Measure())
    assert {band.subject for page in plan.pages for band in page.headings} - {""} == {
        "Combat",
        "Ranged combat",
        "Magic",
    }


def test_a_booklet_folds_into_reading_order():
    assert booklet_order(6) == [(7, 0), (1, 6), (5, 2), (3, 4)]
    tables = made_up(24, 4)
    result = printed("sheet", tables=tables, booklet=True)
    count, sides = len(result.plan.pages), assert_sound(result)
    assert count > 4
    assert_whole(sides, tables)
    for side, pair in zip(sides, booklet_order(count), strict=True):
        assert (side.width, side.height) == (792, 612)
        for half, number in enumerate(pair):
            assert number >= count or half in [glyph.left // 396 for glyph in side.find(f"Page {number + 1}")]
    assert PdfReader(io.BytesIO(result.data)).outline[0].title == "Contents"


@pytest.mark.parametrize(("card", "size"), [("poker", (180, 252)), ("3x5", (360, 216))])
def test_each_row_of_a_deck_is_one_card_inside_its_cuts(card, size):
    rules, result = systems.ruleset("cpr"), printed("cards", "cpr", decks=("injuries",), card=card)
    pages = assert_sound(result, credits=[rules.game.notice])
    faces = []
    for page, planned in zip(pages, result.plan.pages, strict=True):
        for (x, y, width, height), _ in planned.cards:
            assert (width, height) == size
            inside = [g for g in page.glyphs if x < g.left < x + width and y < g.top < y + height]
            assert all(x + 7 < g.left and g.right < x + width - 7 and g.bottom < y + height - 7 for g in inside)
            faces.append("".join(glyph.text for glyph in inside))
    rows = [
        row for entry in rules.entries.values() if entry.cards == "injuries" for row in for_readers(entry).named_rows()
    ]
    for face, row in zip(faces, rows, strict=True):
        assert all("".join(cell.lower().split()) in face.lower() for cell in row.cells if cell != "-")


@pytest.mark.parametrize("system", systems.game_ids())
def test_every_deck_of_a_game_fits_poker_cards(system):
    source = Source(Layout(system, rules=every_set(system)))
    plan = plan_cards(source, Measure())
    blocks = [placed.shape.block for page in plan.pages for placed in page.placed]
    printed = "".join(block.title + "".join(text.words for text in block.texts()) for block in blocks)
    decks = [entry for entry in source.entries.values() if entry.cards and not entry.is_library]
    rows = [row for entry in decks for row in entry.named_rows()]
    assert rows
    assert [row.label for row in rows if row.label not in printed] == []


def test_an_odds_table_comes_from_the_calculator():
    odds = Odds("sr4.test", "pool", ("4", "9"), "threshold", ("1", "2", "3"), "succeeds", "My odds")
    (page,) = sheets(printed("sheet", odds=(odds,), start="empty").data)
    for pool in (4, 9):
        chances = [sum(comb(pool, h) * 2 ** (pool - h) for h in range(need, pool + 1)) / 3**pool for need in (1, 2, 3)]
        assert page.has(str(pool) + "".join(f"{100 * chance:.0f}" for chance in chances))


@pytest.mark.parametrize("system", systems.game_ids())
def test_a_game_offers_ready_made_odds(system):
    ready = [table.id for table in systems.game(system).odds_tables]
    assert ready
    assert plan_sheet(Source(Layout(system, ready_odds=True, start="empty")), Measure()).entries[-1] in ready
    assert plan_sheet(Source(Layout(system, entries=(Item(ready[0]),))), Measure()).entries == ready[:1]


def test_some_pages_alone_keep_the_title():
    part = only(printed("screen", tables=made_up(6), panels=3).data, [2, 0])
    assert [page.has(f"Panel {number}") for page, number in zip(sheets(part), (3, 1), strict=True)] == [True, True]
    assert PdfReader(io.BytesIO(part)).metadata.title == "Ours GM screen"
