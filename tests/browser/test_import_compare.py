"""The Import view: comparing a table with a built-in one, and adopting its figures."""

from playwright.sync_api import expect

from gmkit.campaign.state import GameState, State
from gmkit.reference import Override, Pack, PackRule, changed_by, is_unconfirmed, pack_text
from tests.browser.driver import until


def compare(page, text):
    page.get_by_label("Text to read").fill(text)
    page.get_by_role("button", name="Read the text").click()
    page.get_by_role("button", name="Compare with").click()


def adopt(page, summary):
    expect(page.locator(".adopt")).to_contain_text(f"On adopting: {summary}.")
    page.get_by_role("button", name="Adopt", exact=True).click()


def adopted(page, table):
    until(lambda: page.server.state().packs)
    return page.server.state().ruleset().table(table)


def test_equal_cells_are_confirmed_and_a_guessed_row_waits_for_its_tick(dashboard):
    page = dashboard(view="Import")
    compare(
        page,
        "# KNOWLEDGE SKILL TABLE\n||THRESHOLD|\n|-|-|\n|GENERAL|1|\n|Detailed facts|5|\n|Intricate|6|\n|Obscure|4|",
    )
    expect(page.get_by_label("Built-in table")).to_have_value("knowledge-skill")
    expect(page.get_by_label("Use the row Detailed")).not_to_be_checked()
    adopt(page, "2 cells confirmed, 1 cell changed")
    cells = [row[1] for row in adopted(page, "knowledge-skill").rows]
    assert cells == ["1", "2", "6", "4"]
    assert list(map(is_unconfirmed, cells)) == [False, True, False, False]
    assert list(map(changed_by, cells)) == [None, None, "Adopted figures", None]

    page.get_by_label("Use the row Detailed").check()
    adopt(page, "1 cell changed")
    until(lambda: adopted(page, "knowledge-skill").row("Detailed").number() == 5)
    page.get_by_role("button", name="Undo that").click()
    until(lambda: adopted(page, "knowledge-skill").row("Detailed").number() == 2)


def test_a_value_that_a_calculator_cannot_use_is_refused_with_its_place(dashboard):
    page = dashboard(view="Import")
    compare(page, "Melee weapons\tReach\tDV\nCombat axe\t2\tbig\nKatana\tlong\t(STR/2 + 3)P\nClub\t1\t(STR/2 + 1)P")
    for cell, refusal in [
        ("Katana, Reach", "'Melee weapons', row 'Katana', column 'Reach': 'long' is not a whole number"),
        ("Combat axe, DV", "'Melee weapons', row 'Combat axe', column 'DV': 'big' is not a damage code"),
    ]:
        page.get_by_label(cell).check()
        adopt(page, "1 cell changed")
        expect(page.get_by_role("alert")).to_contain_text(refusal)
        page.get_by_label(cell).uncheck()
    assert not page.server.state().packs


def test_the_books_figures_do_not_undo_a_house_rule_that_is_on(dashboard):
    page = dashboard(rules=["sr4a"], view="Import")
    before = page.server.state().ruleset().table("matrix-search").rows
    compare(
        page, "# Matrix search\n|Difficulty|Threshold|\n|-|-|\n|Easy|3|\n|Average|4|\n|Hard|8|\n|Extreme|16|\n|Lost|30|"
    )
    expect(page.get_by_label("Easy, Threshold")).not_to_be_checked()
    expect(page.get_by_text("Would outrank the house rule")).to_be_visible()
    page.get_by_label("Add the row Lost").check()
    adopt(page, "1 row added")
    assert adopted(page, "matrix-search").rows == (*before, ("Lost", "30"))


def test_a_rule_of_the_gms_own_that_sets_a_cell_is_said_to_win(dashboard):
    change = Override("knowledge-skill", "sr4", "Intricate", (("Threshold", "9"),))
    rule = PackRule("mine.hard-facts", "Hard facts", system="sr4", overrides=(change,))
    packs = {"Mine": pack_text(Pack("Mine", "sr4", rules=(rule,)))}
    page = dashboard(state=State("Night", "sr4", {"sr4": GameState([rule.id])}, packs), view="Import")
    compare(page, "# Knowledge skill table\n||Threshold|\n|-|-|\n|General|1|\n|Intricate|6|\n|Obscure|4|")
    expect(page.get_by_text("Your rule Hard facts sets this, and wins")).to_be_visible()
    page.get_by_label("Intricate, Threshold").check()
    expect(page.locator(".adopt")).to_contain_text("1 cell changed; your rule Hard facts still wins while it is on")
