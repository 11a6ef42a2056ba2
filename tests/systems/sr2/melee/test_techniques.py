import pytest

import gmkit
from gmkit import systems
from gmkit.dice import Typed
from gmkit.errors import InputError, RuleError, TableError
from gmkit.rules import Harm
from tests.systems.sr2.melee.bouts import PLAIN, calls, fight, tns, told

ON = "naughton.techniques"
SPARRING = {
    "dice": 6,
    "ratings": "Hard Kung Fu (7), Strike (8)",
    "technique": "strike",
    "defense": 5,
    "target_ratings": "Hapkido 6, Tae Kwon Do 7",
    "target_technique": "kick",
    "target_strength": 10,
}


def test_the_tables_are_whole():
    rules = systems.ruleset("sr2", ON)
    techniques = {row[0] for row in rules.table("techniques").rows}
    assert (len(techniques), len(rules.table("styles").rows)) == (21, 14)
    assert {name for row in rules.table("styles").rows for name in row[1].split(", ")} <= techniques


@pytest.mark.parametrize(("rules", "faced"), [(ON, "11S"), ("naughton", "11M"), ("naughton,naughton.speed", "11M")])
def test_sasser_spars_with_fenris(rules, faced):
    run = fight(rules, 1, 3, 2, **SPARRING)
    assert (calls(run)["attack"], calls(run)["defense"]) == ("8 dice, TN 5", "7 dice, TN 4")
    assert told(run, "winner", "resist", "boxes", "track") == ("defender", faced, 3, "stun")


def test_the_dice_are_the_specialisation_or_the_style_or_the_skill():
    dice = [calls(fight(ON, **SPARRING | {"technique": name}))["attack"][0] for name in ("strike", "kick", "lock")]
    assert dice == ["8", "7", "6"]
    assert calls(fight(ON, **SPARRING, target_style="hapkido"))["defense"][0] == "6"


def test_oak_is_faster_than_fenris():
    bout = {"style": "coppo", "technique": "strike", "natural_reach": 1}
    bout |= {"target_style": "tae kwon do", "target_technique": "spinning jump kick"}
    assert (tns(fight(f"{ON},naughton.speed", **bout)), tns(fight(ON, **bout))) == ((2, 8), (4, 8))


@pytest.mark.parametrize(
    ("style", "technique", "more", "tn", "code"),
    [
        (None, "jump kick", {}, 5, "7M"),
        (None, "knee strike", {}, 5, "7M"),
        (None, "takedown", {}, 8, "9L"),
        (None, "lock", {}, 6, "8L"),
        (None, "lock", {"target_held": "lock"}, 5, "11M"),
        ("wrestling", "squeeze", {"target_held": "grapple"}, 3, "5L"),
        ("wrestling", "grapple", {}, 3, None),
        ("wrestling", "reverse hold", {"held": "lock"}, 8, "8L"),
        ("hard kung fu", "kick", {}, 4, "7M"),
        ("hard kung fu", "sweep", {}, 4, "5L"),
        ("karate", "strike", {}, 4, "6M"),
        ("karate", "kick", {}, 4, "6M"),
        ("thai boxing", "jumping knee strike", {}, 4, "8M"),
        ("jujitsu", "takedown", {}, 7, "9L"),
        ("hapkido", "total disable", {}, 8, "8D"),
        ("hapkido", "total disable", {"target_held": "lock"}, 5, "8D"),
        ("coppo", "strike", {"physical": True}, 6, "8M"),
    ],
)
def test_target_number_and_damage(style, technique, more, tn, code):
    run = fight(ON, style=style, technique=technique, **more)
    assert (tns(run)[0], run.result.get("resist")) == (tn, code)


def test_block_and_evade():
    assert tns(fight(ON, weapon="sword", target_technique="block")) == (3, 6)
    assert tns(fight(ON, weapon="staff", target_technique="evade")) == (2, 4)
    assert fight(ON, 0, 1, target_technique="block", target_style="hard kung fu").result["resist"] == "3L"
    assert told(fight(ON, 1, 5, target_technique="evade"), "winner", "boxes") == ("defender", 0)


@pytest.mark.parametrize(
    ("inputs", "resist"),
    [
        ({"target_style": "boxing", "target_technique": "block"}, "8 dice, TN 5"),
        ({"target_style": "boxing", "target_technique": "kick"}, "6 dice, TN 5"),
        ({"target_style": "boxing", "weapon": "knife"}, "6 dice, TN 5"),
        ({"target_ratings": "tai chi 5"}, "8 dice, TN 5"),
        ({"target_ratings": "judo 5", "technique": "throw"}, "6 dice, TN 3"),
        ({"target_ratings": "judo 5", "technique": "strike"}, "6 dice, TN 5"),
    ],
)
def test_styles_that_soak(inputs, resist):
    assert calls(fight(ON, **inputs))["resist"] == resist


def test_aikido_faces_as_many_as_its_rating():
    found = [tns(fight(ON, friends=friends, target_ratings="aikido 3", target_technique="throw")) for friends in (2, 3)]
    assert found == [(2, 5), (2, 8)]


def test_inferior_position_replaces_the_prone_modifier():
    assert [tns(fight(ON, target_prone=True)), tns(fight(ON, target_prone=True, target_held="lock"))] == [(3, 5)] * 2


@pytest.mark.parametrize(
    ("attack", "defense", "effect"),
    [(2, 2, ""), (1, 0, "weapon dropped"), (3, 0, "weapon dropped"), (4, 0, "weapon taken")],
)
def test_disarm(attack, defense, effect):
    assert fight(ON, attack, defense, technique="disarm", target_weapon="knife").result["effect"] == effect


def test_a_throw_shares_its_successes():
    assert told(fight(ON, 4, technique="throw", strength=6), "effect", "resist") == ("thrown 2 m", "6S")
    assert told(fight(ON, 4, technique="throw", strength=6, further=1), "effect", "resist") == ("thrown 3 m", "6M")
    assert tns(fight(ON, technique="throw", size_counts=True, body=9))[0] == 8
    with pytest.raises(RuleError, match="3 m at most"):
        fight(ON, 4, technique="throw", strength=6, further=2)


def test_holds_and_falls_carry_to_the_next_exchange():
    first = fight(ON, technique="takedown")
    assert first.result["effect"] == "knocked down, right arm locked"
    second = fight(ON, 0, 1, target_technique="escape hold", **first.carry)
    assert (tns(second), second.result["effect"], second.carry["target_held"]) == ((3, 7), "out of the hold", None)


def test_limb_damage_is_apart_and_hinders_that_limb():
    first = fight(ON, technique="disable")
    assert told(first, "boxes", "dealt", "effect") == (6, 0, "right arm numb at +3")
    assert not [effect for effect in first.effects if isinstance(effect, Harm)]
    assert tns(fight(ON, target_technique="strike", **first.carry)) == (4, 7)
    assert tns(fight(ON, target_technique="knee strike", **first.carry)) == (4, 5)
    with pytest.raises(RuleError, match="paralysed"):
        fight(ON, technique="strike", numb="right arm 10, left arm 10")


def test_total_disable_never_spills():
    run = fight(f"{ON},renouf.overdamage", 6, style="hapkido", technique="total disable")
    assert Harm("target", 10, "stun only") in run.effects


def test_distract():
    run = fight(ON, thrown={"distract": 5, "see-through": 1}, style="coppo", technique="distract")
    assert (calls(run)["see-through"], tns(run)) == ("8 dice, TN 5", (4, 6))
    run = fight(ON, thrown={"distract": 0}, style="coppo", technique="distract", defense=1, target_willpower=6)
    assert calls(run)["see-through"] == "6 dice, TN 6"


def test_kippup():
    def risen(thrown):
        return fight(ON, thrown={"kippup.2": thrown}, target_prone=True, target_kippup=True, target_style="karate")

    assert (tns(risen(1)), risen(1).carry["target_prone"]) == ((4, 4), False)
    assert ("defense" in calls(risen(0)), calls(risen(0))["attack"]) == (False, "8 dice, TN 4")
    assert calls(risen(Typed((1,) * 8)))["attack"] == "8 dice, TN 3"
    assert fight(ON, thrown={"kippup": 0}, prone=True, technique="kippup", style="karate").result["winner"] == "none"


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"technique": "total disable", "style": "karate"}, "exclusive technique: it needs Hapkido"),
        ({"technique": "throw", "style": "judo"}, "defense-only"),
        ({"technique": "block"}, "only for counterattacks"),
        ({"technique": "jump kick", "held": "grapple"}, "jump"),
        ({"technique": "strike", "target_held": "grapple"}, "let go"),
        ({"technique": "squeeze"}, "in a grapple"),
        ({"technique": "escape hold"}, "holds"),
        ({"technique": "reverse hold", "style": "wrestling", "held": "grapple"}, "in a lock"),
        ({"technique": "strike", "physical": True}, "Coppo"),
        ({"kippup": True, "prone": True}, "concentration"),
    ],
)
def test_refusals_name_the_rule_and_can_be_overruled(inputs, reason):
    with pytest.raises(RuleError, match=reason):
        fight(ON, **inputs)
    assert fight(ON, overrule=True, **inputs).result


def test_bad_ratings_are_named():
    with pytest.raises(InputError, match="no 'Capoeira'"):
        fight(ON, ratings="Capoeira 5")


@pytest.mark.parametrize("whose", ["attacker", "target"])
def test_the_ranking_is_the_odds_of_each_row_picked(whose):
    inputs = PLAIN | SPARRING | {"pool": 7}
    (grid,) = fight("naughton", rank=whose, **inputs).figures
    margins = []
    for row, picked in zip(grid.rows, grid.picks, strict=True):
        outcomes = gmkit.odds("sr2.melee", rules="naughton", **inputs | picked)["outcomes"]
        means = [sum(each["p"] * each["result"][key] for each in outcomes) for key in ("dealt", "taken")]
        dealt, taken = means if whose == "attacker" else means[::-1]
        assert row[5:7] == (f"{dealt:.1f}", f"{taken:.1f}")
        margins.append(dealt - taken)
    assert (margins, len(margins)) == (sorted(margins, reverse=True), 11 if whose == "attacker" else 15)


def test_a_gms_own_technique_and_style(tmp_path):
    pack = tmp_path / "own.toml"
    text = """
        [[override]]
        table = "techniques"
        add = ["Cartwheel", "6", "(Skill-1)S Stun", "0", "0", "leg", "Exclusive, knocks down, (showy, too)"]
        [[override]]
        table = "styles"
        add = ["Capoeira", "Cartwheel, Kick", "+2 Power: Cartwheel"]
    """
    inputs = PLAIN | {"rules": ON, "packs": [pack], "hits": {"attack": 1, "defense": 0}}
    pack.write_text(text)
    result = gmkit.calc("sr2.melee", ratings="capoeira 9", technique="cartwheel", **inputs)["result"]
    assert (result["resist"], result["effect"]) == ("10S", "knocked down")
    pack.write_text(text.replace("knocks down", "trips"))
    with pytest.raises(TableError, match=r"row 'Cartwheel'.*'trips' is not understood"):
        gmkit.calc("sr2.melee", technique="cartwheel", **inputs)


def test_boxing_soaks_but_body_meets_the_knockdown():
    run = fight(ON, target_ratings="Boxing 8", target_technique="block")
    assert (calls(run)["resist"], calls(run)["knockdown"]) == ("8 dice, TN 5", "6 dice, TN 5")


def test_dermal_armour_adds_no_size_to_a_throw():
    assert tns(fight(ON, technique="throw", size_counts=True, body=10, target_dermal=1))[0] == 8
    with pytest.raises(InputError, match="Attacker's Body"):
        fight(ON, technique="throw", size_counts=True, attacker_body=None)


def test_a_threat_rating_joins_kippup_and_distract():
    run = fight(ON, ratings="Coppo 6", technique="distract", kippup=True, prone=True, threat=2, target_threat=1)
    assert [calls(run)[step].split()[0] for step in ("kippup", "distract", "see-through")] == ["8", "8", "9"]
