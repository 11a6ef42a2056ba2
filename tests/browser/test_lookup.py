"""The search box: answers, the game's dice, NPCs, the GM's books, and small screens."""

import re

from playwright.sync_api import expect

from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign
from gmkit.rules import Combatant
from tests.books.made_up import SECTIONS, write_book
from tests.browser.driver import open_view
from tests.browser.table import add, enter, log, look_up, press, settle

CITING = """
[[table]]
id = "fares"
title = "Fares"
notes = ["Ask the driver."]
source = "Sprawl Companion p. 3"
"""
CUT_OFF = """() => [...document.querySelectorAll(".gm-entry-table")]
    .filter((table) => table.scrollWidth > table.clientWidth).map((table) => table.parentNode.dataset.entry)"""


def ask(page, text):
    page.get_by_placeholder("Look up").fill(text)
    settle(page)


def test_answers_npcs_and_the_games_own_dice(dashboard):
    fixer = Combatant("Mama Grey", stats={"charisma": 6}, notes="She owes <b>Kestrel</b> a favour.")
    page = dashboard(state=State("Night", "sr4", {"sr4": GameState(npcs={fixer.name: fixer})}))
    ask(page, "how far does a sniper rifle shoot")
    expect(page.locator(".gm-answer")).to_contain_text(re.compile("^Sniper rifle: Short .*150"))
    ask(page, "who owes a favour")
    expect(page.locator(".gm-answer")).to_have_text(fixer.notes)
    look_up(page, "mama grey")
    shown = page.get_by_role("group", name="Pinned entries")
    expect(shown).to_contain_text("Cha 6")
    expect(shown.get_by_role("button", name="to the players")).to_have_count(0)

    add(page, "Kestrel")
    press(page, "Control+z")
    look_up(page, "roll 12d6")
    expect(page.locator(".gm-total")).to_contain_text("hit")
    expect(page.locator(".gm-face")).to_have_count(12)
    expect(log(page)).to_contain_text("Rolled 12 dice for hits")
    press(page, "Control+y")
    expect(page.locator("[data-name=Kestrel]")).to_be_visible()

    page.get_by_label("Game").select_option("Shadowrun 2")
    settle(page)
    ask(page, "8 dice")
    page.locator(".gm-preview", has_text="What is the target number?").get_by_role("button", name="5").click()
    expect(page.locator(".gm-total")).to_contain_text("success")
    expect(log(page)).to_contain_text("Rolled 8 dice against TN 5")


def test_a_book_is_added_searched_shown_cited_and_its_page_imported(dashboard, tmp_path):
    page = dashboard(state=State("Night", "sr4", packs={"mine": CITING}), view="Reference")
    books = page.get_by_role("region", name="Your books")
    books.get_by_role("button", name="Add a book").click()
    enter(books.get_by_label("The path of a book"), write_book(tmp_path / "locked.pdf", password="secret"))
    expect(books.get_by_role("alert")).to_contain_text("locked with a password")
    enter(books.get_by_label("The path of a book"), f'"{write_book(tmp_path / "Sprawl Companion.pdf")}"')
    expect(books.get_by_role("group", name="Sprawl Companion")).to_contain_text("5 pages")
    books.get_by_label("Choose a PDF").set_input_files(write_book(tmp_path / "Short.pdf", SECTIONS[:1]))
    expect(books.get_by_role("group", name="Short")).to_contain_text("3 pages")

    page.get_by_role("button", name="Sprawl Companion p. 3").click()
    expect(page.get_by_role("dialog", name="Sprawl Companion, p. 3")).to_contain_text("Page 5 of 5")
    page.keyboard.press("Escape")

    ask(page, "selenophobia")
    expect(page.get_by_role("search")).to_contain_text("Not covered")
    expect(page.locator(".gm-preview mark").first).to_have_text("selenophobia")
    page.keyboard.press("Enter")
    shown = page.get_by_role("dialog", name="Sprawl Companion, p. 2")
    expect(shown.locator("mark")).to_have_count(3)
    with Campaign.open(page.server.path, read_only=True) as campaign:
        stored = repr((campaign.state, campaign.settings(), campaign.log(100)))
    assert "Ask the driver" in stored and "Companion.pdf" not in stored and "selenophobia" not in stored
    shown.get_by_role("button", name="Take its tables").click()
    expect(page.locator("nav [aria-current=page]")).to_have_text("Import")
    expect(page.locator(".imp")).to_contain_text("Sprawl Companion.pdf")


def test_a_looked_up_table_shows_whole_on_any_screen_and_keeps_its_headings(dashboard):
    page = dashboard("cpr")
    for width, height in ((1024, 768), (820, 1180), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        look_up(page, "DV by range in metres")
        table = page.locator(".gm-pins [data-entry=range]")
        expect(table.locator("tbody tr").first).to_be_in_viewport(ratio=1)
        page.wait_for_function(f"({CUT_OFF})().length === 0")
        table.get_by_role("button", name="Put away").click()

    page.get_by_label("Game").select_option("Shadowrun 4")
    settle(page)
    look_up(page, "weapon ranges")
    table = page.locator(".gm-pins [data-entry=weapon-ranges]")
    table.get_by_role("button", name="Pin").click()
    page.set_viewport_size({"width": 1366, "height": 500})
    table.locator("tbody tr").last.scroll_into_view_if_needed()
    expect(table.locator("tbody tr").first).not_to_be_in_viewport()
    expect(table.locator("thead")).to_be_in_viewport(ratio=1)

    open_view(page, "Reference")
    page.wait_for_function(
        f"({CUT_OFF.replace('.gm-entry-table', 'section:first-of-type .gm-entry-table')})().length === 0"
    )
