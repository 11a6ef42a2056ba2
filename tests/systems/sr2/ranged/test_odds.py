import pytest

from gmkit import systems
from tests.systems.sr2.gm import keep_karma
from tests.systems.sr2.ranged.cases import BARE
from tests.twins import assert_rolls_agree_with_odds

GUARD = {"name": "Guard", "body": 4, "armor": 3, "dodge": 2}
COVERED = {"cover": 4, "cover_barrier": 2}


@pytest.mark.parametrize(
    ("name", "rules", "inputs"),
    [
        ("sr2.ranged", "", BARE | {"dodge": 3, "armor": 5, "mode": "bf", "quick_draw": "loose", "reaction": 5}),
        ("sr2.ranged", "renouf", BARE | {"dodge": 3, "armor": 8, "mode": "fa"}),
        ("sr2.ranged", "renouf", BARE | {"dice": 3, "dodge": 2, "mode": "fa", "reroll": 1, "buy": 1}),
        ("sr2.ranged", "renouf", BARE | COVERED | {"mode": "fa", "dodge": 1}),
        ("sr2.ranged", "renouf,fof.fumbles", BARE | COVERED | {"dice": 2, "pool": 2, "reroll": 1}),
        ("sr2.ranged", "renouf,lemos", BARE | {"tn": 1, "location": "head"}),
        ("sr2.shotgun", "", {"weapon": "t-250", "dice": 4, "choke": 2, "targets": [GUARD | {"range": 9}, GUARD]}),
        ("sr2.autofire", "renouf", {"weapon": "fn har", "dice": 5, "targets": [GUARD, GUARD | {"walk": 1}]}),
        ("sr2.grenade", "", {"dice": 3, "tn": 5, "targets": [GUARD | {"metres": 4}]}),
        ("sr2.grenade", "renouf", {"dice": 3, "tn": 4, "range": 9, "bounces": 2, "targets": [GUARD]}),
        ("sr2.area-fire", "lemos", {"damage": "8M", "dice": 6, "width": 4, "targets": [GUARD]}),
        ("sr2.suppression", "fof.suppression", {"damage": "8M", "targets": [GUARD]}),
    ],
)
def test_rolls_agree_with_odds(name, rules, inputs):
    assert_rolls_agree_with_odds(systems.ruleset("sr2", rules), name, inputs, rolls=500, decide=keep_karma)
