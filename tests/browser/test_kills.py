"""The server and its kernels are killed in mid-fight. GMKIT_KILLS=50 gives the long run."""

import os
import signal
from contextlib import suppress
from random import Random

import psutil

from gmkit.campaign.storage.store import Campaign
from tests.browser.table import add

FIGHT_ON = """async () => {
  for (;;) for (const key of "ntra") {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await gmkitSettled();
  }
}"""


def test_the_file_opens_at_the_last_action_shown_or_the_next(dashboard, visit):
    visit.expected += ["WebSocket", "Failed to load resource"]
    moments = Random(5)
    page = dashboard()
    add(page, "ganger x14")
    for _ in range(int(os.environ.get("GMKIT_KILLS", 2))):
        bar = page.locator(".gm-bar")
        started = bar.get_attribute("data-version")
        page.evaluate(f"void ({FIGHT_ON})()")
        page.locator(f".gm-bar:not([data-version='{started}'])").wait_for()
        kernels = page.server.kernels()
        page.wait_for_timeout(moments.uniform(0, 800))
        for kernel in kernels:
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
        page.server.stop(signal.SIGKILL)
        page.wait_for_timeout(300)
        shown, path = int(bar.get_attribute("data-version")), page.server.path
        page.close()
        with Campaign.open(path) as campaign:
            assert campaign.version in (shown, shown + 1)
            saved = campaign.version
        page = dashboard(campaign=path)
        assert int(page.locator(".gm-bar").get_attribute("data-version")) == saved
        assert page.get_by_role("list", name="Combatants").get_by_role("listitem").count() == 14
