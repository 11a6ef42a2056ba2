"""Three turns in each game, with every house rule on, and players who keep their own sheets and dice."""

import pytest
from playwright.sync_api import expect

from gmkit import systems
from tests.browser.table import add, choose, current, enter, field, log, press, settle, target, verdict

PLAYERS = ("Kestrel", "Brick")
# The players' weapon, what they call out when they attack, and when they are attacked.
CALLS = {"sr2": ("Ares Predator", 3, 8), "sr4": ("Ares Predator IV", 4, 3), "cpr": ("Medium pistol", 24, 12)}


def fight(page):
    settle(page)
    return page.server.state().game.fight


def harm_done(page):
    return {each.name: sum(each.damage.values()) for each in fight(page).combatants}


def attack(page, victim, weapon, attacking, defending):
    page.get_by_role("button", name="Ranged", exact=True).click()
    target(page, victim)
    if not field(page, "Weapon").input_value().strip("–"):
        choose(page, "Weapon", weapon)
    press(page, "r")
    settle(page)
    if page.get_by_role("button", name="Overrule").count():
        press(page, "o", "r")
        settle(page)
    waiting = page.locator(".gm-step.waiting")
    while waiting.count() or page.locator(".gm-problem").count():
        if page.locator(".gm-problem").count():
            expect(page.locator(".gm-problem")).to_contain_text(" needed")
            press(page, "4", "Enter")
            settle(page)
            continue
        step = waiting.first
        assert "player" in step.get_attribute("class")
        calls = {"Attack": attacking, "Damage": 11, "Injury": 7, "Defense": defending, "Resist": defending}
        count = calls.get(step.get_attribute("aria-label"))
        if count is None:
            press(page, "s")
        else:
            enter(step.locator("input.count"), count)
        settle(page)
        assert not page.locator(".gm-step-problem").count()
    assert not page.locator(".gm-step.player .gm-die").count()

    before, headline = harm_done(page), verdict(page).locator("strong").first.inner_text()
    boxes = verdict(page).get_by_label(f"{victim} takes").all()
    shown = sum(int(box.input_value()) for box in boxes)
    press(page, "a")
    after = harm_done(page)
    expect(log(page)).to_contain_text(headline)
    assert (after[victim] > before[victim]) == (shown > 0)
    assert all(after[name] == before[name] for name in before if name != victim)
    return shown


@pytest.mark.parametrize("system", systems.game_ids())
def test_three_turns(dashboard, system):
    rules = systems.ruleset(system, list(systems.game(system).sets))
    page = dashboard(system, rules=[rule.id for rule in rules.on])
    add(page, f"{', '.join(PLAYERS)}, ganger x3")
    press(page, "n")
    acted, dealt = set(), 0
    while (now := fight(page)).round <= 3:
        if now.current is None:
            for box in page.get_by_role("form", name="initiative").locator("input[name]").all():
                box.fill("10")
            page.keyboard.press("Enter")
            assert fight(page).current
            continue
        actor = now.find(now.current.who)
        expect(current(page)).to_have_attribute("data-name", actor.name)
        foes = [each for each in now.combatants if each.player != actor.player]
        victim = min(foes, key=lambda each: sum(each.damage.values()))
        shown = attack(page, victim.name, *CALLS[system])
        dealt += shown if actor.player else 0
        acted.add((now.round, actor.player))
        press(page, "n")
    assert acted >= {(1, True), (1, False), (2, True), (2, False), (3, True)}
    assert dealt
    page.get_by_role("button", name="End fight").click()
    assert [each.name for each in fight(page).combatants] == list(PLAYERS)
