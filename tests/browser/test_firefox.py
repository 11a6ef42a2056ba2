from contextlib import closing

from tests.browser import smoke
from tests.browser.webdriver import Firefox


def test_a_fight_every_view_and_the_players_page_in_firefox(serve, tmp_path):
    server = serve(tmp_path / "night.gmkit", "--system", "sr4")
    with closing(Firefox(tmp_path)) as firefox:
        smoke.play(firefox, server.address)
    assert [each.name for each in server.state().game.fight.combatants] == ["Ganger 1", "Ganger 2"]
