"""Files saved by each released format still open whole. Add a folder for a new format; never change an old one."""

import shutil
from pathlib import Path

import pytest

from gmkit import systems
from gmkit.campaign import exchange, tracker
from gmkit.campaign.store import Campaign
from tests.acting import do, turn_of, who

FORMAT_1 = Path(__file__).with_name("format-1")


def from_file(folder):
    return Campaign.open(Path(shutil.copy(FORMAT_1 / "campaign.gmkit", folder)))


def from_json(folder):
    export = exchange.read_export((FORMAT_1 / "campaign.json").read_bytes(), "campaign.json")
    return exchange.create_from(export, folder / "imported.gmkit")


@pytest.mark.parametrize("opened", [from_file, from_json])
def test_a_format_1_campaign_opens_in_mid_fight_and_plays_on(opened, tmp_path):
    with opened(tmp_path) as campaign:
        game, games = campaign.state.game, campaign.state.games
        assert campaign.notices == []
        assert (turn_of(campaign), who(campaign, "Kestrel").damage["stun"]) == ("Ganger 1", 4)
        assert who(campaign, "Ganger 1").weapons[0].fired == 1
        assert (list(game.npcs), len(game.encounters), game.legwork[0].hits) == (["Hex"], 2, 3)
        assert campaign.rules.table("ranged-modifiers").row("Drunk").number() == -3
        assert campaign.setting("pins.sr4") and "Kestrel" in campaign.log(1)[0].text
        assert [len(systems.ruleset(system, games[system].rules).on) for system in ("sr2", "cpr")] == [25, 16]
        assert (games["cpr"].day, len(games["cpr"].due), games["sr2"].fight.current.score) == (31, 2, 12)
        do(campaign, tracker.advance)
        assert turn_of(campaign) == "Kestrel"


def test_its_undo_history_still_works(tmp_path):
    with from_file(tmp_path) as campaign:
        campaign.undo()
        assert not any(who(campaign, "Kestrel").damage.values())
        assert len(list(iter(campaign.undo, ""))) > 10


def test_a_format_1_pack_and_layout_still_print(command, tmp_path):
    words = ["--pack", FORMAT_1 / "pack.toml", "--rules", "mine.drunk"]
    assert command.json("lookup", "difficulty", "--system", "sr4", *words)[0]["rows"][-1] == ["Extreme", "5"]
    pages = command.json("screen", FORMAT_1 / "layout.toml", "-o", tmp_path / "screen.pdf", *words)["pages"]
    assert "weapon-ranges" in pages[1]["entries"]
