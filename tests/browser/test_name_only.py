"""Players who have only a name and roll their own dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    add,
    answer,
    chip,
    choose,
    current,
    enter,
    log,
    open_calculator,
    press,
    row,
    settle,
    target,
    type_in,
    verdict,
)


def begin(page, added, **scores):
    add(page, added)
    for name, score in scores.items():
        enter(page.get_by_label(f"{name.replace('_', ' ')} initiative score"), score)
        settle(page)
    press(page, "n")
    settle(page)


def damage(page, name):
    settle(page)
    return next(each.damage for each in page.server.state().game.fight.combatants if each.name == name)


def shot_at_kestrel(dashboard):
    page = dashboard()
    begin(page, "Kestrel, security guard", Kestrel=1, Security_guard=20)
    target(page, "Kestrel")
    answer(page, "Attack", 2)
    answer(page, "Defense", 1)
    return page


def test_a_soak_typed_as_faces_asks_for_the_armour_that_makes_it_stun(dashboard):
    page = shot_at_kestrel(dashboard)
    enter(page.get_by_label("Soak faces"), "5 6 1 2 3 3 2 4 1")
    settle(page)
    expect(page.locator(".gm-outcome")).not_to_contain_text("Kestrel: 4 Physical")
    type_in(page, Armor=8)
    expect(verdict(page)).to_contain_text("Kestrel: 4 Stun")
    press(page, "a")
    assert damage(page, "Kestrel") == {"stun": 4}


def test_a_skipped_soak_is_left_to_the_player(dashboard):
    page = shot_at_kestrel(dashboard)
    press(page, "s")
    expect(verdict(page)).to_contain_text("Kestrel: resists 6P")
    press(page, "a")
    expect(log(page)).to_contain_text("marks their own damage")
    assert damage(page, "Kestrel") == {}
    expect(row(page, "Kestrel")).not_to_contain_text("out")


def test_overcast_drain_is_physical(dashboard):
    page = dashboard()
    begin(page, "Nine, ganger", Nine=30, Ganger=1)
    page.get_by_role("button", name="Spell", exact=True).click()
    target(page, "Ganger")
    choose(page, "Spell", "Stunbolt")
    type_in(page, Force=8, Magic=5)
    answer(page, "Cast", 0)
    press(page, "r")
    enter(page.get_by_label("Drain faces"), "5 1 2 3 4 2")
    expect(verdict(page)).to_contain_text("Nine: 2 Physical")
    press(page, "a")
    assert damage(page, "Nine") == {"physical": 2}


@pytest.mark.parametrize("size", [(1366, 768), (820, 1180)])
def test_an_area_attack_whose_targets_change(dashboard, size):
    page = dashboard()
    page.set_viewport_size({"width": size[0], "height": size[1]})
    begin(page, "security guard, ganger x3", Security_guard=30)
    open_calculator(page, "Shotgun spread")
    choose(page, "Weapon", "Remington 990")
    for number in (1, 2, 3):
        target(page, f"Ganger {number}")
    choose(page, "Choke", "Wide")
    chip(page, "± More").click()
    type_in(page, Dice_pool=12)
    answer(page, "Attack", 4)
    for step, count in (("Defense", 0), ("Defense 2", 0), ("Defense 3", 0), ("Soak", 2), ("Soak 2", 1), ("Soak 3", 3)):
        answer(page, step, count)
    for part in (*page.locator(".gm-step").all(), verdict(page)):
        expect(part).to_be_in_viewport(ratio=1)
    lines = verdict(page).locator("strong").all_inner_texts()
    assert [line.partition(":")[0] for line in lines] == ["Ganger 1", "Ganger 2", "Ganger 3"]
    row(page, "Ganger 1").locator(".gm-who").click()
    expect(verdict(page).locator("strong")).to_have_text(lines[1:])
    press(page, "a")
    boxes = [sum(damage(page, f"Ganger {number}").values()) for number in (1, 2, 3)]
    assert (boxes[0], boxes[1] - boxes[2]) == (0, 2)


def test_names_enter_and_n_start_the_fight_and_a_click_on_the_boxes_only_picks(dashboard):
    page = dashboard()
    enter(page.get_by_placeholder("Add"), "ganger x2, ally street mage")
    page.keyboard.press("n")
    expect(current(page)).to_have_count(1)
    expect(row(page, "Street mage")).to_contain_text("ally")
    box = row(page, "Ganger 2").locator("[data-box='3']").first
    box.click()
    assert damage(page, "Ganger 2") == {}
    box.click()
    assert damage(page, "Ganger 2") == {"physical": 3}
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Manual").click()
    expect(opened.value.get_by_role("heading", name="Playing")).to_be_visible()
