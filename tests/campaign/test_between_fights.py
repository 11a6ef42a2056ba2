import json

import pytest

from gmkit import systems
from gmkit.campaign.fight import applying, encounters, npcs, roster
from gmkit.campaign.fight.audience import players_document
from gmkit.campaign.party import perception
from gmkit.campaign.rolling import entering, scene, showing
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.storage import exchange
from gmkit.campaign.storage.samples import create_sample
from gmkit.campaign.storage.store import Campaign
from gmkit.campaign.time import downtime, dues, legwork
from gmkit.durations import duration_text
from gmkit.rules import Mark
from tests.acting import do, form_for, names, who


@pytest.fixture
def sample(tmp_path):
    opened = []

    def create(system):
        opened.append(Campaign.open(create_sample(system, tmp_path)))
        return opened[-1]

    yield create
    for campaign in opened:
        campaign.close()


def edge_left(campaign, name):
    return next(each.left for each in campaign.rules.referee.resources(who(campaign, name)) if each.key == "edge")


def test_the_party_stays_with_its_wounds_and_a_new_night_refreshes_edge(sample):
    campaign = sample("sr4")
    kestrel = who(campaign, "Kestrel").id
    do(campaign, applying.harm, [kestrel], "4P")
    do(campaign, applying.set_resource, kestrel, "edge", 0)
    do(campaign, applying.set_condition, [kestrel], "Prone")
    do(campaign, downtime.end_fight)
    assert names(campaign) == ["Kestrel", "Brick", "Nine"]
    assert (who(campaign, "Kestrel").damage["physical"], edge_left(campaign, "Kestrel")) == (4, 0)
    assert not [mark for mark in who(campaign, "Kestrel").marks.values() if mark.label == "Prone"]
    do(campaign, downtime.new_night)
    assert edge_left(campaign, "Kestrel") == 3


@pytest.mark.parametrize("system", systems.game_ids())
def test_wounds_heal_as_days_pass_and_one_undo_takes_the_days_back(sample, system):
    campaign = sample(system)
    do(campaign, applying.harm, [who(campaign, "Brick").id], "2")
    for _ in range(8):
        do(campaign, downtime.pass_days, 30)
        assert do(campaign, dues.settle_all) == []
    assert not any(who(campaign, "Brick").damage.values())
    do(campaign, downtime.pass_days, 3)
    campaign.undo()
    assert campaign.state.game.day == 241


def test_rent_adds_up_and_a_check_takes_the_players_answer(sample):
    campaign = sample("cpr")
    for _ in range(2):
        do(campaign, downtime.pass_days, 30)
    due = [each for each in campaign.state.game.due if each.who == who(campaign, "Brick").id]
    assert sorted(each.calculator for each in due) == ["cpr.sleep", "cpr.upkeep", "cpr.upkeep"]
    check = next(each for each in due if each.calculator == "cpr.sleep")
    assert dues.due_call(campaign.state, check)["count_name"] == "total"
    do(campaign, dues.settle, campaign.state.game.due.index(check), "20")
    assert check not in campaign.state.game.due


def test_a_purchase_runs_on_with_the_players_hits_and_with_passing_time(sample):
    campaign = sample("sr4")
    form = form_for(campaign, "sr4.availability", "Nine", item="Ares Alpha")
    do(campaign, legwork.start, "Buy an Alpha", form)
    do(campaign, legwork.roll_next, 0, "3")
    work = campaign.state.game.legwork[0]
    assert (work.hits, work.threshold, duration_text(work.minutes)) == (3, 12, "2 days")
    do(campaign, downtime.pass_days, 1)
    assert campaign.state.game.legwork[0].rolls == 1
    do(campaign, downtime.pass_days, 1)
    assert campaign.state.game.legwork[0].rolls == 2


def test_secret_perception_uses_each_ones_wounds_and_vision(sample):
    campaign = sample("sr4")
    do(campaign, applying.harm, [who(campaign, "Kestrel").id], "3P")
    do(campaign, roster.edit, who(campaign, "Nine").id, {"traits": {"vision": "Low-light"}})
    do(campaign, roster.add, "Stranger")
    with campaign.action("Dusk") as change:
        key = next(key for key in scene.scene_fields(change.rules) if key.startswith("visibility"))
        scene.set_scene(change, key, "Partial light")
    found = {each.name: each for each in perception.secret_perception(campaign.state)}
    assert [
        f"Test: {dice} dice" in found[name].working for name, dice in (("Kestrel", 4), ("Brick", 2), ("Nine", 6))
    ] == [True] * 3
    assert found["Stranger"].headline == "not rolled"


def test_an_encounter_keeps_edits_and_starts_fresh_each_time(new_campaign):
    campaign = new_campaign()
    (boss,) = do(campaign, roster.add, "ganger")
    do(campaign, roster.edit, boss.id, {"name": "Boss", "stats": boss.stats | {"body": "9"}})
    do(campaign, applying.harm, [boss.id], "5P")
    do(campaign, npcs.save_npc, boss.id)
    do(campaign, encounters.prepare, "Docks", "boss x2, ganger")
    for _ in range(2):
        do(campaign, downtime.end_fight)
        do(campaign, encounters.start, "Docks")
        assert names(campaign) == ["Boss 1", "Boss 2", "Ganger"]
        assert (who(campaign, "Boss 2").stats["body"], who(campaign, "Boss 2").damage) == (9, {})
        do(campaign, applying.harm, [who(campaign, "Boss 2").id], "5P")
    assert campaign.state.game.fight.current
    assert npcs.npc_entries(campaign.state)[0].rows[0][:2] == ("Boss", "9")


@pytest.mark.parametrize("system", systems.game_ids())
def test_a_campaign_exports_and_imports_whole(sample, system, tmp_path):
    campaign = sample(system)
    do(campaign, applying.harm, [who(campaign, "Nine").id], "2")
    campaign.save_settings({"theme": "light"})
    export = exchange.read_export(exchange.export_json(campaign).encode("utf-16"), "old.json")
    with exchange.create_from(export, tmp_path / "again.gmkit") as again:
        assert (again.state, again.log(), again.settings()) == (campaign.state, campaign.log(), campaign.settings())


def numbers_in(document):
    if isinstance(document, dict | list):
        return [n for part in (document.values() if isinstance(document, dict) else document) for n in numbers_in(part)]
    return [document] if type(document) in (int, float) else []


@pytest.mark.parametrize("system", systems.game_ids())
def test_the_players_get_no_hidden_combatant_and_no_figure(sample, system):
    campaign = sample(system)
    first, second = [each for each in campaign.state.game.fight.combatants if not each.player][:2]
    do(campaign, roster.edit, first.id, {"name": "Lurker"})
    do(campaign, showing.hide, [first.id])
    do(campaign, roster.edit, second.id, {"notes": "Traitor"})
    do(campaign, applying.harm, [second.id], "3")
    sent = players_document(campaign.state)
    assert "Lurker" not in json.dumps(sent) and "Traitor" not in json.dumps(sent)
    assert numbers_in(sent) == []
    assert {"name": second.name, "player": False}.items() <= next(
        e for e in sent["order"] if e["name"] == second.name
    ).items()


def test_hiding_someone_takes_down_the_roll_that_names_them(new_campaign):
    campaign = new_campaign()
    do(campaign, roster.add, "ganger x2")
    shot = Calculation(campaign.state, form_for(campaign, "sr4.ranged", "Ganger 1", "Ganger 2", hits={"attack": 2}))
    do(campaign, showing.show_run, shot, shot.run())
    assert players_document(campaign.state)["shown"]["notes"] == ("Ganger 1, attack: 2 hits",)
    do(campaign, showing.hide, [who(campaign, "Ganger 1").id])
    assert players_document(campaign.state)["shown"] is None


def test_a_modifier_ticked_and_unticked_does_not_mask_the_tracker(new_campaign):
    campaign = new_campaign("sr2")
    do(campaign, roster.add, "ganger x2")
    form = form_for(campaign, "sr2.ranged", "Ganger 1", "Ganger 2")

    def tick(times):
        filled = Calculation(campaign.state, form)
        entering.enter(
            filled, "modifiers", filled.values.get("modifiers", {}) | {"Target running": times}, campaign.action
        )

    def is_on():
        return "Target running" in Calculation(campaign.state, form).values.get("modifiers", {})

    tick(1)
    tick(0)
    with campaign.action("Run") as change:
        change.game.fight.find(form.targets[0]).marks["moved"] = Mark("running")
    assert is_on()
    tick(0)
    assert not is_on()
