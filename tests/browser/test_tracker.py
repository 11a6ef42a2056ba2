import signal

from playwright.sync_api import expect

from gmkit.campaign.fight import roster, tracker
from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from gmkit.rules import Combatant, Weapon
from tests.browser.driver import is_alive, reload, until
from tests.browser.table import (
    add,
    announced,
    answer,
    chip,
    choose,
    current,
    enter,
    faces,
    field,
    log,
    press,
    row,
    settle,
    target,
    verdict,
    working,
)

STATS = {"body": 4, "agility": 4, "reaction": 3, "strength": 3, "intuition": 3, "willpower": 4, "ballistic": 6}


def standoff(tmp_path, players=()):
    """Ash, Birch, Cedar and Dale act in that order, and it is Ash's turn."""
    with Campaign.create(tmp_path / "standoff.gmkit", State("Standoff", "sr4")) as campaign:
        with campaign.action("Set up") as change:
            for name in ("Ash", "Birch", "Cedar", "Dale"):
                npc = Combatant(name, stats=STATS, skills={"Pistols": 3}, weapons=[Weapon("Ares Predator IV")])
                roster.join(change, Combatant(name, player=True) if name in players else npc)
            tracker.set_initiative(change, {each.id: 20 - 4 * n for n, each in enumerate(change.game.fight.combatants)})
            tracker.advance(change)
        return campaign.path


def stored(page, name):
    return next(each for each in page.server.state().game.fight.combatants if each.name == name)


def filled(page, name, track):
    return row(page, name).get_by_role("slider", name=f"{name} {track}")


def test_an_attack_takes_four_presses_and_undo_restores_all_of_it(dashboard, tmp_path):
    page = dashboard(campaign=standoff(tmp_path))
    page.keyboard.press("n")
    row(page, "Dale").locator(".gm-who").click()
    page.keyboard.press("r")
    page.keyboard.press("a")
    expect(log(page)).to_contain_text("Birch → Dale, Ranged attack")
    assert stored(page, "Birch").weapons[0].fired == 1

    press(page, "n")
    target(page, "Ash")
    expect(working(page)).to_contain_text("Agility 4 + Pistols 3")
    before = page.server.state()
    for step, hits in (("Attack", 4), ("Defense", 1), ("Soak", 2)):
        answer(page, step, hits)
    expect(verdict(page)).to_contain_text("Ash: 6 Physical")
    enter(verdict(page).get_by_label("Ash takes"), 5)
    press(page, "a")
    expect(filled(page, "Ash", "Physical")).to_have_attribute("aria-valuenow", "5")
    expect(row(page, "Ash")).to_contain_text("−1")
    press(page, "Control+z")
    expect(verdict(page)).to_contain_text("Ash: 5 Physical")
    assert page.server.state() == before
    press(page, "a", "g")
    expect(faces(page, "Attack").first).to_be_visible()
    expect(working(page)).to_contain_text("Recoil")


def test_a_players_dice_are_never_rolled_and_their_figures_are_typed_once(dashboard, tmp_path):
    page = dashboard(campaign=standoff(tmp_path, players=["Birch"]))
    target(page, "Birch")
    press(page, "r")
    expect(page.get_by_role("heading", name="Tell Birch")).to_be_visible()
    expect(faces(page, "Defense")).to_have_count(0)
    answer(page, "Attack", 3)
    press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text("Defense")
    press(page, "1", "Enter")
    expect(announced(page)).to_contain_text("7P")
    press(page, "s", "a")
    expect(log(page)).to_contain_text("Ash → Birch")
    assert not stored(page, "Birch").damage

    press(page, "n")
    target(page, "Cedar")
    choose(page, "Weapon", "Ares Predator IV")
    answer(page, "Attack", 0)
    press(page, "r", "a", "n")
    expect(current(page)).to_have_attribute("data-name", "Cedar")
    choose(page, "Attacker", "Birch")
    expect(field(page, "Weapon")).to_have_value("Ares Predator IV")


def test_each_value_stays_where_it_belongs(dashboard, tmp_path):
    page = dashboard(campaign=standoff(tmp_path))
    page.get_by_role("button", name="Set the scene").click()
    page.get_by_role("dialog").get_by_role("button", name="Partial light").click()
    page.keyboard.press("Escape")
    target(page, "Cedar")
    field(page, "Metres (assumed)").fill("33")
    chip(page, "Partial cover").click()
    chip(page, "Aiming").first.click()
    press(page, "r", "a")
    expect(chip(page, "Aiming").first).to_have_attribute("aria-pressed", "false")
    target(page, "Dale")
    field(page, "Metres (assumed)").fill("4")
    expect(chip(page, "Partial cover")).to_have_attribute("aria-pressed", "false")
    target(page, "Cedar")
    expect(field(page, "Metres")).to_have_value("33")
    expect(working(page)).to_contain_text("Partial cover")
    expect(working(page)).to_contain_text("Partial light")


def test_fourteen_fit_unscrolled_and_copies_keep_their_own_names_and_wounds(dashboard):
    page = dashboard("sr2")
    add(page, "ganger x3")
    row(page, "Ganger 2").get_by_role("button", name="Stat block").click()
    page.get_by_role("region", name="Stat block").get_by_role("button", name="Remove", exact=True).click()
    add(page, "ganger")
    target(page, "Ganger 4")
    filled(page, "Ganger 4", "Physical").locator("i").nth(2).click()
    expect(page.locator(".gm-order .filled")).to_have_count(3)
    assert [stored(page, f"Ganger {n}").damage.get("physical", 0) for n in (1, 3, 4)] == [0, 0, 3]

    add(page, "ganger x6, A, B, C, D, E")
    press(page, "n")
    for score in (21, 9, 14, 7):
        page.get_by_role("form", name="initiative").locator("input:focus").press_sequentially(f"{score}\n")
    order = page.get_by_role("list", name="Combatants")
    expect(order.get_by_role("listitem")).to_have_count(14)
    assert order.evaluate("e => e.scrollHeight <= e.clientHeight")
    expect(page.get_by_role("button", name="Set the scene")).to_be_in_viewport(ratio=1)
    page.keyboard.type("30\n")
    expect(current(page)).to_have_attribute("data-name", "E")

    target(page, "Ganger 1")
    target(page, "Ganger 3", modifiers=["Shift"])
    press(page, "d")
    page.keyboard.type("S stun\n")
    expect(filled(page, "Ganger 3", "Stun")).to_have_attribute("aria-valuenow", "6")
    expect(filled(page, "Ganger 1", "Stun")).to_have_attribute("aria-valuenow", "6")
    page.get_by_role("button", name="Group", exact=True).click()
    page.get_by_role("button", name="Hide", exact=True).click()
    page.get_by_role("button", name="Test", exact=True).click()
    page.get_by_role("button", name="Roll for all 2").click()
    press(page, "a", "a")
    expect(log(page).locator("p", has_text="Success test")).to_have_count(2)
    one, three = stored(page, "Ganger 1"), stored(page, "Ganger 3")
    assert one.hidden and one.group == three.group != "" and one.initiative == three.initiative


def test_a_stat_block_is_edited_in_place_and_names_stay_text(dashboard, tmp_path):
    page = dashboard(campaign=standoff(tmp_path))
    target(page, "Birch")
    row(page, "Ash").get_by_role("button", name="Stat block").click()
    sheet = page.get_by_role("region", name="Stat block")
    enter(sheet.get_by_label("Agility"), 6)
    enter(sheet.get_by_label("New skill"), "pistols 5")
    expect(working(page)).to_contain_text("Agility 6 + Pistols 5")
    enter(sheet.get_by_label("Body", exact=True), "lots")
    expect(page.get_by_role("alert")).to_contain_text("'lots' is not a rating")
    name = "<b>$5 or $10</b>"
    enter(sheet.get_by_label("Name", exact=True), name)
    sheet.get_by_label("How long it lasts").select_option(label="This turn")
    enter(sheet.get_by_label("New condition"), "<i>dazed</i>")
    expect(row(page, name)).to_contain_text("<i>dazed</i>")
    expect(log(page)).to_contain_text(f"{name}: <i>dazed</i>")
    expect(field(page, "Attacker")).to_have_value(name)
    enter(sheet.get_by_label("Rounds in"), 2)
    quick = page.get_by_role("group", name="Quick actions")
    expect(quick).to_contain_text("Ammo 2/15")
    press(page, "l")
    expect(quick).to_contain_text("Ammo 15/15")
    press(page, "Shift+F")
    expect(row(page, "Birch")).to_contain_text("full defense", ignore_case=True)
    press(page, *"nnnn")
    expect(row(page, name)).not_to_contain_text("dazed")
    press(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Redo")


def test_the_turn_and_undo_outlast_a_removal_a_reload_and_a_killed_server(dashboard, visit, tmp_path):
    visit.expected += ["WebSocket", "Failed to load resource"]
    page = dashboard(campaign=standoff(tmp_path))
    press(page, "n", "n")
    target(page, "Ash")
    press(page, "e")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(row(page, "Ash")).to_have_count(0)
    press(page, "d")
    page.keyboard.type("4S\n")
    expect(filled(page, "Cedar", "Stun")).to_have_attribute("aria-valuenow", "4")
    expect(current(reload(page))).to_have_attribute("data-name", "Cedar")
    kernels = page.server.kernels()
    page.server.stop(signal.SIGKILL)
    until(lambda: not any(map(is_alive, kernels)))

    page = dashboard(campaign=page.server.path)
    expect(current(page)).to_have_attribute("data-name", "Cedar")
    expect(log(page)).to_contain_text("Cedar: 4 Stun")
    press(page, "Control+z", "Control+z")
    expect(row(page, "Ash")).to_be_visible()
    press(page, "n")
    expect(current(page)).to_have_attribute("data-name", "Dale")


def test_two_tabs_stay_in_step_and_a_command_from_behind_is_refused(dashboard, visit, tmp_path):
    page = dashboard(campaign=standoff(tmp_path))
    other = visit(page.server)
    press(page, "n")
    target(page, "Dale")
    expect(current(other)).to_have_attribute("data-name", "Birch")
    expect(field(other, "Target")).to_have_value("Dale")

    kernels = page.server.kernels()
    for kernel in kernels:
        kernel.suspend()
    press(page, "n")
    press(other, "n")
    for kernel in kernels:
        kernel.resume()
    settle(page)
    settle(other)
    expect(current(page)).to_have_attribute("data-name", "Cedar")
    expect(current(other)).to_have_attribute("data-name", "Cedar")
    assert sum(tab.get_by_text("has just changed the campaign").count() for tab in (page, other)) == 1


def test_an_empty_campaign_offers_a_sample(dashboard):
    page = dashboard("cpr")
    page.get_by_role("button", name="Open a sample campaign").click()
    expect(page.get_by_role("list", name="Combatants")).to_be_visible()
    expect(reload(page).get_by_role("heading", level=1)).not_to_have_text("Test night")
