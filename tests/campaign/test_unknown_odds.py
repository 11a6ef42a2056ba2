import pytest

from gmkit import systems
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.errors import MissingError
from tests.acting import begin, form_for


def has_odds(campaign, form):
    filled = Calculation(campaign.state, form)
    run = filled.run()
    try:
        return bool(filled.odds(run).outcomes)
    except MissingError:
        return False


@pytest.mark.parametrize("system", systems.game_ids())
def test_odds_are_not_guessed_for_a_player_with_only_a_name(new_campaign, system):
    campaign = new_campaign(system)
    begin(campaign, "ganger x2, Pat", Pat=1)
    assert not has_odds(campaign, form_for(campaign, f"{system}.melee", "Ganger 1", "Pat"))
    assert has_odds(campaign, form_for(campaign, f"{system}.melee", "Ganger 1", "Ganger 2"))


def test_they_are_given_once_the_gm_has_typed_the_players_figures(new_campaign):
    campaign = new_campaign("sr2")
    begin(campaign, "ganger, Pat", Pat=1)
    figures = {"defense": 4, "counter_damage": "3M", "armor": 2, "body": 3}
    assert has_odds(campaign, form_for(campaign, "sr2.melee", "Ganger", "Pat", **figures))
