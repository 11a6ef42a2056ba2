"""The house rules of all the sets, together."""

import pytest

from gmkit import systems
from gmkit.campaign.fight import tracker
from gmkit.campaign.time import downtime
from gmkit.errors import GmkitError
from tests.fuzz import tried_calculators
from tests.systems.sr2.gm import GM

EVERY_SET = ["renouf", "naughton", "lemos", "fof"]
RULES = {
    "renouf": "target-movement dodge split-delay overdamage autofire grenade-blast shotguns called-shot-cover "
    "called-shot-effects through-cover concealment stealth ambush observation-skill melee-aim full-parry "
    "unarmed-light martial-tiers reach melee-quick-draw melee-ties improvised-weapons weapon-breakage "
    "grappling bodyguard",
    "naughton": "techniques style-default speed speed-ties killing-hands guns-in-melee armed-techniques net-staging",
    "lemos": "hit-locations level-per-four area-fire",
}


def test_all_36_rules_are_listed(command):
    wanted = {f"{name}.{rule}" for name, rules in RULES.items() for rule in rules.split()}
    listed = {rule["id"] for rule in command.json("rules", "--system", "sr2")}
    assert (len(wanted), {rule for rule in listed if not rule.startswith("fof.")}) == (36, wanted)


@pytest.mark.parametrize("rule", systems.game("sr2").house_rules, ids=lambda rule: rule.id)
def test_a_rule_names_only_what_exists(rule):
    everything = systems.ruleset("sr2", EVERY_SET)
    assert {*rule.excludes, *rule.meets} <= {other.id for other in everything.offered}
    assert {*rule.inputs, *rule.steps} <= set(everything.calculators)


def test_a_fight_with_every_set_on():
    gm = GM("Ann, Bob, response trooper, troll bouncer, contract mage, ganger x2", EVERY_SET)
    trooper, troll, mage = "Response trooper", "Troll bouncer", "Contract mage"
    gm["Ann"].stats |= {"body": 5, "willpower": 4, "strength": 4}
    gm.apply("sr2.surprise", "", ["Ann", "Ganger 1"], {"surprise": 3, "surprise.2": 1})
    gm.start({"Ann": 21, "Bob": 6, trooper: 14, troll: 8, mage: 7, "Ganger 1": 9, "Ganger 2": 3})

    shot = {"attack": 3, "resist": 0, "knockdown": 0}
    run = gm.apply("sr2.ranged", "Ann", ["Ganger 1"], shot, weapon="Ares Predator", range=4)
    assert (run.result["resist"], gm["Ganger 1"].damage) == ("9S", {"physical": 6})
    assert gm["Ganger 1"].mark("prone")
    gm.act("Ann", "delay")

    assert gm.next() == (trooper, 14)
    # A smartlink makes it TN 2. The gun and his Strength take up 3 recoil, so a 4 lands all six rounds.
    burst = {"attack": [1, 3, 4, 4, 5, 7], "dodge": 1, "resist": 4, "knockdown": 3}
    run = gm.apply("sr2.ranged", trooper, ["Bob"], burst, mode="fa", rounds=6, range=10, dodge=3)
    assert (run.result["tn"], run.result["rounds_hit"], run.result["resist"]) == (2, 6, "14L/D")
    assert (gm["Bob"].damage, gm[trooper].weapons[0].fired, gm.left(trooper, "actions")) == ({"physical": 6}, 6, 0)

    gm.act("Ann", "act")
    run = gm.apply(
        "sr2.ranged", "Ann", [trooper], {"attack": 8, "dodge": 0, "resist": 0}, weapon="Ares Predator", range=4
    )
    assert (run.result["resist"], gm.referee.status(gm[trooper]).state) == ("9M/D", "out")

    assert [gm.next(), gm.next()] == [(trooper, 14), (troll, 8)]
    run = gm.apply("sr2.melee", troll, ["Ann"], {"attack": 4, "defense": 0, "resist": 2, "knockdown": 3})
    assert (run.result["winner"], gm["Ann"].damage) == ("attacker", {"stun": 6})

    assert gm.next() == (mage, 7)
    gm.apply("sr2.spell", mage, ["Ann"], {"cast": 1, "resist": 1, "drain": 4}, spell="Sleep")
    assert (gm["Ann"].damage, gm[mage].damage) == ({"stun": 9}, {"stun": 1})

    assert gm.rest_of_turn()[1:] == [("Bob", 6), ("Ann", 4), ("Ganger 2", 3)]
    tracker.advance(gm.change)
    assert gm.fight.round == 2
    downtime.pass_days(gm.change, 1)
    assert [(each.name, each.damage) for each in gm.fight.combatants] == [("Ann", {}), ("Bob", {"physical": 6})]


@pytest.mark.parametrize("rules", [[], EVERY_SET], ids=["book", "every set"])
def test_every_npc_can_use_and_meet_every_calculator(rules):
    """Each run is applied, or refused with a message; the usual attack is never refused for want of a figure."""
    names = [npc.name for npc in systems.ruleset("sr2").referee.npcs()]
    for actor, target in zip(names, [*names[1:], names[0]], strict=True):
        for calculator in tried_calculators(systems.ruleset("sr2", rules)):
            gm = GM(f"{actor}, {target}", rules)
            gm.start({actor: 9, target: 8})
            try:
                run = gm.apply(calculator, actor, [target])
            except GmkitError:
                mindless = calculator == "sr2.spell" and gm[target].kind == "drone"
                assert mindless or not gm[actor].skills or calculator != gm.referee.usual_calculator(gm[actor]), actor
                continue
            gm.change.rules.calculator(calculator).check_steps(gm.change.rules, [step.name for step in run.steps])
