from xml.etree import ElementTree

import pytest

from gmkit import systems
from gmkit.dice import TableDice
from gmkit.errors import GmkitError, TableError
from gmkit.reference import parse_pack
from gmkit.reference.search import Index
from gmkit.rules import RowOf
from tests.fuzz import tried_calculators
from tests.twins import assert_rolls_agree_with_odds

RULES = systems.ruleset("sr4")
SCREEN = """combat-sequence combat-turn-sequence spellcasting-sequence perception-thresholds perception-modifiers
visibility-modifiers movement-rates skills-and-attributes difficulty buying-hits extended-tests random-alert-response
concealability matrix-search availability-interval weapon-ranges ranged-modifiers melee-modifiers defense-modifiers
scatter-diagram scatter melee-weapons projectile-weapons grenade-damage signal-rating charisma-opposed-tests
barrier-ratings damaging-barriers build-repair knowledge-skill object-resistance"""


def test_the_whole_screen_is_there():
    assert [RULES.table(name).screen for name in SCREEN.split()] == [1] * 31
    assert [len(list(RULES.table(name).named_rows())) for name in ("weapon-ranges", "melee-weapons")] == [24, 33]
    assert {entry.subject for entry in RULES.entries.values()} == set(RULES.game.subjects)


def test_the_scatter_diagram_numbers_six_directions():
    picture = ElementTree.fromstring(RULES.table("scatter-diagram").picture.partition(",")[2])
    assert [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")][:6] == list("123456")


@pytest.mark.parametrize(
    ("words", "entry", "row"),
    [
        ("percepton", "perception-thresholds", None),
        ("sniper range", "weapon-ranges", "Sniper rifle"),
        ("buy hits", "buying-hits", None),
        ("defence modifiers", "defense-modifiers", None),
        ("recoil", "ranged-modifiers", "Recoil, short burst"),
        ("katana", "melee-weapons", "Katana"),
        ("smartlink", "ranged-modifiers", "Smartlink"),
        ("thermal smoke vision", "visibility-modifiers", "Thermal smoke"),
        ("frag", "grenade-damage", "Fragmentation"),
        ("troll running", "movement-rates", "Troll"),
        ("glitch", "hits-and-glitches", None),
        ("rule of six", "edge", None),
        ("full auto", "fire-modes", None),
        ("chunky salsa", "grenade-procedure", None),
        ("bleeding out", "condition-monitors", None),
        ("brick wall", "barrier-ratings", "Structural (brick)"),
        ("predator", "firearms", "Ares Predator IV"),
        ("armour", "armor", None),
        ("grenade scatter", "scatter", None),
        ("darkness", "visibility-modifiers", "Full darkness"),
        ("soak", "combat-sequence", None),
        ("cover", "ranged-modifiers", "Partial cover"),
        ("shotgun range", "weapon-ranges", "Shotgun (slug)"),
        ("extended test", "extended-tests", None),
        ("matrix search", "matrix-search", None),
        ("barrier", "barrier-ratings", None),
        ("grenades", "grenade-damage", None),
        ("spellcasting", "spellcasting-sequence", None),
        ("intimidation", "charisma-opposed-tests", "Intimidation"),
        ("repair", "build-repair", None),
        ("pistol conceal", "concealability", None),
        ("ranged mods", "ranged-modifiers", None),
        ("stunbolt drain", "spells", "Stunbolt"),
    ],
)
def test_lookup_knows_table_slang(words, entry, row):
    best = Index(RULES.entries.values()).search(words)[0]
    assert best.entry.id == entry
    assert row is None or row in [best.entry.rows[place][0] for place in best.rows]


@pytest.mark.parametrize("name", tried_calculators(RULES))
def test_rolls_agree_with_the_odds(name):
    assert_rolls_agree_with_odds(RULES, name, RULES.calculator(name).example(RULES), rolls=120)


@pytest.mark.parametrize("switch", ["none", "sr4a"])
def test_every_row_that_a_form_offers_can_be_read(switch):
    rules = systems.ruleset("sr4", switch)
    for calculator in rules.calculators.values():
        fields = calculator.fields(rules)
        extra = {name: 4 for name in ("strength", "attacker_body") if name in fields}
        for name, field in fields.items():
            for choice in field.choices(rules) if isinstance(field, RowOf) else ():
                inputs = calculator.example(rules) | extra | {name: choice}
                try:
                    assert calculator.run_whole(rules, inputs, TableDice(1), overrule=True).headline
                except GmkitError as error:
                    assert not isinstance(error, TableError), error


def with_pack(text):
    return systems.ruleset("sr4", packs=[parse_pack(text, "mine.toml")])


def test_a_gms_own_weapon_and_modifier_just_work():
    rules = with_pack("""
        [[override]]
        table = "firearms"
        add = ["Boomstick", "Heavy pistol", "9P", "-2", "SA/BF", "1", "12 (c)", "8R", "900", "-"]
        [[override]]
        table = "ranged-modifiers"
        add = ["Drunk", "-3"]
        [[override]]
        table = "ranged-modifiers"
        row = "Recoil, short burst"
        set = { Dice = "-4 / -5" }
    """)
    inputs = {"weapon": "boom", "range": 10, "mode": "bf", "modifiers": "drunk", "pool": 12, "defense": 0, "body": 3}
    assert rules.calculator("sr4.ranged").run_whole(rules, inputs, TableDice(1)).steps[0].call == "5 dice"


def test_a_bad_cell_names_its_table_and_row():
    rules = with_pack('[[override]]\ntable = "firearms"\nrow = "AK-97"\nset = { DV = "lots" }')
    with pytest.raises(TableError, match="'Firearms', row 'AK-97', column 'DV'"):
        rules.calculator("sr4.ranged").run_whole(rules, {"weapon": "AK-97", "pool": 5}, TableDice(1))
