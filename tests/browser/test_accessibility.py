"""axe-core finds no fault in any view, in either theme, nor in the players' page."""

import subprocess
from pathlib import Path

import pytest

from gmkit.dashboards.shell.page import views
from tests.browser.driver import open_view
from tests.browser.table import add, look_up, press, settle

ROOT = Path(__file__).parents[2]
FAULTS = """async (options) => {
    const { violations } = await axe.run(document, { resultTypes: ["violations"], ...options });
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 5).map((node) => `${id}: ${node.html.slice(0, 200)}`));
}"""
ONLY_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}


@pytest.fixture(scope="module")
def faults():
    subprocess.run([ROOT / "scripts" / "check_js", "--install"], check=True)
    source = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")

    def check(page, options=None):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        return page.evaluate(FAULTS, options or {})

    return check


def test_every_view_and_the_players_page(dashboard, visit, faults):
    page = dashboard("sr4")
    add(page, "Kestrel")
    add(page, "2 ganger")
    look_up(page, "range modifiers")
    page.get_by_role("group", name="Pinned entries").get_by_role("button", name="to the players").click()
    press(page, "n")
    found = {}
    for theme, options in (("dark", None), ("light", ONLY_COLOURS)):
        for title in views().values():
            open_view(page, title)
            if title == "Reference":  # one subject stands for all, which would take a minute
                page.get_by_role("navigation", name="Subjects").get_by_role("button").nth(1).click()
            settle(page)
            found[theme, title] = faults(page, options)
        page.get_by_placeholder("Look up").fill("sniper range")
        page.locator(".gm-answer").wait_for()
        found[theme, "search"] = faults(page, options)
        page.keyboard.press("Escape")
        page.get_by_role("button", name=" theme").click()

    players = visit(page.server.players_address)
    players.get_by_text("Range modifiers").wait_for()
    found["players"] = faults(players)
    assert {where: seen for where, seen in found.items() if seen} == {}

    players.evaluate("document.querySelector('main').append(document.createElement('input'))")
    assert faults(players) == ["label: <input>"]
