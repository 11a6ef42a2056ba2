"""The forecast's tactics in the tracker."""

import pytest

from gmkit.campaign import records
from gmkit.campaign.fight import applying, roster
from gmkit.campaign.forecast import at_the_table
from gmkit.campaign.forecast.question import Plan, Question
from gmkit.campaign.forecast.simulation import Simulation
from gmkit.campaign.rolling import entering, rolls
from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from gmkit.errors import InputError
from tests.acting import begin, do, form_for, who


@pytest.fixture
def new(tmp_path):
    made = []

    def create(system):
        made.append(Campaign.create(tmp_path / f"{system}.gmkit", State("Test", system)))
        return made[-1]

    yield create
    for campaign in made:
        campaign.close()


def propose(campaign):
    return at_the_table.propose(Question(campaign.state))


def test_it_proposes_each_attack_of_the_turn_and_then_no_more(new):
    campaign = new("sr4")
    begin(campaign, "ganger, ally heavy", Ganger=20, Heavy=5)
    for _ in range(2):
        proposal = propose(campaign)
        assert proposal.text == "Ganger attacks Heavy: Colt America L36, semi-auto."
        calculator, inputs, _ = proposal.attack
        draft = entering.prepared(campaign.state, calculator, proposal.actor, [proposal.target], inputs)
        draft.roll()
        do(campaign, rolls.apply, draft)
    with pytest.raises(InputError, match="no attack left"):
        propose(campaign)


@pytest.mark.parametrize("system", ["sr2", "sr4", "cpr"])
def test_it_proposes_an_attack_on_a_name_only_player_or_a_reload(new, system):
    campaign = new(system)
    begin(campaign, "Kestrel, ganger", Ganger=20, Kestrel=5)
    before = records.dump(campaign.state)
    assert propose(campaign).text.startswith("Ganger attacks Kestrel: ")
    assert records.dump(campaign.state) == before
    do(campaign, applying.set_rounds, who(campaign, "Ganger").id, 0, 0)
    assert propose(campaign).action == "reload"


def test_the_fight_as_it_stands_keeps_its_wounds_and_ranges(new):
    campaign = new("cpr")
    begin(campaign, "ally veteran gun, ganger", Ganger=20, Veteran_gun=5)
    do(campaign, applying.harm, [who(campaign, "Ganger").id], "15")
    form_for(campaign, "cpr.ranged", "Ganger", "Veteran gun", range=300)
    simulation = Simulation(Question(campaign.state))
    found = simulation.tally(range(5))
    assert found.damage[who(campaign, "Ganger").id] == 0
    assert found.results["win"] == 5
    assert simulation.state.game.fight.find(who(campaign, "Ganger").id).damage["hp"] == 15


@pytest.mark.parametrize("system", ["sr2", "sr4", "cpr"])
def test_finishing_a_fight_is_one_action_that_leaves_the_players_alone(new, system):
    campaign = new(system)
    begin(campaign, "Kestrel, ally ganger x2, ganger", Kestrel=9)
    before, stats = records.dump(campaign.state), [each.stats for each in campaign.state.game.fight.combatants]
    told = do(campaign, at_the_table.finish, Plan(metres=5000))
    assert " win after " in told
    assert not at_the_table.can_finish(campaign.state)
    assert not who(campaign, "Kestrel").damage
    assert [each.stats for each in campaign.state.game.fight.combatants] == stats
    campaign.undo()
    assert records.dump(campaign.state) == before


def test_finishing_needs_npcs_on_both_sides(new):
    campaign = new("sr4")
    do(campaign, roster.add, "Kestrel, ganger")
    with pytest.raises(InputError, match="NPCs on both sides"):
        do(campaign, at_the_table.finish, Plan())
