"""Slow odds leave the drawing path. The page's Python side runs in an event loop here, as it does in a kernel."""

import asyncio
import threading

import pytest

import gmkit
from gmkit.dashboards.kit import Host, slow_odds
from gmkit.dashboards.kit.slow_odds import SlowOdds
from gmkit.dice import Chance
from tests.dashboards.test_page import Driven, new_server_folder

PENDING = {"pending": True}


@pytest.fixture
def all_slow(monkeypatch):
    monkeypatch.setattr(slow_odds, "QUICK_SECONDS", -1)


async def settled(panel):
    """As `gmkitSettled` asks."""
    pong = asyncio.Event()
    panel.tell = lambda event, data=None: data == 1 and pong.set()
    panel._receive(None, {"command": "ping", "number": 1}, [])
    await asyncio.wait_for(pong.wait(), 30)


def odds_threads():
    return [thread for thread in threading.enumerate() if thread.name == "odds"]


def endless():
    return Chance.until(0, lambda state, _: Chance.sure(state), lambda _: False)


def test_quick_odds_come_with_the_same_drawing(tmp_path, monkeypatch):
    monkeypatch.setattr(slow_odds, "QUICK_SECONDS", 30)

    async def play():
        assert Driven(new_server_folder(tmp_path)).panel("Applying").data["odds"]["summary"]

    asyncio.run(play())


def test_the_gm_types_and_rolls_while_odds_are_worked_out(tmp_path, all_slow):
    async def play():
        driven = Driven(new_server_folder(tmp_path))
        driven.send("Tabs", "open_calculator", name="sr4.test")
        driven.send("Applying", "set_input", name="difficulty", value="Easy")
        driven.send("Applying", "set_input", name="pool", value="9")
        assert driven.send("Applying", "set_input", name="pool", value="2")["odds"] == PENDING
        rolled = driven.send("Applying", "roll")
        assert rolled["done"] and rolled["odds"] == PENDING
        await settled(driven.page.bar)
        assert driven.panel("Applying").data["odds"]["summary"][0][0] == f"{1 - (2 / 3) ** 2:.0%}"
        assert driven.send("Applying", "roll")["odds"]["summary"], "a roll leaves the odds as they were"
        assert not driven.told

    asyncio.run(play())


@pytest.mark.parametrize("next_question", ["another", None])
def test_odds_that_nobody_wants_really_stop(all_slow, next_question):
    async def play():
        host, asked = Host(), ["endless"]
        odds = SlowOdds(host)
        host.watch(lambda: asked[0] and odds.answer(asked[0], endless if asked[0] == "endless" else lambda: 7))
        before = odds_threads()
        host.redraw()
        [thread] = set(odds_threads()) - set(before)
        done = []
        host.when_settled(lambda: done.append(True))
        host.redraw()
        assert thread.is_alive() and not done
        asked[0] = next_question
        host.redraw()
        thread.join(30)
        assert done and not thread.is_alive()

    asyncio.run(play())


def test_the_heartbeat_does_not_wait_for_odds(tmp_path, all_slow):
    async def play():
        driven = Driven(new_server_folder(tmp_path))
        for ping in ({"number": 1}, {}):
            driven.page.bar._receive(None, {"command": "ping", **ping}, [])
        assert driven.told == [("pong", None)]
        driven.send("Applying", "show_odds", shown=False)
        assert driven.told == [("pong", None), ("pong", 1)]

    asyncio.run(play())


def test_a_fault_in_slow_odds_is_shown_and_ends_the_wait(all_slow):
    async def play():
        host, told, done = Host(), [], asyncio.Event()
        host.tell = lambda event, data: told.append(data["text"])
        odds = SlowOdds(host)
        host.watch(lambda: odds.answer("question", lambda: Chance.sure(0).then(lambda zero: 1 // zero)))
        host.redraw()
        host.when_settled(done.set)
        await asyncio.wait_for(done.wait(), 30)
        assert [text.partition(":")[0] for text in told] == ["ZeroDivisionError"]

    asyncio.run(play())


def test_a_comparison_of_house_rules_comes_late_too(tmp_path, all_slow):
    async def play():
        driven = Driven(new_server_folder(tmp_path))
        with driven.session.command():
            driven.session.open_view("house_rules")
            driven.panel("Result").selection.set(mode="compare")
        assert driven.panel("Result").data == PENDING
        await settled(driven.page.bar)
        assert driven.panel("Result").data["figures"]

    asyncio.run(play())


def test_a_notebook_gets_slow_odds_with_an_event_loop_or_without(all_slow):
    def outcome():
        return gmkit.widget("sr4.ranged", pool=9, defense=3, damage="6P", armor=4, body=3).children[-1]

    async def late():
        panel = outcome()
        assert panel.data["odds"] == PENDING
        await settled(panel)
        return panel.data["odds"]

    at_once = outcome().data["odds"]
    assert at_once["summary"] and asyncio.run(late()) == at_once
