"""Campaigns that were played under format 1, with a player who has only a name, hold all that was typed for them."""

import shutil
from pathlib import Path

import pytest

from gmkit.campaign.fight import tracker
from gmkit.campaign.fight.audience import players_document
from gmkit.campaign.records import load
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.open_roll import OpenRoll
from gmkit.campaign.storage import exchange
from gmkit.campaign.storage.store import Campaign
from tests.acting import who

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture(params=["gmkit", "json"])
def played(request, tmp_path):
    opened = []

    def open_played(system):
        path = Path(shutil.copy(FORMAT_1 / f"played-{system}.{request.param}", tmp_path))
        if request.param == "json":
            opened.append(exchange.create_from(exchange.read_export(path.read_bytes(), path.name), tmp_path / "new"))
        else:
            opened.append(Campaign.open(path))
        assert [each.notes for each in opened[-1].state.game.fight.combatants if "Typed earlier" in each.notes] == []
        return opened[-1]

    yield open_played
    for campaign in opened:
        campaign.close()


def shown(campaign, calculator, actor, target, names, **picks):
    ids = [who(campaign, name).id for name in (actor, target)]
    values = Calculation(campaign.state, entering.prepared(campaign.state, calculator, ids[0], ids[1:], picks)).values
    return [values.get(name) for name in names.split()]


def test_shadowrun_4(played):
    campaign = played("sr4")
    own_shot = (campaign, "sr4.ranged", "Kestrel", "Ganger 1")
    assert shown(*own_shot, "weapon pool range vision") == ["Ares Predator IV", 12, "20", "Low-light"]
    assert shown(*own_shot, "modifiers visibility") == [{"Good cover": 1}, {"Partial light": 1}]
    assert shown(*own_shot, "pool", weapon="AK-97") == [8]
    assert shown(campaign, "sr4.ranged", "Ganger 1", "Kestrel", "defense armor body") == [6, 8, 5]
    (timer,) = campaign.state.game.fight.timers
    blast = entering.for_due(campaign.state, tracker.timer_due(timer))
    assert blast.targets == [who(campaign, name).id for name in ("Ganger 2", "Kestrel")]
    assert players_document(campaign.state)["shown"] is None
    assert Calculation(campaign.state, load(OpenRoll, campaign.setting("roll.sr4.test")).draft).values["pool"] == "14"


def test_shadowrun_2(played):
    campaign = played("sr2")
    assert shown(campaign, "sr2.ranged", "Kestrel", "Ganger 1", "weapon dice mode range modifiers") == [
        *("AK-97", 6, "bf", "20"),
        {"Partial cover": 1, "Smartlink": 1},
    ]
    assert shown(campaign, "sr2.ranged", "Ganger 1", "Kestrel", "armor body") == [5, 4]
    assert shown(campaign, "sr2.melee", "Ganger 1", "Kestrel", "armor defense") == [3, 5]


def test_cyberpunk_red(played):
    campaign = played("cpr")
    own_shot = shown(campaign, "cpr.ranged", "Kestrel", "Ganger 2", "weapon mode base cover")
    assert own_shot == ["Assault rifle", "autofire", 14, "Thick wood"]
    assert shown(campaign, "cpr.ranged", "Ganger 1", "Kestrel", "sp") == [10]


@pytest.mark.parametrize("system", ["sr2", "sr4", "cpr"])
def test_undo_and_redo_reach_every_state(system, tmp_path):
    with Campaign.open(Path(shutil.copy(FORMAT_1 / f"played-{system}.gmkit", tmp_path))) as campaign:
        undone = len(list(iter(campaign.undo, "")))
        assert (undone > 5, campaign.state.game.fight.combatants) == (True, [])
        assert len(list(iter(campaign.redo, ""))) == undone + 1
        assert who(campaign, "Latecomer").player
