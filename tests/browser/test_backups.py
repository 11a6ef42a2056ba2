"""Backups, damage and a sync client's swap, as the GM meets them."""

import shutil

from playwright.sync_api import expect

from gmkit.campaign.fight import roster
from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.launcher.places import campaigns_folder
from tests.acting import do
from tests.browser.driver import open_view, reload
from tests.browser.table import add, enter, row


def names(path):
    return [each.name for each in Campaign.open(path, read_only=True).state.game.fight.combatants]


def test_a_swapped_file_is_followed_at_once_and_the_other_side_can_be_restored(dashboard, visit, tmp_path):
    page = dashboard()
    players, path = visit(page.server.players_address), page.server.path
    theirs = Campaign.open(shutil.copy(path, tmp_path / "theirs.gmkit"))
    do(theirs, roster.add, "Brick")
    add(page, "Kestrel")
    expect(players.locator("body")).to_contain_text("Kestrel")
    theirs.path.replace(path)
    expect(page.get_by_role("alert")).to_contain_text("such as a sync client")
    expect(players.locator("body")).to_contain_text("Brick")
    expect(row(reload(page), "Brick")).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)

    ours = open_view(page, "Campaign").get_by_role("listitem").filter(has_text="Replaced by another copy")
    ours.get_by_role("button", name="Restore").click()
    expect(players.locator("body")).to_contain_text("Kestrel")
    page.keyboard.press("Control+z")
    expect(players.locator("body")).to_contain_text("Brick")
    ours.get_by_role("button", name="Open a copy").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Test night (")
    (copy,) = campaigns_folder().iterdir()
    assert (names(copy), names(path)) == (["Kestrel"], ["Brick"])


def test_a_file_that_fails_in_play_is_copied_from_memory_and_mended_by_a_reload(dashboard):
    Campaign.create(campaigns_folder() / "old.gmkit", State("The Redmond job", "sr2"))
    page = dashboard()
    path = page.server.path
    add(page, "Kestrel")
    expect(row(page, "Kestrel")).to_be_visible()
    path.write_bytes(path.read_bytes()[:-3000])
    expect(page.locator(".gm-saved")).to_have_text("Not saved")
    expect(row(reload(page), "Kestrel")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("was damaged")
    page.get_by_role("button", name="Dismiss").click()

    add(page, "Brick")
    expect(row(page, "Brick")).to_be_visible()
    path.write_bytes(b"")
    expect(page.locator(".gm-saved")).to_have_text("Not saved")
    open_view(page, "Campaign").get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator(".gm-saved")).to_have_text("Saved")
    assert names(campaigns_folder() / "test-night-copy.gmkit") == ["Kestrel", "Brick"]
    expect(page.get_by_label("Switch to a campaign")).to_contain_text("The Redmond job")
    enter(page.get_by_placeholder("Or the path of a campaign"), path)
    expect(page.get_by_role("alert").filter(has_text="was damaged")).to_be_visible()
    assert names(path) == ["Kestrel", "Brick"]
