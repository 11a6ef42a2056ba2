"""Players who keep their own sheets: what is typed for them once, and what they call out."""

import pytest

from gmkit import systems
from gmkit.campaign.fight import applying, roster
from gmkit.campaign.house_rules import switches
from gmkit.campaign.party import perception
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import Legwork
from gmkit.campaign.time import downtime, dues, legwork
from gmkit.errors import InputError
from gmkit.rules import Due
from tests.acting import begin, do, form_for, who


def values(campaign, *roll, **inputs):
    draft = form_for(campaign, *roll, **inputs)
    return Calculation(campaign.state, draft).values


def test_a_pool_goes_with_the_skill_that_it_was_typed_for(new_campaign):
    campaign = new_campaign()
    begin(campaign, "Pat, ganger", Pat=30)
    shot = ("sr4.ranged", "Pat", "Ganger")
    do(
        campaign,
        rolls.apply,
        form_for(campaign, *shot, weapon="Ares Predator IV", pool=12, hits={"attack": 0, "defense": 1}),
    )
    do(campaign, downtime.end_fight)
    do(campaign, roster.add, "ganger")
    pools = [values(campaign, *shot, weapon=gun).get("pool") for gun in ("Ares Predator IV", "Colt Manhunter", "AK-97")]
    assert pools == [12, 12, None]


def test_a_players_body_holds_against_any_gun_until_it_is_cleared(new_campaign):
    campaign = new_campaign()
    begin(campaign, "Pat, ganger", Pat=1)
    shot, miss = ("sr4.ranged", "Ganger", "Pat"), {"attack": 0, "defense": 1}
    do(campaign, rolls.apply, form_for(campaign, *shot, body=5, hits=miss))
    assert values(campaign, *shot, weapon="AK-97")["body"] == 5
    do(campaign, rolls.apply, form_for(campaign, *shot, body="", hits=miss))
    assert "body" not in values(campaign, *shot)


@pytest.mark.parametrize("system", systems.game_ids())
def test_secret_perception_asks_once_for_what_it_lacks(new_campaign, system):
    campaign = new_campaign(system)
    (pat,) = do(campaign, roster.add, "Pat")
    assert perception.secret_perception(campaign.state)[0].needs
    with pytest.raises(InputError, match="'lots' is not a whole number"):
        do(campaign, perception.learn_perception, pat.id, "lots")
    do(campaign, perception.learn_perception, pat.id, "7")
    do(campaign, downtime.pass_days, 1)
    (noticed,) = perception.secret_perception(campaign.state)
    assert not noticed.needs
    assert ("1d10+7" if system == "cpr" else "7 dice") in noticed.working


def test_a_run_of_rolls_is_taken_from_the_player_one_by_one(new_campaign):
    campaign = new_campaign()
    (pat,) = do(campaign, roster.add, "Pat")
    do(campaign, applying.harm, [pat.id], "3P")
    do(campaign, downtime.pass_days, 5)
    (due,) = campaign.state.game.due
    assert [bool(dues.due_call(campaign.state, due, heard)) for heard in ("", "1", "1; 2")] == [True, True, False]
    assert "type what the player says" in do(campaign, dues.settle_all)[0]
    do(campaign, dues.settle, 0, "1; 2")
    assert (who(campaign, "Pat").damage.get("physical", 0), campaign.state.game.due) == (0, [])


def test_legwork_without_dice_keeps_its_time_until_they_are_typed(new_campaign):
    campaign = new_campaign()
    do(campaign, roster.add, "Pat")
    do(campaign, legwork.start, "Alpha", form_for(campaign, "sr4.availability", "Pat", item="Ares Alpha"))
    do(campaign, legwork.roll_next, 0, "1")
    do(campaign, downtime.pass_days, 2)
    (work,) = campaign.state.game.legwork
    assert (work.rolls, legwork.next_need(campaign.state, work).name) == (1, "pool")
    assert campaign.log(1)[0].text.startswith("Alpha waits, with 2 days")
    do(campaign, legwork.supply, 0, "6")
    assert campaign.state.game.legwork[0].rolls == 2


def test_legwork_keeps_its_skill_and_a_slow_roll_is_not_thrown_again_each_day(new_campaign):
    campaign = new_campaign("sr2")
    (pat,) = do(campaign, roster.add, "Pat")
    do(campaign, roster.edit, pat.id, {"stats": {"intelligence": 4}})
    for _ in range(8):
        do(
            campaign,
            legwork.start,
            "",
            form_for(campaign, "sr2.task", "Pat", using="Intelligence", base_time="12 days", tn=4),
        )
    do(campaign, downtime.pass_days, 12)
    at_once = campaign.state.game.legwork
    campaign.undo()
    for _ in range(12):
        do(campaign, downtime.pass_days, 1)
    assert campaign.state.game.legwork == at_once
    assert all(work.rolls == 1 for work in at_once)


def test_days_pass_when_an_owner_or_a_house_rule_has_gone(new_campaign):
    campaign = new_campaign("sr2")
    do(campaign, switches.switch, "fof.suppression", True)
    pat, kim = do(campaign, roster.add, "Pat, Kim")
    do(campaign, roster.edit, pat.id, {"stats": {"intelligence": 4}})
    do(
        campaign,
        legwork.start,
        "Repair",
        form_for(campaign, "sr2.task", "Pat", using="Intelligence", base_time="1 day", tn=4),
    )
    with campaign.action("Under a house rule") as change:
        change.game.legwork.append(Legwork("Odd", "sr2.suppression"))
        change.game.due.append(Due(kim.id, "Odd", "sr2.suppression"))
    do(campaign, switches.switch, "fof.suppression", False)
    do(campaign, roster.remove, [pat.id])
    do(campaign, downtime.pass_days, 3)
    state = campaign.state
    assert (state.game.day, [work.rolls for work in state.game.legwork]) == (4, [0, 0])
    assert legwork.next_need(state, state.game.legwork[0]).name == "dice"
    assert (legwork.next_call(state, state.game.legwork[1]), dues.due_call(state, state.game.due[0])) == (None, None)


def test_pools_typed_one_after_the_other_for_two_skills_are_both_kept(new_campaign):
    campaign = new_campaign()
    do(campaign, roster.add, "Pat")
    for skill, pool in (("Perception", 7), ("Infiltration", 5)):
        form_for(campaign, "sr4.test", "Pat", skill=skill, pool=pool)
    assert [values(campaign, "sr4.test", "Pat", skill=skill)["pool"] for skill in ("Perception", "Infiltration")] == [
        7,
        5,
    ]
