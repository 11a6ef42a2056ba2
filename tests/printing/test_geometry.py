"""What must hold of every product, read from the PDF itself."""

from random import Random

import pytest
from pypdf import PdfReader

from gmkit import systems
from gmkit.printing.engine import POINTS_PER_PIXEL, WeasyPrint
from gmkit.printing.layout import Item, Layout
from gmkit.printing.measure import Measure
from gmkit.printing.printer import Printer
from gmkit.printing.sheet import plan_sheet
from gmkit.printing.source import Source
from gmkit.reference import Entry, Pack
from tests.printing.made_up import every_set, long_table, made_up, words
from tests.printing.paper_checks import assert_sound, assert_whole, printed


def random_settings(random):
    return {
        "paper": random.choice(["letter", "a4", "legal"]),
        "landscape": random.random() < 0.4,
        "margin": random.choice([10, 10, 6, 15]),
        "theme": random.choice(["colour", "low-ink"]),
        "panels": random.choice([3, 4]),
        "panel_size": random.choice(["", "", "6.5x9in", "150x150mm"]),
        "booklet": random.random() < 0.3,
        "card": random.choice(["poker", "3x5"]),
    }


@pytest.mark.parametrize("seed", range(9))
def test_a_random_choice_of_a_games_entries_is_whole_and_sound(seed):
    random = Random(seed)
    system, product = systems.game_ids()[seed % 3], ("screen", "sheet", "cards")[seed // 3]
    rules, settings = systems.ruleset(system, every_set(system)), random_settings(random)
    entries = random.sample([e for e in rules.entries.values() if e.id != e.rule and not e.cards], 14)
    result = printed(product, system, rules=every_set(system), entries=tuple(Item(e.id) for e in entries), **settings)
    assert_whole(assert_sound(result, settings["margin"], [rules.game.notice]), entries)


@pytest.mark.parametrize("seed", range(4))
def test_made_up_tables_are_whole_and_sound(seed):
    random = Random(100 + seed)
    entries, settings = made_up(random.choice([5, 25]), seed), random_settings(random)
    result = printed(("screen", "sheet")[seed % 2], tables=entries, **settings)
    assert_whole(assert_sound(result, settings["margin"]), entries)


def test_measured_heights_are_what_weasyprint_lays_out():
    source = Source(Layout("ours"), [Pack("ours", entries=tuple(e._replace(system="ours") for e in made_up(30, 7)))])
    plan = plan_sheet(source, Measure())
    document = WeasyPrint().lay_out(Printer("sheet", source).writer.document(plan))
    misses = []
    for number, (page, laid_out) in enumerate(zip(plan.pages, document.pages, strict=True)):
        for place, placed in enumerate(page.placed):
            _, top, _, bottom = laid_out.anchors[f"b{number}-{place}"]
            misses.append(placed.height - (bottom - top) * POINTS_PER_PIXEL)
    assert min(misses) > -0.1
    assert sum(miss < 0.1 for miss in misses) >= 0.8 * len(misses)


@pytest.mark.parametrize(("product", "rows"), [("cards", 60), ("screen", 400), ("sheet", 400)])
def test_a_long_table_continues_under_its_header(product, rows):
    table = long_table(rows)
    pages = assert_sound(printed(product, tables=[table]))
    assert_whole(pages, [table])
    parts = sum(len(page.find("Loot (continued)")) for page in pages) + 1
    assert parts > 1
    assert sum(len(page.find("Roll Found Worth")) for page in pages) >= parts
    assert all(page.has("Roll Found Worth") for page in pages if page.has("Item"))


def test_a_long_narrow_table_folds_and_a_wide_one_spans():
    narrow = long_table(40, "Narrow", ("12",))
    wide = Entry("wide", "Wide", columns=tuple(f"Heading{n}" for n in range(9)), rows=(tuple("123456789"),))
    (page,) = assert_sound(printed("sheet", tables=[narrow, wide]))
    headers = page.find("Roll Found")
    assert len(headers) > 1
    assert max(glyph.top for glyph in headers) - min(glyph.top for glyph in headers) < 0.5
    (first,), (last,) = page.find("Heading0"), page.find("Heading8")
    assert last.left - first.left > page.width / 2
    assert last.top == pytest.approx(first.top, abs=0.5)


def test_a_table_wider_than_the_page_comes_in_parts_that_each_name_the_rows():
    columns = ("Name", *(f"Column{n}x" for n in range(40)))
    table = Entry("wide", "Wide", columns=columns, rows=(("Ganger", *(f"cell{n}x" for n in range(40))),))
    (page,) = assert_sound(printed("sheet", tables=[table]))
    assert_whole([page], [table])
    assert len(page.find("Ganger")) == len(page.find("Wide")) > 1


@pytest.mark.parametrize("product", ["cards", "screen"])
def test_a_cell_note_or_word_larger_than_its_room_runs_on(product):
    long = [" ".join(f"{letter}{n}." for n in range(1200)) for letter in "cns"]
    table = Entry("t", "Saga", columns=("A", "B"), rows=(("x" * 300, long[0]),), notes=(long[1],), steps=(long[2],))
    text = "".join(page.text for page in assert_sound(printed(product, tables=[table], panel_size="a5")))
    assert text.count("x") >= 300
    assert [word for line in long for word in line.split() if word not in text] == []


def test_the_gms_css_is_measured_too():
    entries = made_up(8, 3)
    style = ".entry { font-family: 'DejaVu Sans'; line-height: 1.5 } td { padding-top: 3pt !important } h3 {color: red}"
    result = printed("screen", tables=entries, style=style, panels=1)
    assert result.rounds > 1
    assert_whole(assert_sound(result), entries)


def test_long_titles_and_subjects_stay_inside_the_page():
    random = Random(1)
    entries = [Entry(f"t{n}", words(random, 30, 30), subject=words(random, 40, 40), notes=("A note.",)) for n in (1, 2)]
    for product in ("screen", "sheet", "cards"):
        assert_whole(assert_sound(printed(product, tables=entries, panels=1, title=words(random, 40, 40))), entries)


def test_the_pdf_has_a_title_and_its_fonts_inside(tmp_path):
    (tmp_path / "out.pdf").write_bytes(printed("sheet", tables=made_up(2), title="Night notes").data)
    reader = PdfReader(tmp_path / "out.pdf")
    assert reader.metadata.title == "Night notes"
    fonts = [font.get_object() for font in reader.pages[0]["/Resources"]["/Font"].values()]
    assert len(fonts) == 2
    assert all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)
