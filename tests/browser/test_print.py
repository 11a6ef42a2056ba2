"""The Print view, and the HTML that stands in for a PDF."""

import re
from pathlib import Path

from playwright.sync_api import expect

from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign
from tests.browser.driver import PATIENCE_MS, open_view, reload
from tests.browser.table import look_up
from tests.printing.paper_checks import sheets

PACK = '[[table]]\ntitle = "Fixers"\ncolumns = ["Who", "Cut"]\nrows = [["Mama Grey", "15%"]]\n'


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rendered_after(page, act=None):
    """Do something that changes the layout, and wait for the new pages."""
    view = page.locator(".print")
    job = view.get_attribute("data-job")
    if act:
        act()
        expect(view).not_to_have_attribute("data-job", job)
    expect(page.get_by_text(re.compile("^Ready: "))).to_be_visible(timeout=PATIENCE_MS)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return Path(download.value.path()).read_bytes()


def handle(page, title, panel=None):
    within = page.get_by_role("figure", name=f"Panel {panel}", exact=True) if panel else page
    return within.get_by_role("button", name=f"{title}, column")


def test_arranging_a_screen_changes_only_its_panels_and_the_command_line_prints_the_same(dashboard, command, tmp_path):
    page = dashboard(state=State("Night", "sr4", {"sr4": GameState()}, {"mine": PACK}), view="Print")
    expect(page.get_by_role("progressbar", name="Rendering")).to_be_visible()
    rendered_after(page)
    expect(page.locator(".print-paper:not(.stale) img")).to_have_count(4)
    expect(page.get_by_role("figure", name="Panel 1")).to_contain_text(re.compile(r"\d\d% full"))
    first = sheets(downloaded(page, "Download PDF"))
    assert any(sheet.has("Mama Grey") for sheet in first)
    expect(page.get_by_role("button", name="No panel changed")).to_be_disabled()

    start = handle(page, "Difficulty thresholds", 2).bounding_box()
    paper = page.locator(".print-paper").nth(3).bounding_box()

    def drag():
        page.mouse.move(start["x"] + 5, start["y"] + 5)
        page.mouse.down()
        page.mouse.move(paper["x"] + paper["width"] * 0.38, paper["y"] + 25, steps=4)
        page.mouse.up()

    rendered_after(page, drag)
    expect(handle(page, "Difficulty thresholds", 4)).to_have_accessible_name("Difficulty thresholds, column 2, locked")
    changed = sheets(downloaded(page, "Download changed"))
    theirs = sheets(downloaded(page, "Download PDF"))
    # A full panel makes room by passing an entry on, so a third may change too.
    differing = [new for old, new in zip(first, theirs, strict=True) if old.glyphs != new.glyphs]
    assert [sheet.glyphs for sheet in changed] == [sheet.glyphs for sheet in differing]
    assert changed[0].has("Panel 2") and changed[-1].has("Panel 4")
    (title,) = changed[-1].find("Difficulty thresholds")
    assert 200 < title.left < 230
    assert title.top < 60

    (tmp_path / "layout.toml").write_bytes(downloaded(page, "Save layout"))
    command.text("screen", tmp_path / "layout.toml", "-o", tmp_path / "out.pdf")
    ours = sheets((tmp_path / "out.pdf").read_bytes())
    assert [sheet.glyphs for sheet in ours] == [sheet.glyphs for sheet in theirs]

    open_view(reload(page), "Print")
    expect(handle(page, "Difficulty thresholds", 4)).to_be_visible(timeout=PATIENCE_MS)


def test_a_screen_from_the_pins_by_keyboard_with_a_table_of_ones_own(dashboard, tmp_path):
    with Campaign.create(tmp_path / "pinned.gmkit", State("Night", "sr4", {"sr4": GameState()})) as campaign:
        campaign.save_settings({"pins.sr4": ["difficulty", "buying-hits"]})
    page = dashboard(campaign=tmp_path / "pinned.gmkit", view="Print")
    rendered_after(page, lambda: press(page, "Pinned (2)"))
    expect(page.locator(".print-slot")).to_have_count(2)

    handle(page, "Difficulty thresholds").focus()
    rendered_after(page, lambda: page.keyboard.press("3"))
    expect(handle(page, "Difficulty thresholds", 3)).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(handle(page, "Difficulty thresholds", 3)).to_have_accessible_name(re.compile("column 3, locked"))
    page.keyboard.press("l")
    expect(handle(page, "Difficulty thresholds", 3)).to_have_accessible_name(re.compile("column 3$"))
    page.get_by_role("group", name="Rows").get_by_role("button", name="Hard").click()

    press(page, "Add a note or table")
    page.get_by_role("textbox", name="Table:").fill("Who | Cost\n<b>Doorman</b> | 50")
    press(page, "Save")
    expect(page.get_by_text("Give it a title.")).to_be_visible()
    page.get_by_role("dialog").get_by_label("Title").fill("Bribes")
    press(page, "Save")
    expect(page.get_by_role("checkbox", name="Bribes")).to_be_checked()
    page.get_by_role("checkbox", name="Buying hits").click()
    expect(page.get_by_role("checkbox", name="Buying hits")).not_to_be_checked()
    rendered_after(page, lambda: page.get_by_label("Paper").select_option("a4"))
    pages = sheets(downloaded(page, "Download PDF"))
    text = "".join(sheet.text for sheet in pages)
    assert round(pages[0].width) == 595
    assert "Average2Extreme4" in text
    assert "<b>Doorman</b>50" in text
    assert "Buyinghits" not in text
    assert len(sheets(downloaded(page, "Download Panel 2"))) == 1

    press(page, "Sheets")
    expect(page.get_by_label("Paper")).to_have_value("a4")
    press(page, "Screen")
    expect(page.get_by_role("button", name=re.compile("^Undo"))).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Paper")).to_have_value("letter")
    page.get_by_label("Panel size").fill("huge")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Panel size: 'huge' is no size")).to_be_visible()


def test_other_products_and_an_opened_layout(dashboard, tmp_path):
    page = dashboard("sr2", rules=["renouf.dodge"], view="Print")
    rendered_after(page, lambda: press(page, "Handout"))
    assert sheets(downloaded(page, "Download PDF"))[0].has("Marc Renouf")
    press(page, "Cards")
    (tmp_path / "mine.toml").write_text('system = "sr2"\ncard = "3x5"\nentries = ["Difficulty"]')
    expect(page.get_by_role("combobox", name="Card")).to_have_value("poker")
    rendered_after(page, lambda: page.get_by_label("Open layout").set_input_files(tmp_path / "mine.toml"))
    expect(page.get_by_role("combobox", name="Card")).to_have_value("3x5")
    expect(page.get_by_role("checkbox", name="Difficulty", exact=True)).to_be_checked()
    press(page, "Nothing")
    expect(page.get_by_text("Tick the entries to print")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator(".print .gm-problem")).to_have_count(0)


def test_a_screen_from_what_was_looked_up_and_an_entry_moved_off_it_and_back(dashboard):
    page = dashboard("cpr")
    look_up(page, "housing")
    expect(page.locator(".gm-entry[data-entry=housing]").first).to_be_visible()
    open_view(page, "Print")
    page.get_by_label("Panels").select_option("3")
    rendered_after(page, lambda: press(page, "What I use"))
    handle(page, "Housing").click()
    page.get_by_label("On panel").select_option(label="A further page")
    further = page.get_by_role("figure", name="Further page 1")
    expect(further.get_by_role("button", name="Housing, column")).to_be_visible(timeout=PATIENCE_MS)
    page.get_by_label("On panel").select_option("2")
    expect(handle(page, "Housing", 2)).to_be_visible()
    press(page, "Job sheets")
    rendered_after(page, lambda: page.get_by_role("checkbox", name="Shooter").click())


def test_a_browser_prints_the_html_on_the_same_pages(browser, command, tmp_path):
    plan = command.json("screen", "sr4", "-o", tmp_path / "screen.html")
    page = browser.new_page()
    page.goto((tmp_path / "screen.html").as_uri())
    pages = sheets(page.pdf(prefer_css_page_size=True))
    page.close()
    assert len(pages) == len(plan["pages"]) == 4
    assert [sheet.collisions() for sheet in pages] == [[]] * 4
    assert min(sheet.margin_mm() for sheet in pages) >= 9.9
