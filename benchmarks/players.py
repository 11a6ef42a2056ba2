"""How long the players' page takes to show an action, beside a bare save of the same action.

python -m benchmarks.players [--runs 30]
"""

import argparse
import os
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from gmkit.campaign.fight import roster
from gmkit.campaign.storage.samples import create_sample
from gmkit.campaign.storage.store import Campaign
from tests.browser.driver import Server, launch_chromium

PAINTED = """name => void (window.painted = new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.body.textContent.includes(name)) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(Date.now())));
}).observe(document.body, { childList: true, subtree: true })))"""


def measure(folder: Path, runs: int) -> tuple[list[float], list[float]]:
    saves, follows, stream = [], [], Random(1)
    with Campaign.open(create_sample("sr2", folder)) as campaign, sync_playwright() as playwright:
        with campaign.action("Fourteen combatants") as change:
            first = roster.add(change, "site guard x6")[0].id
        server = Server(folder, "--port", 0, campaign.path)
        try:
            page = launch_chromium(playwright).new_page()
            page.goto(server.players_address)
            page.locator("#order li").first.wait_for()
            for run in range(runs):
                page.evaluate(PAINTED, f"Run {run}.")
                time.sleep(0.2 + stream.random() / 10)  # out of step with the server's polling
                started = time.time()
                with campaign.action("Rename") as change:
                    roster.edit(change, first, {"name": f"Run {run}."})
                saves.append((time.time() - started) * 1000)
                follows.append(page.evaluate("window.painted") - started * 1000)
        finally:
            server.stop()
    return saves, follows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=30)
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        saves, follows = measure(Path(scratch), parser.parse_args().runs)
    print(f"saving the action alone: median {median(saves):.0f} ms")
    print(f"action to the players' page painted: median {median(follows):.0f} ms, slowest {max(follows):.0f} ms")


if __name__ == "__main__":
    main()
