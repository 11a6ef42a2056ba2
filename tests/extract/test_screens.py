"""Generated screens, read back. The seeds are not those on which the method was worked out."""

import pytest

from tests.extract import producers
from tests.extract.scoring import missed, read
from tests.extract.screens import LOOKS, Prose, screen

SEEDS = range(700_000, 700_000 + len(LOOKS))


@pytest.fixture(scope="module")
def printed():
    with producers.chromium() as print_html:
        yield print_html


def share_whole(screens, make, folder):
    results = [(len(missed(each, read(make(each), folder))), len(each.tables())) for each in screens]
    return 1 - sum(lost for lost, _ in results) / sum(count for _, count in results)


@pytest.mark.parametrize(
    ("order", "least"), [("cells", 0.95), ("lines", 0.9), ("columns", 0.8), ("page", 0.8), ("shuffled", 0.75)]
)
def test_content_streams_in_any_order_of_drawing(order, least, tmp_path):
    screens = [screen(seed + more) for seed in SEEDS for more in (0, 70)]
    assert share_whole(screens, lambda each: producers.raw_pdf(each, order), tmp_path) >= least


def test_screens_set_by_weasyprint(tmp_path):
    screens = map(screen, SEEDS)
    assert share_whole(screens, lambda each: producers.weasyprint_pdf(producers.html_of(each)), tmp_path) >= 0.9


def test_screens_printed_by_chromium_with_every_quirk(printed, tmp_path):
    screens = [screen(800_000 + at, quirks=[quirk]) for at, quirk in enumerate(producers.QUIRKS)]
    assert share_whole(screens, lambda each: printed(producers.html_of(each)), tmp_path) >= 0.88


@pytest.mark.parametrize("gridlines", [False, True])
def test_tables_that_share_a_spreadsheets_grid(gridlines, printed, tmp_path):
    screens = map(screen, SEEDS)
    assert share_whole(screens, lambda each: printed(producers.spreadsheet_html(each, gridlines)), tmp_path) >= 0.85


@pytest.mark.parametrize(("content", "shown"), [(0, 90), (90, 0), (90, 270), (180, 0), (270, 180), (0.6, 0)])
def test_a_turned_page_reads_like_an_upright_one(content, shown, tmp_path):
    made = screen(3, "banded")
    assert missed(made, read(producers.turned(producers.raw_pdf(made), content, shown), tmp_path)) == []


def test_numbered_lists_are_procedures_and_other_prose_is_notes(tmp_path):
    screens = [screen(seed) for seed in SEEDS]
    kinds = set()
    for made in screens:
        found = {item.title: item for item in read(producers.raw_pdf(made), tmp_path).found if item.kind != "table"}
        for block in (block for column in made.blocks for block in column if isinstance(block, Prose)):
            item = found[block.title]
            kinds.add(item.kind)
            if block.marker == "ol":
                assert item.steps == tuple(block.paragraphs)
            else:
                assert " ".join(item.notes) == " ".join(block.paragraphs)
    assert kinds == {"procedure", "note"}
