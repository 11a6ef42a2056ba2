import pytest

from gmkit import systems
from tests.systems.sr2.gm import keep_karma
from tests.systems.sr2.melee.bouts import PLAIN
from tests.twins import assert_rolls_agree_with_odds

BLADES = {"weapon": "club", "target_weapon": "staff", "strength": 12}


@pytest.mark.parametrize(
    ("rules", "name", "inputs"),
    [
        ("", "sr2.melee", {"response": "full", "target_pool": 6, "reroll": 1}),
        ("renouf", "sr2.melee", BLADES | {"on_tie": "both", "draw": "pocket", "reaction": 6, "special": "prone"}),
        ("renouf", "sr2.melee", BLADES | {"response": "parry", "target_pool": 3}),
        ("renouf", "sr2.grapple", {"dodge": 3}),
        ("renouf", "sr2.grapple", {"move": "tighten", "target_hold": 1, "grip": 7}),
        ("naughton", "sr2.melee", {"style": "coppo", "technique": "distract", "target_technique": "disable"}),
        ("naughton,fof", "sr2.melee", {"prone": True, "kippup": True, "style": "karate", "target_gun": "Uzi III"}),
    ],
)
def test_rolls_agree_with_odds(rules, name, inputs):
    assert_rolls_agree_with_odds(systems.ruleset("sr2", rules), name, PLAIN | inputs, rolls=200, decide=keep_karma)


@pytest.mark.parametrize("move", ["shield", "take-bullet"])
def test_a_bodyguards_rolls_agree_with_odds(move):
    rules = systems.ruleset("sr2", "renouf")
    example = rules.calculator("sr2.bodyguard").example(rules)
    assert_rolls_agree_with_odds(rules, "sr2.bodyguard", example | {"move": move}, rolls=200)
