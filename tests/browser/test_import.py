"""The Import view: reading, mending, regions and saving."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfWriter
from weasyprint import HTML

from gmkit.dashboards.launcher.places import campaigns_folder
from gmkit.reference import parse_pack
from tests.browser.driver import PATIENCE_MS, open_view, reload

FIXERS = [("Who", "Cut"), ("Mama Grey", "15%"), ("Tick", "10%"), ("Old Wen", "20%"), ("Saffron", "25%")]
STREET = [("1d6", "Who turns up"), ("1-3", "Gangers"), ("4-5", "A patrol"), ("6", "An old friend")]
BRIBES = [("Official", "Nuyen"), ("Clerk", "50"), ("Guard", "200"), ("Judge", "5000")]
DRAGGED = """([name, bytes]) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([new Uint8Array(bytes)], name));
    return dragged;
}"""


def section(title, rows, top):
    """Its title is 20 points high at `top`, and so is each row below."""
    head, *body = (
        "".join(f"<{tag}>{c}</{tag}>" for c in row) for tag, row in zip(["th"] + ["td"] * 9, rows, strict=False)
    )
    lines = "".join(f"<tr>{row}</tr>" for row in (head, *body))
    return f'<section style="top:{top}pt"><h2>{title}</h2><table>{lines}</table></section>'


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    style = """@page { size: 400pt 500pt; margin: 0 } body { margin: 0; font: 10pt/20pt sans-serif }
        article { position: relative; height: 499pt; break-after: page } section, div { position: absolute; left: 40pt }
        h2 { margin: 0; font-size: 14pt } table { width: 200pt; border-spacing: 0 }
        td, th { padding: 0; text-align: left }
        th { background: #ccc } div { top: 380pt; width: 100pt; height: 80pt; background: #f00 }"""
    first = section("Fixers", FIXERS, 40) + section("Street encounters", STREET, 220) + "<div></div>"
    path = tmp_path_factory.mktemp("screen") / "my screen.pdf"
    pages = f"<article>{first}</article><article>{section('Bribes', BRIBES, 40)}</article>"
    HTML(string=f"<style>{style}</style>{pages}").write_pdf(path)
    return path


def press(page, name):
    page.locator(".imp").get_by_role("button", name=name).click()


def enter(page, label, text):
    box = page.locator(".imp").get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")


def upload(page, path):
    page.locator(".imp input[type=file]").first.set_input_files(path)


def listed(page, *names):
    expect(page.locator(".imp-listing .name")).to_have_text(list(names), timeout=PATIENCE_MS)


def pick(page, name):
    page.get_by_role("list", name="Found").get_by_role("button", name=name).first.click()
    expect(page.get_by_label("Title", exact=True)).to_have_value(name)


def shows(page, rows):
    wanted = [cell for row in rows for cell in row]
    cells = page.locator(".imp-editor table textarea")
    expect(cells).to_have_count(len(wanted))
    for place, text in enumerate(wanted):
        expect(cells.nth(place)).to_have_value(text)


def sheet(page):
    page.evaluate("gmkitSettled()")
    found = page.locator(".imp-page .sheet:not(.stale)")
    found.wait_for()
    return found


def drag(page, *corners):
    """Between two points of the PDF's page."""
    shown = sheet(page)
    box, (left, top, right, _) = shown.bounding_box(), map(float, shown.get_attribute("data-area").split())
    scale = box["width"] / (right - left)
    for (x, y), button in zip(corners, (page.mouse.down, page.mouse.up), strict=True):
        page.mouse.move(box["x"] + (x - left) * scale, box["y"] + (y - top) * scale)
        button()


def saved(page):
    press(page, re.compile(r"^Save \d"))
    expect(page.get_by_role("button", name="Saved in the campaign")).to_be_visible()
    [pack] = page.server.state().read_packs()
    return pack


def test_a_screen_is_mended_survives_a_reload_and_is_saved_for_lookup_reference_and_print(dashboard, screen):
    page = dashboard(view="Import")
    upload(page, screen)
    listed(page, "Fixers", "Street encounters", "Bribes")
    shows(page, FIXERS)
    expect(sheet(page).locator(".region")).to_be_visible()
    enter(page, "Title", "Fixers <b>& friends</b>")
    enter(page, "Row 2, column 2", "12%")
    expect(page.get_by_label("Row 3, column 2")).to_be_focused()
    page.get_by_label("Keep Bribes").uncheck()
    enter(page, "Pack", "Redmond")
    page.evaluate("gmkitSettled()")

    open_view(reload(page), "Import")
    listed(page, "Fixers <b>& friends</b>", "Street encounters", "Bribes")
    sheet(page)
    pick(page, "Street encounters")
    press(page, "Roll 1d6")
    expect(page.locator(".imp-editor tr.lit")).to_have_count(1)
    pack = saved(page)
    assert (pack.name, [entry.title for entry in pack.entries]) == (
        "Redmond",
        ["Fixers <b>& friends</b>", "Street encounters"],
    )
    assert pack.entries[0].rows[1] == ("Tick", "12%")
    assert pack.entries[0].source == "my screen.pdf, page 1"
    with page.expect_download() as download:
        press(page, "Download")
    assert parse_pack(Path(download.value.path()).read_text("utf-8"), "") == pack

    enter(page, "Pack", "Barrens")
    assert saved(page).name == "Barrens"
    open_view(page, "Reference")
    expect(page.locator("[data-entry=street-encounters]").get_by_role("button", name="Roll")).to_be_visible()
    open_view(page, "Print")
    expect(page.locator(".print")).to_contain_text("Street encounters", timeout=PATIENCE_MS)
    page.get_by_placeholder("Look up").fill("mama grey")
    expect(page.get_by_role("option", name="Fixers").first).to_be_visible()


def test_splitting_merging_and_choosing_pages_keep_the_edits_and_can_be_undone(dashboard, screen):
    page = dashboard(view="Import")
    enter(page, "Or its path on this computer, which is quicker for a whole book", f'"{screen}" ')
    page.get_by_label("Row 3, column 1").click()
    press(page, "Split the table above this row")
    listed(page, "Fixers", "Fixers (2)", "Street encounters", "Bribes")
    shows(page, FIXERS[:3])
    enter(page, "Pages", "1")
    listed(page, "Fixers", "Fixers (2)", "Street encounters")
    enter(page, "Pages", "1-9")
    expect(page.get_by_role("alert")).to_contain_text("There is no page 9")
    enter(page, "Pages", "1, 2")
    listed(page, "Fixers", "Fixers (2)", "Street encounters", "Bribes")
    press(page, "Merge…")
    press(page, "Side by side")
    shows(page, [FIXERS[0] * 2, FIXERS[1] + FIXERS[3], FIXERS[2] + FIXERS[4]])
    page.get_by_label("Row 1, column 3").click()
    press(page, "Split the table before this column")
    shows(page, FIXERS[:3])
    press(page, "Merge…")
    press(page, "One below the other")
    shows(page, FIXERS)

    page.get_by_label("Row 2, column 2").click()
    for tool, rows in {
        "Join up": [FIXERS[0], ("Mama Grey Tick", "15% 10%"), *FIXERS[3:]],
        "Delete the row": FIXERS[:2] + FIXERS[3:],
        "Add a row": [*FIXERS[:3], ("", ""), *FIXERS[3:]],
        "Join left": [(" ".join(row),) for row in FIXERS],
        "Delete the column": [row[:1] for row in FIXERS],
        "Add a column": [(*row, "") for row in FIXERS],
        re.compile("^Turn$"): list(zip(*FIXERS, strict=True)),
    }.items():
        press(page, tool)
        shows(page, rows)
        page.keyboard.press("Control+z")
        shows(page, FIXERS)
    press(page, re.compile("^Close$"))
    press(page, "Reopen my screen.pdf")
    shows(page, FIXERS)


def test_nothing_saved_or_mended_goes_without_a_word_and_the_one_undo_takes_back_edits(dashboard, screen, tmp_path):
    page = dashboard(view="Import")
    upload(page, screen)
    enter(page, "Pages", "1")
    listed(page, "Fixers", "Street encounters")
    saved(page)
    enter(page, "Pages", "2")
    listed(page, "Fixers", "Street encounters", "Bribes")
    expect(page.get_by_text("Page 1 stays")).to_be_visible()
    assert len(saved(page).entries) == 3
    page.get_by_label("Keep Street encounters").uncheck()
    expect(page.get_by_text("Saving takes 1 entry out of the campaign: Street encounters.")).to_be_visible()

    enter(page, "Row 2, column 2", "12%")
    (tmp_path / "bribes.csv").write_text("\n".join(map(",".join, BRIBES)))
    press(page, re.compile("^Close$"))
    upload(page, tmp_path / "bribes.csv")
    listed(page, "bribes")
    open_view(reload(page), "Import")
    page.get_by_label("Earlier imports").select_option(label="my screen.pdf (mends not saved)")
    expect(page.get_by_label("Row 2, column 2")).to_have_value("12%")
    for label in ("Reopen my screen.pdf", "Open bribes.csv", "Close", "Change a cell"):
        page.get_by_title(f"Undo: Import: {label}").click()
    shows(page, FIXERS)
    page.keyboard.press("Control+Shift+z")
    expect(page.get_by_label("Row 2, column 2")).to_have_value("12%")


def test_a_region_is_redrawn_by_mouse_or_keyboard_and_a_diagram_kept_as_a_picture(dashboard, screen):
    page = dashboard(view="Import")
    upload(page, screen)
    sheet(page)
    press(page, "Whole page")
    drag(page, (260, 121), (20, 25))
    press(page, "Read again")
    shows(page, FIXERS[:3])
    sheet(page).focus()
    for key in ["Shift+ArrowDown"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    shows(page, FIXERS[:4])

    press(page, "Whole page")
    drag(page, (45, 385), (135, 455))
    expect(page.get_by_role("button", name="Read again")).to_be_disabled()
    press(page, "Add as a new table")
    expect(page.get_by_role("alert")).to_contain_text("There is no text in that region")
    press(page, "Keep as a picture")
    listed(page, "Fixers", "Street encounters", "Picture from page 1", "Bribes")
    press(page, "The page after")
    drag(page, (20, 25), (260, 121))
    press(page, "Add as a new table")
    shows(page, BRIBES[:3])
    picture = Image.open(BytesIO(b64decode(saved(page).entries[2].picture.partition(",")[2])))
    assert [colour for _, colour in picture.getcolors()] == [(255, 0, 0)]
    assert picture.width / picture.height == pytest.approx(90 / 70, rel=0.05)


def test_a_locked_book_asks_for_its_password_and_pages_and_its_reading_can_be_stopped(dashboard, screen, tmp_path):
    writer = PdfWriter()
    for _ in range(200):
        writer.append(screen)
    writer.add_attachment("art.bin", bytes(9 << 20))  # so that it comes in two parts
    writer.encrypt("chummer")
    writer.write(tmp_path / "book.pdf")
    page = dashboard(view="Import")
    upload(page, tmp_path / "book.pdf")
    enter(page, "Password", "wrong")
    expect(page.get_by_role("alert")).to_contain_text("That password does not open book.pdf.")
    enter(page, "Password", "chummer")
    expect(page.get_by_text("book.pdf has 400 pages.")).to_be_visible()
    enter(page, "Pages to read", "")
    expect(page.get_by_text(re.compile(r"Reading book.pdf: page \d+ of 400"))).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_role("progressbar", name="Reading")).to_have_count(0)
    enter(page, "Pages to read", "400")
    listed(page, "Bribes")

    open_view(reload(page), "Import")
    shows(page, BRIBES)
    [draft] = campaigns_folder().parent.glob("imports/*/*.json")
    assert b"chummer" not in draft.read_bytes()
    enter(page, "Password", "chummer")
    expect(sheet(page)).to_have_accessible_name("Page 400")


def test_bad_files_name_their_cause_and_lose_nothing(dashboard, screen, visit):
    page = dashboard(view="Import")
    enter(page, "Or its path on this computer, which is quicker for a whole book", "~nobody-at-all/lost.pdf")
    expect(page.get_by_role("alert")).to_contain_text("There is no file at ~nobody-at-all/lost.pdf")
    press(page, "Read the text")
    expect(page.get_by_role("alert")).to_contain_text("There is no text to read.")

    def drop(name, data):
        page.dispatch_event(".imp", "drop", {"dataTransfer": page.evaluate_handle(DRAGGED, [name, list(data)])})

    drop("bribes.csv", "\r\n".join(map(";".join, BRIBES)).encode("utf-16"))
    shows(page, BRIBES)
    for name, data, cause in [
        ("empty.pdf", b"", "empty.pdf is empty."),
        ("half.pdf", screen.read_bytes()[:900], "half.pdf is cut off"),
        ("photo.pdf", b"\x89PNG\r\n", "photo.pdf is not a PDF, but a picture"),
        ("mine.toml", b"format = 1", "Add it in the House rules view."),
    ]:
        drop(name, data)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    shows(page, BRIBES)

    second = open_view(visit(page.server), "Import")
    enter(second, "Row 1, column 2", "75")
    second.evaluate("gmkitSettled()")
    expect(page.get_by_label("Row 1, column 2")).to_have_value("75")
    enter(page, "Row 2, column 2", "250")
    assert saved(page).entries[0].rows[:2] == (("Clerk", "75"), ("Guard", "250"))
