"""A save of our own making, with the keys and quirks of Chummer's."""

import copy

import pytest

from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster
from gmkit.campaign.party import characters, party_sheet
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.state import State
from gmkit.errors import FileError
from tests.chummer_data import tags


def improvement(kind, value, **more):
    return tags("improvement", improvementttype=kind, val=value, **more)


TOTALS = {
    "BOD": 5,
    "AGI": 7,
    "REA": 6,
    "STR": 5,
    "CHA": 2,
    "INT": 4,
    "LOG": 3,
    "WIL": 3,
    "INI": 2,
    "EDG": 2,
    "MAG": 1,
    "RES": 1,
}
SAVE = '<?xml version="1.0" encoding="utf-16"?>\r\n' + tags(
    "character",
    tags("attributes", *(tags("attribute", name=name, value=1, totalvalue=total) for name, total in TOTALS.items())),
    tags(
        "skills",
        tags("skill", name="Pistols", rating=4, attribute="AGI", totalvalue=11),
        tags("skill", name="Dodge", rating=0, attribute="REA", totalvalue=5),
        tags("skill", name="Perception", rating=2, attribute="INT", totalvalue=9),
    ),
    tags(
        "armors",
        tags(
            "armor", tags("armormods", tags("armormod", b=1, i=1, equipped=True)), name="Vest", b=6, i=4, equipped=True
        ),
        tags("armor", name="Suit", b=10, i=8, equipped=False),
        tags("armor", name="Helmet", b="+1", i="+2", equipped=True),
    ),
    tags(
        "weapons",
        tags(
            "weapon",
            name="Odd Gun",
            category="Heavy Pistols",
            type="Ranged",
            damage="5P",
            ap="-",
            mode="SA",
            rc="1(2)",
            ammo="12(c)",
        ),
        tags("weapon", name="Odd Blade", category="Blades", type="Melee", damage="(STR/2+3)P", ap=-1, mode=0, reach=1),
        tags("weapon", name="Dart gun", category="Exotic", type="Ranged", damage="As Drug", ap="-half", mode="SS"),
    ),
    tags(
        "improvements",
        improvement("InitiativePass", 2, unique="initiativepass"),
        improvement("InitiativePass", 1, unique="initiativepass"),
        improvement("MatrixInitiativePass", 2),
        improvement("Initiative", 1),
        improvement("Initiative", 5, enabled=False),
        improvement("PhysicalCM", 1),
        improvement("BallisticArmor", 2, unique="arm"),
        improvement("BallisticArmor", 2, unique="arm"),
    ),
    name="Inés &amp; Co",
    alias="Wire",
    metatype="Ork",
    magenabled=False,
    totaless="2,5",
    stuncmfilled=2,
)


def read(data):
    return characters.read_characters(data, "runner.chum")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8", "utf-8-sig"])
def test_every_figure_follows_chummers_rules(encoding):
    (found,) = read(SAVE.encode(encoding)).document()
    assert (found["name"], found["alias"], found["system"]) == ("Inés & Co", "Wire", "sr4")
    assert list(found["attributes"].values()) == [5, 7, 6, 5, 2, 4, 3, 3, 2, 2.5]
    assert (found["initiative"], found["passes"], found["monitors"]) == (11, 3, {"physical": 12, "stun": 10})
    assert (found["armor"], found["damage"]) == ({"ballistic": 10, "impact": 7}, {"stun": 2})
    assert found["skills"] == {"Pistols": 4, "Perception": 2}
    assert [weapon.get("damage") for weapon in found["weapons"]] == ["5P", "6P", None]
    assert any("'As Drug'" in line for line in found["unread"])
    assert found["bonus_dice"] == {"Perception": 3}


def test_a_weapon_that_no_table_has_fills_the_calculator():
    change = Change("", State("Test", "sr4"))
    characters.bring_in(change, read(SAVE.encode("utf-16")))
    (target,) = roster.add(change, "ganger")
    filled = Calculation(
        change.state, RollDraft("sr4.ranged", actor=change.game.fight.combatants[0].id, targets=[target.id])
    )
    assert (filled.values["damage"], filled.values["range_class"], filled.values["loaded"]) == (
        "5P",
        "Heavy pistol",
        12,
    )
    assert filled.run().steps[0].source == "waiting"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVE[:900], "damaged or cut off"),
        ('<!DOCTYPE character [<!ENTITY a "b">]><character><name>&a;</name></character>', "entities"),
        ("<settings/>", "<settings>"),
        (SAVE.replace("<alias>", "<gameedition>SR5</gameedition><alias>"), "SR5"),
        (SAVE.replace("<totalvalue>7<", "<totalvalue>many<"), "'many'.*AGI"),
        ("<character><name>A</name></character>", "BOD"),
    ],
)
def test_a_damaged_save_names_its_fault(text, cause):
    with pytest.raises(FileError, match=f"runner.chum.*{cause}"):
        read(text.encode("utf-16"))


def with_more(**added):
    """The character of the save with further elements in these lists."""
    save = SAVE
    for name, inner in added.items():
        save = save.replace(f"</{name}>", f"{inner}</{name}>")
    return read(save.encode("utf-16")).document()[0]


@pytest.mark.parametrize(
    ("stored", "damage", "listed"),
    [
        ("((STR/2)+1)P", "4P", False),
        ("(BOD/2)S", "3S", False),
        ("(min(STR,4)+2)P", "6P", False),
        ("8S (e)", "8S(e)", False),
        ("12P(f) (-1/m)", "12P(f)", True),
        ("6P or S", "6P", True),
        ("Grenade", None, False),
        ("(STR/0)P", None, True),
        ("(9**9)P", None, True),
        ("Special", None, True),
    ],
)
def test_damage_is_worked_out_or_listed(stored, damage, listed):
    found = with_more(weapons=tags("weapon", name="Thing", category="Clubs", type="Melee", damage=stored, ap="-"))
    assert found["weapons"][-1].get("damage") == damage
    assert any(line.startswith("Thing") for line in found["unread"]) == listed


def test_an_adepts_powers_reach_their_bare_hands():
    hands = tags("weapon", name="Unarmed Attack", category="Unarmed", type="Melee", damage="(STR/2)S", ap="-")
    powers = [("UnarmedDV", 3), ("UnarmedDVPhysical", 0), ("UnarmedAP", -2), ("Reach", 1)]
    style = improvement("WeaponCategoryDV", 1, improvedname="Blades")
    found = with_more(weapons=hands, improvements="".join(improvement(*power) for power in powers) + style)
    assert [(each["damage"], each["ap"]) for each in found["weapons"][1::2]] == [("7P", "-1"), ("6P", "-2")]
    assert found["figures"]["reach"] == 1


def test_a_launcher_under_a_barrel_comes_along_and_a_special_load_is_listed():
    launcher = tags("weapon", name="Tube", category="Grenade Launchers", damage="Grenade", ap="Grenade", ammo="6(c)")
    mods = tags("weaponmods", tags("weaponmod", name="Hot barrel", dvbonus=1, apbonus=-1, installed=True))
    gun = {"name": "Rifle", "category": "Assault Rifles", "damage": "6P", "ap": -1, "mode": "SA/BF*", "ammoloaded": "a"}
    load = tags("gears", tags("gear", tags("weaponbonus", ap=-4), guid="a", name="Ammo: APDS"))
    found = with_more(weapons=tags("weapon", mods, tags("underbarrel", launcher), **gun), character=load)
    rifle, tube = found["weapons"][-2:]
    assert (rifle["damage"], rifle["ap"], rifle["modes"], tube["range_class"]) == (
        "7P",
        "-2",
        "SA/BF",
        "Grenade launcher",
    )
    assert [line.partition(", is")[0] for line in found["unread"] if line.startswith(("Rifle", "Tube"))] == [
        "Rifle: its load, Ammo: APDS"
    ]


@pytest.mark.parametrize(
    ("piece", "ballistic"),
    [
        (tags("armor", tags("armormods", tags("armormod", b="Rating", rating=2)), b=8), 13),
        (tags("armor", b=12, bdamage=3), 12),
        (tags("armor", b="+3", category="Clothing") * 2, 10),
        (tags("armor", b="+4", category="Clothing") * 2, 11),
    ],
)
def test_armour_counts_ratings_damage_and_layers_of_clothing(piece, ballistic):
    assert with_more(armors=piece)["armor"]["ballistic"] == ballistic


def test_one_odd_value_is_listed_and_the_rest_is_read():
    found = with_more(
        armors=tags("armor", name="Cloak", b="Varies", i=0),
        improvements=improvement("StunCM", "1,0"),
        skills=tags("skill", name="Pistols", rating=1, knowledge=True) + tags("skill", name="Con", rating="N"),
        character="<notes>pasted&#x1A;</notes>",
    )
    assert (found["armor"]["ballistic"], found["monitors"]["stun"], found["skills"]["Pistols"]) == (10, 11, 4)
    assert [line.partition(" is")[0] for line in found["unread"] if "number" in line] == ["Cloak: 'Varies'", "Con: 'N'"]


def test_wounds_in_a_stored_pool_are_not_taken_for_a_skill_bonus():
    wounded = SAVE.replace(">11<", ">10<").replace(
        "</improvements>", improvement("ConditionMonitor", -1) + "</improvements>"
    )
    assert not [line for line in read(wounded.encode()).left_out() if "Pistols has" in line]


def test_a_save_without_totals_gives_its_plain_attributes_and_says_so():
    (found,) = read(SAVE.replace("totalvalue", "other").encode()).document()
    assert found["attributes"]["agility"] == 1
    assert any("augmentations" in line for line in found["unread"])


def reading_with(*inner, **values):
    return read(SAVE.replace("</character>", tags("x", *inner, **values)[3:-4] + "</character>").encode())


def gun(rc, *parts):
    fitted = tags("weaponmods", *(tags("weaponmod", **part) for part in parts))
    return tags(
        "weapons", tags("weapon", fitted, name="Gun", category="Assault Rifles", damage="6P", rc=rc, ammo="35(c)")
    )


VENT = {"name": "Gas Vent 2", "rc": 2, "rcgroup": 3, "included": True}


@pytest.mark.parametrize(
    ("version", "weapon", "compensation"),
    [
        ("490", gun(0, VENT), "2"),
        ("", gun(2, VENT), "2"),
        ("490", gun(-1), "(1)"),
        ("490", gun(0, VENT, {"name": "Folding Stock", "rc": 1, "rcgroup": 2}), "2(3)"),
        ("490", gun(0, VENT, {"name": "Gas Vent 3", "rc": 3, "rcgroup": 3, "included": False}), "3"),
        ("490", gun(0, VENT | {"installed": False}), "0"),
    ],
)
def test_recoil_compensation_counts_each_part_once(version, weapon, compensation):
    (found,) = reading_with(weapon, appversion=version).document()
    assert found["weapons"][-1]["compensation"] == compensation


def test_an_extended_clip_adds_a_quarter_rounded_up():
    (found,) = reading_with(gun(0, {"name": "Extended Clip", "ammobonus": 25})).characters
    assert found.combatant.weapons[-1].capacity == 44


SOFT = tags("gears", tags("gear", name="Activesoft", category="Skillsofts", extra="Blades", rating=4, equipped=True))
BLADES = tags("skills", tags("skill", name="Blades", rating=0, spec="", attribute="AGI", totalvalue=10))
SPELLS = tags(
    "spells",
    tags("spell", name="Nap, Deep", descriptors="Direct, Area", type="M", range="LOS (A)", damage="S", dv="(F/2)+1"),
    tags("spell", name="Cure", type="M", range="T", damage=0, dv="(Toxin DV)-2"),
)


def test_a_skillsoft_runs_at_the_rating_of_the_skillwires():
    (found,) = reading_with(SOFT, BLADES, tags("improvements", improvement("Skillwire", 3))).document()
    assert (found["skills"]["Blades"], found["bonus_dice"].get("Blades")) == (3, None)


def test_a_spell_that_no_table_has_brings_its_figures():
    (found,) = reading_with(SPELLS).characters
    figures = {"drain": "F/2+1", "type": "mana", "kind": "direct", "track": "stun", "area": "yes"}
    assert found.combatant.spell_figures == {"Nap, Deep": figures}
    assert any("(Toxin DV)-2" in line for line in found.unread)


def test_the_party_sheet_of_a_save_changes_nothing_and_carries_its_figures():
    change = Change("", State("Test", "sr4"))
    special = tags("skills", tags("skill", name="Clubs", rating=2, spec="Batons", attribute="AGI", totalvalue=10))
    characters.bring_in(change, reading_with(SPELLS, special, gun(0, VENT), appversion=490))
    (who,) = change.game.fight.combatants
    before = copy.deepcopy(who)
    sheet = characters.read_characters(party_sheet.party_csv([who], change.rules), "party.csv")
    characters.bring_in(change, sheet)
    assert change.game.fight.combatants == [before]
    anew = sheet.characters[0].combatant
    for part in ("stats", "skills", "specializations", "bonus_dice", "weapons", "spells", "spell_figures"):
        assert getattr(anew, part) == getattr(before, part)
