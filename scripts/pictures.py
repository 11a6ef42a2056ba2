"""Makes the README's screenshot and printed panel anew. Needs what `scripts/test` installs.

python -m scripts.pictures
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.storage.samples import create_sample
from gmkit.campaign.storage.store import Campaign
from tests.browser.driver import Server, launch_chromium, ready
from tests.browser.table import target

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
MOST_SHOTS = 40
SCORES = {"Security guard": 14, "Kestrel": 12, "Street mage": 11, "Nine": 9, "Brick": 8}


def staged(folder: Path) -> Path:
    with Campaign.open(create_sample("sr4", folder)) as campaign:
        with campaign.action("Stage the fight") as change:
            roster.add(change, "security guard")
            ids = {each.name: each.id for each in change.game.fight.combatants}
            for name, damage in (("Ganger 2", "7P"), ("Brick", "4P"), ("Street mage", "2S"), ("Ganger 4", "11P")):
                applying.harm(change, [ids[name]], damage)
            tracker.set_initiative(change, {ids[name]: score for name, score in SCORES.items()})
        return campaign.path


def screenshot(folder: Path) -> None:
    server = Server(folder, "--port", 0, staged(folder))
    try:
        with sync_playwright() as playwright:
            page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.address)
            target(ready(page), "Ganger 1")
            page.wait_for_timeout(1000)
            for _ in range(MOST_SHOTS):
                page.keyboard.press("r")
                page.wait_for_timeout(500)
                if page.locator(".gm-verdict .gm-account.hurt").count():
                    break
            else:
                raise SystemExit(f"None of {MOST_SHOTS} shots showed a wound on the result card.")
            page.evaluate("document.activeElement.blur()")
            page.mouse.move(0, 0)
            page.wait_for_timeout(1000)
            page.screenshot(path=PICTURES / "dashboard.png")
    finally:
        server.stop()


def panel(folder: Path) -> None:
    pdf = folder / "screen.pdf"
    subprocess.run([sys.executable, "-m", "gmkit", "screen", "sr4", "-o", pdf], check=True)
    subprocess.run(["pdftoppm", "-png", "-r", "90", "-f", "1", "-singlefile", pdf, PICTURES / "panel"], check=True)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        screenshot(Path(scratch))
        panel(Path(scratch))
