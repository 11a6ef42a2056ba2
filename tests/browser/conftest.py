"""`dashboard(...)` starts a server on a new campaign and returns its page; `page.server` is the `driver.Server`.

    page = dashboard("sr2", rules=["renouf"], view="Print")
    page = dashboard(state=State(...))          # or campaign=path, for a file that the test has made
    second = visit(page.server)                 # another tab; visit(address) for any other page of ours

A console error, a traceback in the server's output or a request that leaves the machine fails the test. One
that provokes errors on purpose lists patterns for them in `visit.expected`.
"""

import re
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from gmkit import systems
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign
from tests.browser.driver import PATIENCE_MS, Server, launch_chromium, open_view, ready

expect.set_options(timeout=PATIENCE_MS / 3)
_OURS = re.compile(r"(blob:)?(http|ws)://(127\.0\.0\.1|localhost)[:/]|data:|blob:|about:|chrome")


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running in this thread, which must be gone before other kinds of test begin."""
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(autouse=True)
def no_spare_kernel(request, monkeypatch):
    """It only speeds up a reload, and would double what starting each server costs. The launcher's tests keep it."""
    if request.path.name not in ("test_launcher.py", "test_kills.py"):
        monkeypatch.setenv("GMKIT_NO_SPARE_KERNEL", "1")


@pytest.fixture
def serve(tmp_path):
    """`serve(*words)` runs `gmkit serve` with these words, on a free port unless they name one."""
    servers = []

    def start(*words):
        servers.append(Server(tmp_path, "--port", 0, *words))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def visit(browser, serve):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(f"{error.error.message}\n{error.error.stack}"))
    context.on("request", lambda request: _OURS.match(request.url) or faults.append(f"outside: {request.url}"))

    def open_page(where):
        page = context.new_page()
        if isinstance(where, str):
            page.goto(where)
            return page
        page.server = where
        page.goto(where.address)
        return ready(page)

    open_page.expected = []
    yield open_page
    seen = [fault for fault in faults if not any(re.search(pattern, fault) for pattern in open_page.expected)]
    context.close()
    assert not seen


@pytest.fixture
def dashboard(serve, visit, tmp_path):
    numbers = count(1)

    def start(system="sr4", *, rules=(), state=None, campaign=None, view=None):
        if campaign is None:
            campaign = tmp_path / f"campaign-{next(numbers)}.gmkit"
            switches = [rule.id for rule in systems.ruleset(system, rules).on]
            Campaign.create(campaign, state or State("Test night", system, {system: GameState(switches)})).close()
        page = visit(serve(campaign))
        return open_view(page, view) if view else page

    return start
