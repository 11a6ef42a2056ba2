from playwright.sync_api import expect

from gmkit.campaign.state import State
from gmkit.reference.reading import has_text
from tests.browser.driver import open_view, reload
from tests.browser.table import announced, field, log, look_up, press, settle, type_in

OWN_TABLES = """
[[table]]
id = "mood"
title = "Mood of <b>Mr. J</b>"
columns = ["d6", "Mood"]
rows = [["1-3", "costs $5 or $10"], ["4-6", "<img src=x onerror=alert(1)>"]]
"""


def test_lookup_forgives_a_typo_lights_the_row_and_pins_survive_a_reload(dashboard):
    page = dashboard()
    press(page, "/")
    page.keyboard.type("snipre range")
    expect(page.locator(".gm-preview tr.lit")).to_contain_text("Sniper rifle")
    page.keyboard.press("Enter")
    pins = page.get_by_role("group", name="Pinned entries")
    expect(pins.locator("tr.lit", has_text="Sniper rifle")).to_be_visible()
    pins.get_by_role("button", name="Pin Weapon ranges").click()
    settle(page)

    reload(page)
    expect(pins.locator("tr.lit")).to_contain_text("Heavy pistol")
    expect(pins.locator("td.used")).to_have_text("20")
    type_in(page, Metres=30)
    expect(pins.locator("td.used")).to_have_text("40")


def test_the_search_box_rolls_dice_and_opens_calculators(dashboard):
    page = dashboard()
    look_up(page, "3D1 + 2")
    expect(page.locator(".gm-total")).to_have_text("5")
    expect(log(page)).to_contain_text("Rolled 3D1 + 2: 5")
    page.get_by_placeholder("Look up").fill("success test")
    page.get_by_role("option").filter(has_text="Success test").filter(has_text="calculator").click()
    expect(field(page, "Threshold")).to_be_visible()
    look_up(page, "qqqq")
    expect(page.get_by_text("Not covered")).to_be_visible()


def test_the_game_the_theme_the_view_and_form_values_survive_a_reload(dashboard):
    page = dashboard()
    page.get_by_label("Game").select_option("Cyberpunk RED")
    expect(announced(page)).to_contain_text("1d10")
    type_in(page, Base=17)
    page.get_by_role("button", name="Use the light theme").click()
    open_view(page, "Reference")
    reload(page)
    expect(page.get_by_role("navigation", name="Subjects")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-gm-theme", "light")
    open_view(page, "Table")
    expect(announced(page)).to_contain_text("1d10+17")


def test_the_reference_shows_every_entry_and_a_table_of_ones_own_rolls_and_stays_text(dashboard):
    state = State("Own tables", "sr4", packs={"mine": OWN_TABLES})
    page = dashboard(state=state, view="Reference")
    expect(page.locator(".gm-reference article")).to_have_count(sum(map(has_text, state.ruleset().entries.values())))
    page.get_by_role("button", name="Your tables").click()
    own = page.locator(".gm-reference article")
    expect(own).to_contain_text("Mood of <b>Mr. J</b>")
    expect(own).to_contain_text("costs $5 or $10")
    expect(own.locator("b, img")).to_have_count(0)
    own.get_by_role("button", name="Roll 1d6").click()
    mood = own.locator("tr.lit td").last.inner_text()
    own.get_by_role("button", name="to the players").click()
    open_view(page, "Table")
    expect(log(page)).to_contain_text(mood)
    assert page.server.state().game.shown.entry == "mood"
