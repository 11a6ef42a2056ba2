"""Invented characters, printed in the ways that adventures print theirs."""

import pytest

from gmkit.campaign.party.characters import read_characters
from gmkit.errors import FileError

LIEUTENANT = """Dock Lieutenant (Professional Rating 3)
Ork Male
B A R S C I L W Ess Init IP
6 4 (5) 4 (5) 5 3 4 3 4 2.5 8 (9) 1 (2)
Condition Monitor Boxes: 11
Armor (B/I): 8/6
Skills: Firearms skill group 4, Dodge 3, Etiquette (Street) 2 (+2), Pistols 5
(Semi-Automatics +2), Blades 3 (5)
Knowledge Skills: Harbour Gossip 4
Augmentations: Wired Reflexes 1, cybereyes [Rating 2, w/ smartlink, thermographic]
Gear: Commlink (Device Rating 3), 2 spare clips
Weapons:
HK-227X [SMG, DV 5P, AP -, SA/BF/FA, RC (1), 28(c), w/ smartgun]
Combat Knife [Blade, Reach 0, DV (STR/2+1)P, AP -1]

He has run the night shift for years, and he is not about to lose it to a few strangers.
"""


def cast(text, system=None):
    return read_characters(text.encode(), "run.txt", system).document()


def one(text, system=None):
    (found,) = cast(text, system)
    return found


def weapons(found):
    return [weapon["name"] for weapon in found["weapons"]]


def test_a_shadowrun_4_block_is_read_whole():
    found = one(LIEUTENANT)
    assert (found["name"], found["system"], found["player"], found["unread"]) == ("Dock Lieutenant", "sr4", False, [])
    assert list(found["attributes"].values()) == [6, 5, 5, 5, 3, 4, 3, 4]
    assert found["figures"] == {"passes": 2, "ballistic": 8, "impact": 6, "professional": 3}
    assert found["skills"] == {
        "Firearms": 4, "Automatics": 4, "Longarms": 4, "Pistols": 5, "Dodge": 3, "Etiquette": 2, "Blades": 3,
    }  # fmt: skip
    assert found["specializations"] == {"Etiquette": "Street", "Pistols": "Semi-Automatics"}
    assert found["bonus_dice"] == {"Blades": 2}
    assert found["traits"] == {"metatype": "Ork", "smartlink": "yes", "vision": "Thermo"}
    assert found["weapons"] == [
        {"name": "HK-227X", "damage": "5P", "ap": "0", "modes": "SA/BF/FA", "compensation": "(1)"}
        | {"range_class": "SMG", "sight": "smartgun"},
        {"name": "Combat Knife", "damage": "(Str/2+1)P", "ap": "-1", "reach": "0", "skill": "Blades"},
    ]
    assert "Harbour Gossip 4" in found["notes"] and "night shift" in found["notes"]


SR4 = [4, 3, 5, 2, 3, 4, 1, 2]
SR4_ROWS = [
    "B A R S C I L W ESS INIT IP CM\n4 3 4(5) 2 3 4 1 2 6 9 1 10",
    "BARS C I L W ESSInit IP CM\n43 4(5) 2 3 4 12 6 9 1 10",
    "BARSCILW\n43523412",
    "B\tA\tR\tS\tC\tI\tL\tW\n4\t3\t4 (5)\t2\t3\t4\t1\t2",
    "B\nA\nR\nS\nC\nI\nL\nW\n4\n3\n5\n2\n3\n4\n1\n2",
    "| BOD | AGI | REA | STR | CHA | INT | LOG | WIL |\n|-|-|-|-|-|-|-|-|\n| 4 | 3 | 5 | 2 | 3 | 4 | 1 | 2 |",
    "BOD AGI REA STR\n4 3 5 2\nCHA INT LOG WIL\n3 4 1 2",
    "Body 4, Agility 3, Reaction 4 (5), Strength 2, Charisma 3, Intuition 4, Logic 1, Willpower 2",
    "**Bod:** 4 **Agi:** 3 **Rea:** 5 **Str:** 2\n**Cha:** 3 **Int:** 4 **Log:** 1 **Wil:** 2",
    "B4 A3 R5 S2 C3 I4 L1 W2",
    "B A R S C I L W M Edg Ess Init IP Arm (B/I) CM\n4 3 5 2 3 4 1 2 – – 6 9 1 8/6 10/9",
    "B A R S C I L W M/R Ess Init IP\n4 3 4\n(5)\n2 3 4 1 2 n/a 5.2 9 1",
    "Movement: 10/25\nB A R S C I L W Matrix Init Astral IP\n4 3 5 2 3 4 1 2 8 3",
]


@pytest.mark.parametrize("rows", SR4_ROWS)
def test_attributes_are_found_however_they_are_laid_out(rows):
    found = one(f"The door is locked, and it will stay so.\n\nMara Voss\n{rows}\nSkills: Pistols 3; Dodge: 2")
    assert (found["name"], list(found["attributes"].values())) == ("Mara Voss", SR4)
    assert found["skills"] == {"Pistols": 3, "Dodge": 2}


SR2 = {"body": 8, "quickness": 5, "strength": 4, "charisma": 2, "intelligence": 3, "willpower": 6}
SR2_BLOCKS = [
    "B Q S C I W E R Armor\n6(8) 5 4 2 3 6 1.2 4(6) 5/3\nInitiative: 6 + 2D6\nSkills: Firearms 5, Car 2\nGear: Uzi III",
    "S B Q I W C E M R\n4 6(8) 5 3 6 2 1.2 -- 4(6)+(2d6)\nSkills: Firearms 5 Car\n2\nGear:\nArmor jacket\nUzi III",
    "Attributes    Skills\nBod: 6(8)    Firearms: 5\nQui: 5    Car: 2\nStr: 4\nCha: 2\nInt: 3\nWil: 6\nRxn: 6\n"
    "Init: +2d\n\nHe wears an armor jacket and carries an Uzi III wherever he goes.",
    "Body 6 (8)  Quickness 5  Strength 4\nCharisma 2  Intelligence 3  Willpower 6\nReaction 4 (6)  Initiative 6+2D6\n"
    "Skills - Firearms-5, Car-2\nArmor: Jacket (5/3)\nWeapons: Uzi III (6M, BF)",
    "B Q S I W C E R\n8 5 4 3 6 2 1 4 (6)\nINIT: 4 (6) + 1D6 (2D6)\nDice Pools: Combat 7\n"
    "Active Skills: Firearms (5), Car (2)\nArmor: 5/3\nWeapons\nUzi III 6M BF 24 (c)",
    "Body 8    Firearms 5    Cyberware:\nQuickness 5    Car 2    Wired Reflexes 1\nStrength 4\nCharisma 2\n"
    "Intelligence 3\nWillpower 6\nReaction 4/6\nArmor: Armored Jacket\nThey carry an Uzi III.",
    "B Q S C I W R\n8 5 4 2 3 6 6+2D6\nSkills of note\nFirearms 5\nCar 2\nWeapons Type Conceal Ammo Mode Damage\n"
    "Uzi III SMG 5 24(c) BF 6M\nCarries: armor jacket",
    "Body......8\nQuickness.....5\nStrength....4\nCharisma....2\nIntelligence....3\nWillpower....6\nReaction....6\n"
    "Initiative: 6+2d6\nSkills\nFirearms......5\nCar......2\nEquipment: an Uzi III and an armored jacket",
]


@pytest.mark.parametrize("block", SR2_BLOCKS)
def test_shadowrun_2_blocks(block):
    found = one(f"Old Tom (2)\nHe is the one who has the keys to all of it.\n{block}")
    assert (found["name"], found["system"]) == ("Old Tom (2)", "sr2")
    assert found["attributes"].items() >= (SR2 | {"reaction": 6}).items()
    assert (found["skills"], weapons(found)) == ({"Firearms": 5, "Car": 2}, ["Uzi III"])
    assert [found["figures"][key] for key in ("ballistic", "impact", "initiative dice")] == [5, 3, 2]


def test_a_critter_has_armour_in_its_body_and_an_attack_in_its_row():
    found = one("Marsh Wyrm\nB Q S C I W E R Attacks\n15/8 7x3 20 - 3/5 6 (6) 5 12S, +1 Reach")
    assert found["attributes"] == {
        "body": 15, "quickness": 7, "strength": 20, "intelligence": 3, "willpower": 6, "essence": 6, "reaction": 5,
    }  # fmt: skip
    assert (found["figures"]["ballistic"], found["weapons"][0]["damage"]) == (8, "12S")


def test_several_rows_under_one_heading_share_what_follows():
    first, second = cast("Guards\nB Q S C I W\nHuman 3 3 3 3 3 3\nTroll 8 2 7 1 1 2\nSkills: Firearms 4")
    assert (first["name"], second["name"], second["attributes"]["body"]) == ("Guards (Human)", "Guards (Troll)", 8)
    assert first["skills"] == second["skills"] == {"Firearms": 4}


def test_a_spirit_within_its_summoners_gear_is_one_of_the_cast():
    shaman, spirit = cast(
        "Wren\nB Q S C I W\n3 3 3 5 4 6\nGear:\nKnife\nAlley Spirit [B:6 Q:7 S:3 C:5 I:5 W:5]\nSpells: Sleep 4, Armor 3"
    )
    assert (shaman["spells"], spirit["name"], spirit["spells"]) == (["Sleep 4", "Armor 3"], "Alley Spirit", [])


@pytest.mark.parametrize(
    ("printed", "skills"),
    [
        ("Firearms 4 (Pistols 6)", {"Firearms": 4, "Firearms (Pistols)": 6}),
        ("Firearms/Pistols 4/6", {"Firearms": 4, "Firearms (Pistols)": 6}),
        ("Firearms (Pistols): 6", {"Firearms": 4, "Firearms (Pistols)": 6}),
        ("Etiquette (Street 4, Corporate 3)", {"Etiquette (Street)": 4, "Etiquette (Corporate)": 3}),
        ("Etiquette (Corp) 5, (Street) 3", {"Etiquette (Corp)": 5, "Etiquette (Street)": 3}),
        ("Street Et. 4 Unarmed 3", {"Etiquette (Street)": 4, "Unarmed Combat": 3}),
        ("Etiquette: Street 4, Car B/R 2", {"Etiquette (Street)": 4, "Car B/R": 2}),
    ],
)
def test_shadowrun_2_concentrations(printed, skills):
    assert one(f"Ada\nB Q S C I W\n3 3 3 3 3 3\nSkills: {printed}")["skills"] == skills


CPR_BLOCKS = [
    "### Alley Rat\n| INT | REF | DEX | TECH | COOL | WILL | LUCK | MOVE | BODY | EMP |\n|-|-|-|-|-|-|-|-|-|-|\n"
    "| 4 | 6 | 5 | 3 | 5 | 4 | - | 6 | 5 | 3 |\n\n**HP:** 40\n\n**Armor:** Head 7 SP, Body 11 SP\n\n"
    "**Skills:** Handgun +12, Evasion +9\n\n**Weapons:**\n- Poor Quality Heavy Pistol (3d6)\n- Rippers (2d6)",
    "Alley Rat\n▶ INT ▶ REF ▶ DEX ▶ TECH ▶ COOL\n4 6 5 3 5\n▶ WILL ▶ LUCK ▶ MOVE ▶ BODY ▶ EMP\n4 — 6 5 3\n"
    "▶ Hit Points ▶ Seriously Wounded ▶ Death Save\n40 20 5\nWeapons\nPoor Quality Heavy Pistol 3d6\nRippers 2d6\n"
    "Armor: Kevlar\nHead 7 SP\nBody 11 SP\n▶ Skill Bases Handgun 12, Evasion 9",
    "Name: Alley Rat\nINT 4, REF 6, DEX 5, TECH 3, COOL 5, WILL 4, MOVE 6, BODY 5, EMP 3\nHP 40\n"
    "Armor: Kevlar (head), Light Armorjack (body)\nSkill levels: Handgun 6, Evasion 4\n"
    "| Weapon | Damage |\n|---|---|\n| Poor Heavy Pistol | 3d6 |\n| Rippers | 2d6 |",
]


@pytest.mark.parametrize("block", CPR_BLOCKS)
def test_cyberpunk_red_blocks(block):
    found = one(block)
    assert (found["name"], found["system"]) == ("Alley Rat", "cpr")
    assert list(found["attributes"].values()) == [4, 6, 5, 3, 5, 4, 6, 5, 3]
    assert found["figures"] == {"hp": 40, "head_sp": 7, "body_sp": 11}
    assert found["skills"] == {"Handgun": 6, "Evasion": 4}
    assert found["weapons"] == [{"name": "Heavy pistol", "poor": "yes"}, {"name": "Rippers"}]


def test_nothing_is_dropped_or_guessed_in_silence():
    text = (
        "## Sly\nB A R S C I L W M INIT\n3 3 3 3 3 3 3 3 ? 8\nSkills: Pistoles 5, Juggling\n"
        "Gear: Ares Predator, Colt Manhuntr, Armor Vest, Armor Jacket\nSpells: Stunblot\n\n"
        "## Wisp\nB A R S C I L W\nF F+2 F F F F F F\n\n## Guards\nUse the Patrolman (p. 275)\n"
    )
    assert one(text)["unread"] == [
        "Wisp has formulas in place of attributes.",
        "Guards only points elsewhere: Use the Patrolman (p. 275)",
        "Magic is printed as '?', which is no rating, so it is left empty.",
        "No table has the skill 'Pistoles'. The nearest is Pistols.",
        "Not understood among the skills: Juggling",
        "'Ares Predator' has no figures of its own, and is taken as the Ares Predator IV.",
        "No table has the weapon 'Colt Manhuntr', so it has no damage yet. The nearest is Colt Manhunter.",
        "It has several kinds of armour. Only the best counts here: Armor jacket.",
        "Its Initiative is given as 8, where Reaction + Intuition is 6.",
        "No table has the figures of these spells: Stunblot (the nearest is Stunbolt).",
    ]


def test_a_printed_dice_pool_is_no_bonus():
    found = one("Ada\nB A R S C I L W\n3 4 3 3 3 3 3 3\nSkills (Dice Pools): Clubs 3 (7)")
    assert (found["skills"], found["bonus_dice"]) == ({"Clubs": 3}, {})


def test_a_helmet_counts_though_it_shares_its_item():
    found = one("Ada\nB A R S C I L W\n3 3 3 3 3 3 3 3\nGear: Full Body Armor + Helmet and Chemical Seal")
    assert (found["figures"]["ballistic"], found["figures"]["impact"]) == (12, 10)


def test_implants_count_where_the_block_has_not_summed_them():
    found = one(
        "Brick\nTroll Male\nB A R S C I L W\n8 3 5 8 2 3 2 3\nGear: Armor Jacket, Helmet\n"
        "Cyberware: Wired Reflexes (Rating 2), Dermal Plating 2, Cyberarm (w/ spur)"
    )
    assert (found["figures"], weapons(found)) == ({"ballistic": 12, "impact": 11, "passes": 3}, ["Spur"])


@pytest.mark.parametrize(
    ("text", "system", "cause"),
    [
        ("It was a dark night.\nNobody came.", None, "no stat blocks were found"),
        ("Goblin\nSTR DEX CON INT WIS CHA\n8 14 10 10 8 8", None, "Dungeons & Dragons"),
        ("Solo\nINT 6 REF 8 TECH 4 COOL 7 ATTR 5 LUCK 4 MA 6 BODY 7", None, "Cyberpunk 2020"),
        ("Guard\nB A R S W L I C ESS\n4 3 4 3 3 2 3 3 6\nLimits: Physical 5, Mental 4", None, "Shadowrun 5"),
        (LIEUTENANT, "sr2", "for Shadowrun 4, not Shadowrun 2"),
    ],
)
def test_a_file_without_our_blocks_says_which_it_is(text, system, cause):
    with pytest.raises(FileError, match=cause):
        cast(text, system)
