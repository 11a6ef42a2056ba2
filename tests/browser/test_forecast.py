"""The forecast in the page: beside an encounter, in its own view, and in the tracker."""

from playwright.sync_api import expect

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, encounters, roster, tracker
from gmkit.campaign.state import State
from tests.browser.driver import PATIENCE_MS, open_view, until
from tests.browser.table import settle


def test_an_encounter_is_forecast_with_stand_ins(dashboard):
    change = Change("", State("Test night", "sr4"))
    roster.add(change, "Kestrel, Moth")
    encounters.prepare(change, "Dock ambush", "street mage x2")
    page = dashboard(state=change.state, view="Campaign")
    before = records.dump(page.server.state())
    expect(page.get_by_text("Kestrel, Moth cannot be forecast")).to_be_visible()
    page.get_by_role("button", name="Forecast Dock ambush").click()
    page.get_by_label("Fights to play").select_option("10000")
    page.get_by_label("Stand-in for All who need one").select_option("Heavy")
    wins = page.get_by_role("group", name="The party wins")
    expect(wins).to_contain_text("%", timeout=PATIENCE_MS)
    page.get_by_label("Compare with other rules").select_option(index=1)
    expect(page.get_by_text("Street mage: no use of Heal.")).to_be_visible()
    for table, row in (("One more, one fewer", "One more Street mage"), ("Under two choices", "The party wins")):
        cells = page.get_by_role("table", name=table).get_by_role("row", name=row).get_by_role("cell")
        expect(cells.last).to_contain_text("%", timeout=PATIENCE_MS)

    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    page.get_by_role("button", name="Read a sample fight").click()
    expect(page.get_by_role("group", name="What happened")).to_contain_text("Turn 1 begins.")
    page.keyboard.press("Escape")
    settle(page)

    open_view(page, "Campaign")
    expect(page.get_by_text("The party wins with: one fewer Street mage")).to_be_visible()
    assert records.dump(page.server.state()) == before


def test_the_tracker_proposes_an_action_and_finishes_a_fight(dashboard):
    change = Change("", State("Test night", "cpr"))
    ganger, ally = roster.add(change, "ganger, ally veteran gun")
    tracker.set_initiative(change, {ganger.id: 20, ally.id: 5})
    tracker.advance(change)
    applying.set_rounds(change, ganger.id, 0, 0)
    page = dashboard(state=change.state)
    page.get_by_role("button", name="Propose").click()
    expect(page.get_by_text("Ganger: Reload.")).to_be_visible()
    page.get_by_role("button", name="Do it").click()
    expect(page.get_by_role("log")).to_contain_text("loads 8 rounds")
    page.keyboard.press("n")
    settle(page)
    page.get_by_role("button", name="Propose").click()
    expect(page.get_by_text("Veteran gun attacks Ganger: Assault rifle")).to_be_visible()
    settle(page)

    before = records.dump(page.server.state())
    page.get_by_role("button", name="Play it out").click()
    expect(page.get_by_role("log")).to_contain_text(" win after ")
    page.keyboard.press("Control+z")
    until(lambda: records.dump(page.server.state()) == before)
