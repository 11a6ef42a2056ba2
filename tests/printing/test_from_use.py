"""From a roll that is applied in the page to the screen that is printed from use."""

from gmkit.campaign.usage import table_uses_key
from tests.dashboards.test_fight_faults import Gm
from tests.dashboards.test_page import new_server_folder


def test_apply_counts_the_tables_that_it_read_and_the_screen_has_them(command, tmp_path):
    gm = Gm(new_server_folder(tmp_path))
    path = gm.session.campaign.path
    words = ("screen", "sr4", "--from-use", "--panels", "1", "-o", tmp_path / "screen.html")
    assert "add --campaign FILE" in command.error(*words)
    assert "counted no lookups and no rolls" in command.error(*words, "--campaign", path)

    def counts():
        return gm.session.campaign.setting(table_uses_key("sr4"), {})

    gm.send("Tracker", "add", text="security guard, ganger")
    with gm.session.command():
        gm.session.open_calculator(
            "sr4.ranged", {"range": "30"}, actor=gm["Security guard"].id, targets=[gm["Ganger"].id]
        )
    gm.call(attack=1, defense=3)
    assert counts() == {}
    gm.press("apply")
    assert counts()["weapon-ranges"] == 1
    gm.press("undo", "apply")
    assert counts()["weapon-ranges"] == 2
    (panel,) = command.json(*words, "--campaign", path)["pages"]
    assert set(counts()) <= set(panel["entries"]), counts()
