from playwright.sync_api import expect

from gmkit import odds
from tests.browser.table import chip, field, open_calculator, settle, type_in

SAYS = "Working out the odds"


def test_the_gm_rolls_and_types_on_while_slow_odds_are_worked_out(dashboard):
    page = dashboard("sr2")
    open_calculator(page, "Timed task")
    chip(page, "More").click()
    type_in(page, Dice=2, Target_number=6)
    page.get_by_role("button", name="Hide odds").click()
    type_in(page, Dice=30, Base_time="9973 minutes", Successes_needed=30)
    page.get_by_role("button", name="Show odds").click()
    expect(page.get_by_text(SAYS)).to_be_visible()
    page.locator(".gm-roll").get_by_role("button", name="Roll").click()
    expect(page.locator(".gm-die").first).to_be_visible()

    field(page, "Dice").fill("12")
    settle(page)
    exact = odds("sr2.task", dice=12, tn=6, base_time="9973 minutes", threshold=30)["summary"]
    assert page.locator(".gm-summary b").first.inner_text() == f"{exact['done']:.0%}"
