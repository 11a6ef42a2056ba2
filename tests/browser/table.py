"""The Table view as a GM handles it."""

from playwright.sync_api import expect


def field(page, label):
    return page.locator(".gm-form").get_by_label(label, exact=True).locator("visible=true")


def chip(page, text):
    return page.locator(".gm-form").get_by_role("button", name=text)


def row(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_role("button", name=f"Stat block of {name}", exact=True))


def current(page):
    return page.locator(".gm-order [aria-current]")


def log(page):
    return page.get_by_role("log")


def verdict(page):
    return page.locator(".gm-verdict")


def announced(page):
    return page.locator(".gm-announce strong")


def enter(box, text):
    box.fill(str(text))
    box.press("Enter")


def press(page, *keys):
    page.evaluate("document.activeElement.blur()")
    for key in keys:
        page.keyboard.press(key)


def add(page, text):
    box = page.get_by_placeholder("Add")
    enter(box, text)
    expect(box).to_have_value("")


def target(page, name, **options):
    row(page, name).locator(".gm-who").click(**options)
    expect(row(page, name).locator(".gm-who")).to_have_attribute("aria-pressed", "true")


def open_calculator(page, title):
    page.locator(".gm-tabs .more").dispatch_event("click")
    page.locator(".gm-listing").locator("button").get_by_text(title, exact=True).dispatch_event("click")
    settle(page)


def look_up(page, text):
    enter(page.get_by_placeholder("Look up"), text)


def settle(page):
    """Wait until the kernel has dealt with all that the page has sent, and the page has drawn it."""
    page.evaluate("window.gmkitSettled()")


def answer(page, step, count):
    """Type the hits or total that were called out for a step."""
    enter(page.get_by_role("group", name=step, exact=True).locator("input.count"), count)
    settle(page)


def faces(page, step):
    return page.get_by_role("group", name=step, exact=True).locator(".gm-die")


def choose(page, label, option):
    field(page, label).select_option(option)
    settle(page)


def type_in(page, **values):
    """By label, with "_" for a space."""
    for label, value in values.items():
        field(page, label.replace("_", " ")).fill(str(value))
    settle(page)


def working(page):
    return page.get_by_role("group", name="Working and odds")
