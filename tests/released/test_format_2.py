"""A campaign of format 2, saved in mid-fight with a map, a van, notes and a player who has only a name, opens whole."""

import shutil
from pathlib import Path

import pytest

from gmkit.campaign.fight import tracker
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.storage import exchange
from gmkit.campaign.storage.store import Campaign
from gmkit.rules.vehicles import vehicle_of
from tests.acting import do, turn_of, who

FORMAT_2 = Path(__file__).with_name("format-2")


@pytest.fixture(params=["campaign.gmkit", "campaign.json"])
def campaign(request, tmp_path):
    path = Path(shutil.copy(FORMAT_2 / request.param, tmp_path))
    if path.suffix == ".json":
        opened = exchange.create_from(exchange.read_export(path.read_bytes(), path.name), tmp_path / "new.gmkit")
    else:
        opened = Campaign.open(path)
    with opened:
        assert opened.notices == []
        yield opened


def test_the_fight_plays_on_with_what_the_player_gave(campaign):
    wisp, ganger = who(campaign, "Wisp"), who(campaign, "Ganger 1")
    values = Calculation(campaign.state, entering.prepared(campaign.state, "sr4.ranged", wisp.id, [ganger.id])).values
    assert (values["weapon"], values["pool"], wisp.damage["stun"]) == ("AK-97", 9, 4)
    implant = ganger.marks["wired-reflexes"]
    assert {change.stat: change.by for change in implant.changes} == {"reaction": 1, "passes": 1}
    assert turn_of(campaign) == "Brick"
    do(campaign, tracker.advance)
    assert turn_of(campaign) == "Nine"


def test_the_player_keeps_their_pay_and_their_seat(campaign):
    wisp = who(campaign, "Wisp")
    assert [(line.amount, line.note) for line in wisp.ledger] == [(5000, "The dock job")]
    assert "Bulldog" in vehicle_of(campaign.state.game.fight, wisp).name


def test_the_map_the_notes_and_the_layout_are_there(campaign):
    game = campaign.state.game
    network = game.fight.network
    assert [(node.name, node.revealed) for node in network.nodes] == [("Gate", True), ("Vault", False)]
    assert network.places == {who(campaign, "Wisp").id: 1}
    assert (game.scenes[-1].title, game.scenes[-1].text) == ("The dock", "Two guards wait by the **crane**.")
    assert [contact.name for contact in game.contacts] == ["Sal"]
    assert 'system = "sr4"' in game.layouts["screen"]
