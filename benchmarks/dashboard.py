"""The dashboard's speed in a real Chromium, each figure beside its baseline: `python -m benchmarks.dashboard`.

"To paint" runs from the key press to the frame after the page's last change. Figures are medians.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from gmkit import systems
from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign
from gmkit.reference import Pack, pack_text
from tests.browser import table
from tests.browser.driver import Server, launch_chromium, until

PAUSE_MS = 4000
"""Between reloads, as a person would leave; the dashboard readies its next kernel meanwhile."""
ONE_BUTTON = {
    "cells": [
        {
            "cell_type": "code",
            "execution_count": None,
            "id": "button",
            "metadata": {},
            "outputs": [],
            "source": "import ipywidgets\nipywidgets.Button(description='Roll')",
        }
    ],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
# The heaviest odds of each game at table sizes, and the input that is changed.
HEAVY: dict[str, tuple[str, dict[str, object], str]] = {
    "sr2.ranged": (
        "renouf",
        {"dice": 12, "tn": 5, "damage": "8M", "mode": "fa", "rounds": 10, "dodge": 5, "body": 4, "armor": 4},
        "dice",
    ),
    "sr4.ranged": ("none", {"pool": 16, "edge": 4, "defense": 15, "damage": "8P", "armor": 12, "body": 6}, "pool"),
    "cpr.ranged": ("none", {"base": 14, "weapon": "assault rifle", "range": 5, "sp": 11}, "base"),
}
# The page's parts arrive one by one. All are in once the kernel has answered a ping sent after the event; the time is
# that of the frame after the last change to the page.
ARM = """() => {
  window.painted = new Promise((resolve) => {
    const start = ({ key, timeStamp }) => {
      if (key === "Control") return;
      removeEventListener("keydown", start, true);
      const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
      let last = frame();
      const observer = new MutationObserver(() => (last = frame()));
      observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      setTimeout(async () => {
        await gmkitSettled();
        observer.disconnect();
        resolve((await last) - timeStamp);
      });
    };
    addEventListener("keydown", start, true);
  });
}"""


def to_paint(page: Page, key: str) -> float:
    table.settle(page)
    page.wait_for_timeout(150)
    page.evaluate(ARM)
    page.keyboard.press(key)
    return float(page.evaluate("window.painted"))


def usable(page: Page) -> None:
    """Ours has drawn its calculator, or stock Voila its button."""
    page.locator(".gm-outcome > *, .jupyter-button").first.wait_for()


def new_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.set_default_timeout(120_000)
    return page


def fight(path: Path, system: str, actions: int = 0) -> Path:
    """Fourteen combatants in mid-turn, after that many logged actions."""
    with Campaign.create(path, State("Benchmark", system)) as campaign:
        with campaign.action("Set up") as change:
            first, second = (npc.name for npc in change.rules.referee.npcs()[:2])
            roster.add(change, f"{first} x8, {second} x6")
            tracker.advance(change)
        who = campaign.state.game.fight.combatants[0]
        track = campaign.rules.referee.tracks(who)[0].key
        for number in range(actions):
            with campaign.action("Damage") as change:
                applying.set_track(change, who.id, track, 1 - number % 2)
    return path


@contextmanager
def dashboard(browser: Browser, campaign: Path) -> Iterator[tuple[Page, Server, float]]:
    page = new_page(browser)
    started = time.perf_counter()
    server = Server(campaign.parent, campaign, "--port", 0)
    try:
        page.goto(server.address)
        usable(page)
        yield page, server, time.perf_counter() - started
    finally:
        page.context.close()
        server.stop()


@contextmanager
def stock_voila(browser: Browser, folder: Path) -> Iterator[tuple[Page, float]]:
    notebook = folder / "button.ipynb"
    notebook.write_text(json.dumps(ONE_BUTTON))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listening() -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    page = new_page(browser)
    # Its template asks a CDN for two style sheets; refusing them at once spares it any wait.
    block = page.context.new_cdp_session(page)
    block.send("Network.enable")
    block.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    started = time.perf_counter()
    command = [sys.executable, "-m", "voila", "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1", str(notebook)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            until(listening)
            page.goto(f"http://127.0.0.1:{port}/")
            usable(page)
            yield page, time.perf_counter() - started
        finally:
            page.context.close()
            process.terminate()


def reload_seconds(page: Page, pause_ms: int) -> float:
    page.wait_for_timeout(pause_ms)
    started = time.perf_counter()
    page.reload()
    usable(page)
    return time.perf_counter() - started


def report(what: str, ours: float, unit: str, baseline: float, against: str) -> None:
    digits = 2 if unit == "s" else 0
    figures = f"{ours:8.{digits}f} {unit:2}  {baseline:8.{digits}f} {unit:2} {ours / baseline:5.2f}x"
    print(f"{what:52}{figures}  {against}", flush=True)


def loading(browser: Browser, folder: Path, runs: int) -> None:
    campaign = fight(folder / "loading.gmkit", "sr4")
    ours, stock = [], []
    for _ in range(runs):
        with dashboard(browser, campaign) as (page, _server, seconds):
            ours.append((seconds, reload_seconds(page, PAUSE_MS), reload_seconds(page, 0)))
        with stock_voila(browser, folder) as (page, seconds):
            stock.append((seconds, reload_seconds(page, PAUSE_MS), reload_seconds(page, 0)))
    for place, what in enumerate(("command to usable page", "reload", "reload, straight after another")):
        mine, theirs = (median(run[place] for run in side) for side in (ours, stock))
        report(what, mine, "s", theirs, "stock Voila with one button")


def odds(browser: Browser, folder: Path, runs: int) -> None:
    for name, (switches, inputs, changed) in HEAVY.items():
        rules = systems.ruleset_for(name, switches)
        system, calculator = rules.game.id, rules.calculator(name)
        state = State("Benchmark", system, {system: GameState([rule.id for rule in rules.on])})
        with Campaign.create(folder / f"{name}.gmkit", state) as campaign:
            values = dict.fromkeys(calculator.example(rules)) | inputs
            form = {"calculator": name, "values": values}
            campaign.save_settings({f"calculator.{system}": name, f"form.{name}": form})
        with dashboard(browser, campaign.path) as (page, _, _):
            page.wait_for_timeout(PAUSE_MS)
            page.locator(".gm-chart").wait_for()
            table.field(page, calculator.fields(rules)[changed].label).focus()
            keys = ["ArrowUp"] * runs + ["ArrowDown"] * 2 * runs
            times = [to_paint(page, key) for key in keys]
        report(f"input changed to odds painted, {name}", median(times), "ms", 100, "the mark")


def lookup(browser: Browser, folder: Path, runs: int) -> None:
    entries = systems.ruleset("sr4").entries.values()
    copies = tuple(each._replace(id=f"{each.id}-{n}", title=f"{each.title} {n}") for n in range(9) for each in entries)
    state = State("Benchmark", "sr4", packs={"copies": pack_text(Pack("copies", "sr4", copies))})
    Campaign.create(folder / "lookup.gmkit", state).close()
    with dashboard(browser, folder / "lookup.gmkit") as (page, _, _):
        page.wait_for_timeout(PAUSE_MS)
        times = []
        for words in ("percepton", "sniper range", "buy hits"):
            table.press(page, "Escape", "/")
            page.get_by_placeholder("Look up").fill("")
            times += [to_paint(page, key) for key in words]
    report(f"lookup keystroke, {10 * len(entries)} entries", median(times), "ms", 50, "the mark")


def play(page: Page, turns: int) -> dict[str, float]:
    """Next, target, roll and apply, and then undo the damage so that all fourteen stay in the fight."""
    times: dict[str, list[float]] = {}
    for _ in range(turns):
        for what, key in (("next", "n"), ("target", "t"), ("roll", "r"), ("apply", "a"), ("undo", "Control+z")):
            times.setdefault(what, []).append(to_paint(page, key))
    return {what: median(each) for what, each in times.items()}


def actions(browser: Browser, folder: Path, runs: int) -> None:
    found = {}
    for system, logged in (*((system, 0) for system in systems.game_ids()), ("sr4", 10_000)):
        with dashboard(browser, fight(folder / f"{system}-{logged}.gmkit", system, logged)) as (page, _, _):
            page.wait_for_timeout(PAUSE_MS)
            found[system, logged] = play(page, 3 * runs)
        for what, ms in found[system, logged].items():
            if logged:
                report(f"{what} to paint, after {logged:,} actions", ms, "ms", found[system, 0][what], "a new campaign")
            else:
                report(f"{what} to paint, 14 combatants, {system}", ms, "ms", 100, "the mark")


def megabytes(page: Page, server: Server) -> float:
    """The server and its kernels, once the spare has loaded."""
    page.wait_for_timeout(2 * PAUSE_MS)
    return float(sum(each.memory_info().rss for each in (psutil.Process(server.process.pid), *server.kernels())) / 1e6)


def memory(browser: Browser, folder: Path, runs: int) -> None:
    with dashboard(browser, fight(folder / "memory.gmkit", "sr4")) as (page, server, _):
        first = megabytes(page, server)
        for _ in range(20):
            reload_seconds(page, 0)
        for _ in range(100):
            table.press(page, *"n" * 10)
            table.settle(page)
        report("memory after 20 reloads and 1,000 actions", megabytes(page, server), "MB", first, "the first load")


def main() -> None:
    parts: dict[str, Any] = {part.__name__: part for part in (loading, odds, lookup, actions, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["XDG_DATA_HOME"] = folder
        browser = launch_chromium(playwright)
        for name in arguments.parts or parts:
            parts[name](browser, Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
