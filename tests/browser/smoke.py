"""The first minutes of a game night, for any `webdriver.Browser` and any running gmkit with an empty SR4 campaign."""

from tests.browser.driver import until
from tests.browser.webdriver import CONTROL, ENTER

LOOK_UP, ADD = "input[placeholder^='Look up']", "input[placeholder^='Add']"
_RECORD_ERRORS = """
window.errors = [];
addEventListener("error", (event) => window.errors.push(event.message));
addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
"""


def open_page(browser, address):
    browser.go(address)
    browser.find(ADD)
    browser.run(_RECORD_ERRORS)
    browser.settle()


def open_view(browser, title):
    titles = browser.text("nav[aria-label=Views] button").split(",")
    browser.click(f"nav[aria-label=Views] button:nth-child({titles.index(title) + 1})")
    until(lambda: browser.text("nav [aria-current=page]") == title)
    until(lambda: browser.text(".gm-view:not(.gm-away) .gm").strip(", "))
    browser.settle()


def attack(browser):
    """One ganger shoots at another, and the result is applied. Returns its headline."""
    browser.type(ADD, f"ganger x2{ENTER}")
    browser.find("[data-name='Ganger 2']")
    browser.settle()
    if not browser.text(".gm-order [aria-current]"):
        browser.press("n")
        browser.find(".gm-order [aria-current]")
    browser.settle()
    browser.click(".gm-order [data-name]:not([aria-current]) .gm-who")
    browser.settle()
    browser.press("r")
    browser.find(".gm-die")
    browser.settle()
    headline = until(lambda: browser.text(".gm-verdict strong"))
    browser.press("a")
    until(lambda: headline in browser.text("[role=log]"))
    return headline


def play(browser, address):
    open_page(browser, address)
    headline = attack(browser)
    browser.press(CONTROL, "z")
    until(lambda: headline not in browser.text("[role=log]"))
    browser.press(CONTROL, "y")
    until(lambda: headline in browser.text("[role=log]"))
    browser.type(LOOK_UP, "weapon ranges")
    until(lambda: "Sniper" in browser.text(".gm-search"))
    for title in ("Reference", "House rules", "Import", "Campaign", "Table"):
        open_view(browser, title)
    assert browser.run("return window.errors") == []

    open_page(browser, address)
    until(lambda: headline in browser.text("[role=log]"))
    open_view(browser, "Campaign")
    browser.go(browser.run("return document.querySelector('a.address').href"))
    until(lambda: "Ganger 2" in browser.text("#order"))
