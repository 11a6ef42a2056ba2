"""Faults that a GM once met in a fight, played through the page's own commands."""

import json
from dataclasses import asdict

import pytest

from gmkit.campaign.fight import encounters, roster, tracker
from gmkit.campaign.fight.audience import players_document
from gmkit.campaign.house_rules import switches
from gmkit.campaign.time import downtime, dues
from gmkit.errors import InputError
from tests.acting import who
from tests.dashboards.test_page import Driven, new_server_folder


class Gm(Driven):
    def __getitem__(self, name):
        return who(self.session.campaign, name)

    @property
    def card(self):
        return self.panel("Applying").data

    @property
    def results(self):
        verdict = self.card["verdict"]
        return [*filter(None, [verdict["headline"]]), *(f"{a['name']}: {a['told']}" for a in verdict["accounts"])]

    @property
    def log(self):
        return [line.text for line in self.session.campaign.log()]

    @property
    def values(self):
        return self.panel("Applying").opened.evaluation().values

    def act(self, function, *arguments):
        with self.session.command(), self.session.action(function.__name__) as change:
            function(change, *arguments)

    def click(self, *names):
        for name in names:
            self.send("Tracker", "click", who=self[name].id)

    def type(self, **inputs):
        for name, value in inputs.items():
            self.send("Applying", "set_input", name=name, value=value)

    def call(self, **counts):
        """By the step's name, with "_" for its dot."""
        for name, count in counts.items():
            step = next(step for step in self.card["steps"] if step["name"] == name.replace("_", "."))
            self.send("Applying", "type_count", step=step["key"], text=str(count))

    def press(self, *commands):
        for command in commands:
            self.send({"next": "Tracker", "undo": "Bar", "redo": "Bar"}.get(command, "Applying"), command)

    def change_damage(self, amount):
        change = next(each for each in self.card["verdict"]["accounts"][0]["changes"] if each["verb"] == "takes")
        self.send("Applying", "adjust", key=change["key"], text=str(amount))


@pytest.fixture
def fight(tmp_path):
    """`fight("sr4", "Kestrel, ganger", 5, 20)` starts one with these initiative scores."""

    def start(system, added, *scores):
        gm = Gm(new_server_folder(tmp_path, system))
        gm.send("Tracker", "add", text=added)
        ids = [each.id for each in gm.session.campaign.state.game.fight.combatants]
        if scores:
            gm.send("Tracker", "set_initiative", scores=dict(zip(ids, map(str, scores), strict=True)))
            gm.press("next")
        return gm

    return start


def test_a_players_figures_stay_theirs_when_the_gm_goes_again_at_another(fight):
    gm = fight("sr4", "security guard, Kestrel, Brick, ganger", 20, 5, 4, 3)
    gm.click("Kestrel")
    gm.type(defense="9", armor="14", body="8")
    gm.call(attack=1, defense=2)
    gm.press("apply")
    gm.click("Ganger")
    gm.press("repeat")
    assert [gm.values[name] for name in ("defense", "armor", "body")] == [3, 2, 5]
    gm.click("Brick")
    assert not {"defense", "armor", "body"} & gm.values.keys()
    gm.click("Kestrel")
    gm.send("Tabs", "open_calculator", name="sr4.melee")
    assert gm.values["body"] == 8


def test_typing_a_figure_is_one_step_of_undo_and_a_search_box_roll_keeps_redo(fight):
    gm = fight("sr4", "security guard, Kestrel", 20, 5)
    gm.click("Kestrel")
    for typed in ("1", "", "1", "14"):
        gm.type(armor=typed)
    assert (gm["Kestrel"].stats, gm.log[-1]) == ({"ballistic": 14}, "Kestrel: Armor is 14.")
    gm.press("undo")
    assert gm["Kestrel"].stats == {}
    gm.session.campaign.note("d6: 4")
    gm.press("redo")
    assert gm["Kestrel"].stats == {"ballistic": 14}


def shot_at_a_ganger(fight):
    gm = fight("sr4", "security guard, ganger", 20, 5)
    gm.click("Ganger")
    gm.call(attack=3, defense=0, soak=0)
    assert gm.results[0] == "Ganger: 8 Physical; prone"
    return gm


def test_damage_changed_to_0_knocks_nobody_down(fight):
    gm = shot_at_a_ganger(fight)
    gm.change_damage(0)
    gm.press("apply")
    assert (gm["Ganger"].damage, "prone" in gm["Ganger"].marks) == ({}, False)
    assert "Ganger: no damage." in gm.log and "8" not in " ".join(gm.log)


def test_a_changed_amount_outlasts_other_actions_and_comes_back_with_undo(fight):
    gm = shot_at_a_ganger(fight)
    gm.change_damage(1)
    gm.act(roster.add, "Latecomer")
    assert gm.results[0] == "Ganger: 1 Physical"
    gm.press("apply", "undo")
    assert gm.results[0] == "Ganger: 1 Physical"


def test_a_run_is_applied_once(fight):
    gm = shot_at_a_ganger(fight)
    gm.press("apply", "undo", "redo", "apply")
    assert gm["Ganger"].damage == {"physical": 8}


def test_a_third_shot_is_refused_until_it_is_overruled(fight):
    gm = fight("sr4", "security guard, ganger", 20, 5)
    gm.click("Ganger")
    for _ in range(2):
        gm.call(attack=0, defense=1)
        gm.press("apply")
    assert (gm.card["problem"], gm.card["overrule"]) == ("Actions: Security guard has 0 left, and this takes 1.", True)
    gm.press("overrule")
    assert "problem" not in gm.card


def blast_on_three(fight):
    gm = fight("sr4", "ganger x3")
    gm.send("Tabs", "open_calculator", name="sr4.blast")
    gm.click("Ganger 1", "Ganger 2", "Ganger 3")
    gm.type(grenade="High explosive")
    gm.call(soak=2, soak_2=1, soak_3=3)
    return gm


def test_an_area_attack_tells_of_each_target_and_each_keeps_their_own_dice(fight):
    gm = blast_on_three(fight)
    before = gm.results
    assert [line.partition(":")[0] for line in before] == ["Ganger 1", "Ganger 2", "Ganger 3"]
    assert gm.card["apply"] == "Apply to 3"
    gm.click("Ganger 1")
    assert gm.results == before[1:]
    gm.press("apply")
    assert gm.log[-2:] == [f"{line}." for line in before[1:]]


def test_a_timed_grenade_finds_a_renamed_target_and_is_not_lost_to_next(fight):
    gm = fight("sr4", "ganger x2", 20, 5)
    gm.send("Tabs", "open_calculator", name="sr4.grenade")
    gm.click("Ganger 2")
    gm.type(grenade="High explosive")
    gm.call(attack=0, scatter=1)
    gm.press("roll", "apply")
    gm.act(roster.edit, gm["Ganger 2"].id, {"name": "Spike"})
    gm.press("next", "next", "next")
    assert "Still due: High explosive grenade." in gm.log
    gm.send("Tabs", "open_due", place=0)
    gm.call(soak=0)
    gm.press("apply")
    assert gm["Spike"].damage and gm.session.campaign.state.game.due == []


def test_a_score_corrected_before_anyone_acts_gives_every_phase(fight):
    gm = fight("sr2", "Kestrel, ganger", 2, 9)
    gm.send("Tracker", "set_initiative", scores={gm["Kestrel"].id: "23"})
    order = []
    while (now := gm.session.campaign.state.game.fight).current:
        order.append((tracker.acting(now).name, now.current.phase))
        gm.press("next")
    assert order == [("Kestrel", 23), ("Kestrel", 13), ("Ganger", 9), ("Kestrel", 3)]


def test_a_group_attacks_one_by_one_and_has_then_had_its_turn(fight):
    gm = fight("sr4", "ganger x3, Kestrel", 9, 9, 9, 5)
    gm.act(roster.group, [gm[f"Ganger {number}"].id for number in (1, 2, 3)])
    gm.click("Kestrel")
    gm.press("roll_together")
    for _ in range(3):
        assert [step["source"] for step in gm.card["steps"]] == ["rolled", "waiting"]
        gm.call(defense=12)
        gm.press("apply")
    assert [gm[f"Ganger {number}"].weapons[0].fired for number in (1, 2, 3)] == [1, 1, 1]
    gm.press("next")
    assert tracker.acting(gm.session.campaign.state.game.fight).name == "Kestrel"


def test_a_turn_opens_on_that_combatants_own_last_action(fight):
    gm = fight("cpr", "ganger, Kestrel", 20, 5)
    gm.send("Tabs", "open_calculator", name="cpr.melee")
    gm.click("Kestrel")
    gm.call(attack=8, defense=30)
    gm.press("apply")
    gm.send("Tabs", "open_calculator", name="cpr.death-save")
    opened = []
    for _ in range(2):
        gm.press("next")
        opened.append(gm.panel("Tabs").data["open"])
    assert opened == ["cpr.ranged", "cpr.melee"]


def test_a_due_death_save_ends_with_the_fight(fight):
    gm = fight("cpr", "Kestrel, ganger", 20, 5)
    gm.act(roster.edit, gm["Kestrel"].id, {"stats": {"body": 6, "willpower": 6}})
    gm.click("Kestrel")
    gm.send("Tracker", "harm", text="45")
    gm.press("next", "next", "next")
    assert [due.calculator for due in gm.session.campaign.state.game.due] == ["cpr.death-save"]
    gm.act(downtime.end_fight)
    gm.act(downtime.pass_days, 31)
    gm.act(dues.settle_all)
    assert "dead" not in gm["Kestrel"].marks


def test_an_encounter_is_brought_in_once_and_can_be_staged_in_secret(fight):
    gm = fight("sr4", "Kestrel, ganger x4")
    gm.act(encounters.save_current, "Docks")
    for _ in range(2):
        gm.act(encounters.start, "Docks")
    assert len(gm.session.campaign.state.game.fight.combatants) == 5
    gm.act(downtime.end_fight)
    gm.act(encounters.stage, "Docks")
    gm.send("Tracker", "add", text="security guard", hidden=True)
    gm.send("Tracker", "add", text="hidden street mage")
    assert [each["name"] for each in players_document(gm.session.campaign.state)["order"]] == ["Kestrel"]
    gm.act(encounters.start, "Docks")
    sent = json.dumps(players_document(gm.session.campaign.state))
    assert "Ganger 4" in sent and "Security guard" not in sent and "mage" not in sent


def test_a_name_with_a_capital_is_a_player_and_any_other_must_be_an_npc(fight):
    gm = fight("sr4", "Mage, Patrol, mage")
    assert [each.side for each in gm.session.campaign.state.game.fight.combatants] == ["party", "party", "foe"]
    for function, arguments in ((roster.add, ["gangr"]), (encounters.prepare, ["Docks", "Gangr"])):
        with pytest.raises(InputError, match="The nearest are Ganger"), gm.session.action("") as change:
            function(change, *arguments)


@pytest.mark.parametrize(("system", "damage"), [("sr2", "11S"), ("sr4", "9P")])
def test_a_weapon_of_their_own_is_one_click_away(fight, system, damage):
    gm = fight(system, "ganger x2", 20, 5)
    own = {"name": "Old Painless", "capacity": 6, "figures": {"damage": damage}}
    gm.act(roster.edit, gm["Ganger 1"].id, {"weapons": [asdict(gm["Ganger 1"].weapons[0]), own]})
    gm.type(weapon="AK-97")
    name, offered, in_hand = next(each for each in gm.card["offers"] if each[1] == "Old Painless")
    assert not in_hand
    gm.send("Applying", "take_offer", name=name, offered=offered)
    assert (gm.values["damage"], gm.values.get("weapon")) == (damage, None)


def test_a_soak_that_leads_to_a_question_can_still_be_skipped(fight):
    gm = fight("sr4", "security guard, Kestrel", 20, 5)
    gm.click("Kestrel")
    gm.call(attack=2, defense=1, soak=2)
    assert (gm.card["problem"], len(gm.card["steps"])) == ("Kestrel's Armor is needed.", 3)
    gm.press("skip")
    assert "marks their own damage" in gm.results[0]


def test_rolling_all_that_is_due_does_not_answer_for_a_player(fight):
    gm = fight("cpr", "Kestrel")
    gm.act(roster.edit, gm["Kestrel"].id, {"stats": {"body": 6}})
    gm.send("Tracker", "set_condition", ids=[gm["Kestrel"].id], name="Seriously wounded")
    gm.act(downtime.pass_days, 31)
    gm.act(dues.settle_all)
    assert [due.calculator for due in gm.session.campaign.state.game.due] == ["cpr.healing"]
    gm.act(dues.settle, 0, "25")
    assert gm.log[-1] == "Kestrel: 25 HP healed; Seriously wounded ends."


def test_the_hp_that_a_player_has_left_are_counted_down_to_a_mortal_wound(fight):
    gm = fight("cpr", "ganger, Kestrel", 20, 5)
    gm.click("Kestrel")
    gm.type(sp="0", hp_left="15")
    told = []
    for _ in range(2):
        gm.call(attack=25)
        gm.call(damage=10)
        told.append(gm.results[0])
        gm.press("apply")
    assert told == ["Kestrel: 10 HP lost, 5 left", "Kestrel: 10 HP lost, 0 left, mortally wounded"]
    assert gm["Kestrel"].damage["hp"] == 15
    gm.press("next")
    assert gm.panel("Tabs").data["open"] == "cpr.death-save"
    gm.send("Tracker", "harm", text="-1")
    assert [mark.label for mark in gm["Kestrel"].marks.values() if mark.label] == ["Seriously wounded"]
    assert gm.session.campaign.state.game.due == []


def test_fast_draw_is_offered_after_an_encounters_start_as_its_hint_says(fight):
    gm = fight("cpr", "Kestrel, Brick")
    gm.act(switches.switch, "cpr-house.fast-draw", True)
    gm.act(encounters.prepare, "Docks", "ganger")
    gm.act(encounters.start, "Docks")
    gm.send("Tracker", "set_initiative", scores={gm["Kestrel"].id: "30"})
    assert all(row["offers"] for row in gm.panel("Tracker").data["rows"])
    for name in ("Kestrel", "Brick"):
        gm.send("Tracker", "act", who=gm[name].id, name="fast-draw")
    rows = gm.send("Tracker", "set_initiative", scores={gm["Brick"].id: "30"})["rows"]
    assert [(row["name"], row["score"]) for row in rows[:2]] == [("Kestrel", 33), ("Brick", 30)]


def test_a_grenade_in_the_air_is_not_lost_silently_when_the_fight_ends(fight):
    gm = fight("sr4", "ganger, Kestrel", 20, 5)
    gm.send("Tabs", "open_calculator", name="sr4.grenade")
    gm.click("Kestrel")
    gm.type(grenade="High explosive")
    gm.call(attack=0, defense=1)
    gm.press("roll", "apply")
    gm.act(downtime.end_fight)
    assert gm.log[-2:] == ["No longer due: High explosive grenade.", "The fight ends."]


@pytest.mark.parametrize(
    ("added", "calculator", "targets", "asked"),
    [
        ("ganger, Kestrel", "sr4.teamwork", [], "Assistants are needed."),
        ("ganger, Kestrel", "sr2.grenade", ["Kestrel"], "Ganger's Throwing Weapons skill is needed."),
        ("Kestrel, ganger", "cpr.ranged", ["Ganger"], "Kestrel's Weapon is needed."),
    ],
)
def test_the_card_and_apply_ask_in_the_same_plain_words(fight, added, calculator, targets, asked):
    gm = fight(calculator[:3], added, 20, 5)
    gm.send("Tabs", "open_calculator", name=calculator)
    gm.click(*targets)
    gm.press("apply")
    assert (gm.card["problem"], gm.told[-1][1]["text"]) == (asked, asked)


def test_the_log_says_which_pool_a_player_gave(fight):
    gm = fight("sr4", "Kestrel, ganger", 20, 5)
    gm.type(weapon="Ares Predator IV", pool="12")
    assert gm.log[-1] == "Kestrel: Pistols + Agility is 12."


def test_a_miss_is_not_applied_to_the_one_who_shot(fight):
    gm = fight("cpr", "ganger, Kestrel", 20, 5)
    gm.click("Kestrel")
    gm.call(attack=9)
    assert (gm.results[0], gm.card["apply"]) == ("Miss", "Apply")


def test_the_sum_under_a_changed_result_says_that_the_damage_was_changed(fight):
    gm = shot_at_a_ganger(fight)
    assert gm.card["verdict"]["explanation"].endswith("0 soaked; knocked down")
    gm.change_damage(1)
    assert gm.card["verdict"]["explanation"].endswith("0 soaked; you changed the damage")
