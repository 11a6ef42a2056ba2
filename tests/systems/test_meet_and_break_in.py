"""The worked cases of the meet, legwork and the break-in."""

import pytest

from gmkit.errors import RuleError
from gmkit.rules import Harm, Remember
from tests.twins import run


def calls(done):
    return [step.call for step in done.steps]


def harms(done):
    return [(effect.amount, effect.track) for effect in done.effects if isinstance(effect, Harm)]


def conditions(done):
    return [effect.label for effect in done.effects if isinstance(effect, Remember) and effect.label]


def test_sr2_a_suspicious_npc_and_a_nuisance():
    done = run("sr2.negotiate", negotiation=5, target_willpower=3, social_modifiers="suspicious, a nuisance")
    assert calls(done) == ["5 dice, TN 7"]


@pytest.mark.parametrize(
    ("name", "sum_of", "own", "theirs", "told"),
    [
        ("haggle-for-pay", {"fee": "10,000"}, 4, 2, "Success: 11,000 nuyen"),
        ("haggle-for-pay", {"fee": 10_000}, 1, 2, "Failure: 9,500 nuyen"),
        ("haggle-for-pay", {"fee": 10_000}, 2, 2, "Tie: 10,000 nuyen"),
        ("haggle-over-a-price", {"price": 2000}, 2, 1, "Success: 1,900 nuyen"),
    ],
)
def test_sr2_haggling(name, sum_of, own, theirs, told):
    sides = {"negotiation": 6, "willpower": 4, "target_negotiation": 5, "target_willpower": 3}
    assert run(f"sr2.{name}", dice={"test": own, "opposing": theirs}, **sides, **sum_of).headline == told


def test_sr2_an_insider_fact_in_the_contacts_field():
    done = run("sr2.ask-a-contact", etiquette=4, secrecy="insider", contact_modifiers="works in", contact_dice="buddy")
    assert calls(done) == ["5 dice, TN 6"]


@pytest.mark.parametrize(
    ("days", "index", "told"), [(6, 2, "2 days: 2,000"), (60, 0.75, "20 days: 750"), (0.5, 1, "4 hours: 1,000")]
)
def test_sr2_finding_gear(days, index, told):
    item = {"availability": 4, "base_days": days, "price": 1000, "street_index": index}
    done = run("sr2.find-gear", dice={"test": 3}, equipment_acquisition=5, **item)
    assert done.headline == f"Success after {told} nuyen, before haggling"


def test_sr2_a_card_reader():
    done = run("sr2.beat-a-maglock-s-circuit", dice={"test": 3}, electronics=5, lock_rating=4, circuit_modifiers="card")
    assert (calls(done), done.result["time"]) == (["5 dice, TN 6"], "20 seconds")


def test_sr2_climbing():
    done = run("sr2.climb", dice={"test": 2}, athletics=4, surface="easy", quickness=4, strength=4)
    assert done.headline == "Success: 200 cm a turn"


def test_sr2_a_fall_of_12_metres():
    done = run("sr2.fall", dice={"test": 0, "resist": 2}, athletics=3, metres=12, impact=3, body=4)
    assert (done.result["resist"], calls(done)[1], harms(done)) == ("5D", "4 dice, TN 5", [(6, "physical")])


def test_sr2_neuro_stun():
    done = run("sr2.resist-neuro-stun", dice={"test": 2}, body=6)
    assert (harms(done), conditions(done)) == ([(3, "stun")], ["Gassed for 1 hour"])
    assert not run("sr2.resist-neuro-stun", dice={"test": 6}, body=6).effects


def test_sr4_lifting():
    assert "lifts 90 kg" in run("sr4.lifting", dice={"test": 2}, strength=4, body=3).headline


def test_sr4_social_modifiers():
    assert calls(run("sr4.social", skill="Con", pool=9, opposing=6, mood="suspicious, harmful"))[0] == "5 dice"


def test_sr4_a_contact_knows_three_levels_and_tells_two():
    assert run("sr4.what-a-contact-knows", dice={"test": 3}, connection=3).headline.endswith("level 3")
    done = run("sr4.ask-a-contact", dice={"test": 2}, charisma=3, etiquette=2, loyalty=2, levels_known=3)
    assert done.headline == "Success: levels told free: 2; for pay: 1"


@pytest.mark.parametrize(("name", "hits"), [("open-a-maglock-s-case", (3, 3)), ("rewire-a-maglock", (4, 2))])
def test_sr4_a_rating_3_maglock_takes_two_turns_twice(name, hits):
    done = run(f"sr4.{name}", dice={"test": hits[0], "test.2": hits[1]}, hardware=4, logic=4, lock_rating=3)
    assert (done.result["success"], done.result["time"]) == (True, "2 Combat Turns")
    assert any(line.unconfirmed for line in done.working)


def test_sr4_a_tie_on_a_fake_sin_brings_questions():
    done = run("sr4.fake-sin", dice={"test": 1, "oppose": 1}, sin_rating=4, checker_rating=3)
    assert done.headline == "Tie: questions are asked"


def test_sr4_three_hits_climb_3_metres_or_leap_6():
    assert run("sr4.climb", dice={"test": 3}, climbing=3, strength=3, metres=3).result["rolls"] == 1
    assert "6 m running" in run("sr4.jump", dice={"test": 3}, gymnastics=3, agility=3).headline


def test_sr4_a_fall_of_12_metres_is_8p():
    done = run("sr4.fall", dice={"test": 0}, body=4, impact=5, fall_height="8 m", longer_falls="each x2")
    assert (calls(done), harms(done)) == (["7 dice"], [(8, "physical")])


@pytest.mark.parametrize(("willpower", "disabled"), [(3, ["helpless"]), (4, [])])
def test_sr4_tear_gas(willpower, disabled):
    done = run("sr4.resist-tear-gas", dice={"test": 1}, body=4, willpower=willpower)
    assert (harms(done), conditions(done)) == ([(4, "stun")], ["Nauseated for 10 minutes", *disabled])


@pytest.mark.parametrize(("audience", "swayed"), [("one person", True), ("up to six", False)])
def test_cpr_a_rockerboy(audience, swayed):
    assert (
        run("cpr.charismatic-impact", dice={"check": [6]}, role_rank=4, audience=audience).result["success"] is swayed
    )


def test_cpr_a_tech_fabricates_an_expensive_item():
    done = run("cpr.make-or-upgrade", dice={"check": [6]}, repair_base=14, specialty=2, maker_difficulty="Expensive")
    assert done.explanation == ["22 beats DV 21"]


@pytest.mark.parametrize(("rank", "pay"), [(5, "1,200"), (4, "1,000")])
def test_cpr_a_fixer_raises_the_pay_from_rank_5(rank, pay):
    dice = {"check": [4], "defense": 18}
    done = run("cpr.haggle-for-pay", dice=dice, trading=13, role_rank=rank, target_trading=10, pay=1000)
    assert done.headline == f"Success: {pay} eb each"


@pytest.mark.parametrize(("die", "believed"), [(6, True), (7, False)])
def test_cpr_a_story_with_five_pieces_of_evidence(die, believed):
    assert run("cpr.credibility", dice={"check": die}, rank=4, evidence=5).result["success"] is believed


@pytest.mark.parametrize(("die", "obeys"), [(3, True), (4, False)])
def test_cpr_loyalty_4(die, obeys):
    assert run("cpr.loyalty", dice={"check": die}, loyalty=4).result["success"] is obeys


def test_cpr_a_solo_has_only_their_rank_in_points():
    assert run("cpr.combat-awareness", rank=4, spot_weakness=2, damage_deflection=1).result["points"] == 4
    with pytest.raises(RuleError, match="takes 5 points"):
        run("cpr.combat-awareness", rank=4, spot_weakness=2, precision_attack=1)


def test_cpr_a_fall_of_25_metres():
    done = run("cpr.land-from-a-fall", dice={"check": 15, "damage": 15}, athletics=10, metres=25, sp=11)
    assert (calls(done)[1], harms(done)[0], conditions(done)) == ("4d6", (4, "hp"), ["Broken Leg"])
