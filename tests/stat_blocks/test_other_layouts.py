"""Invented characters, as forums, wikis, generators and later adventures lay them out."""

from unicodedata import normalize

import pytest

from gmkit.campaign.party.characters import read_cast, read_characters
from gmkit.stat_blocks.lines import Line
from tests.stat_blocks.test_printed_blocks import SR4, cast, one, weapons

ROWS = "B A R S C I L W\n4 3 5 2 3 4 1 2"
CPR_STATS = "INT 4 REF 6 DEX 5 TECH 3 COOL 5 WILL 4 MOVE 6 BODY 5 EMP 3"

LAYOUTS = {
    "forum": f"[b]Mara Voss[/b]\n[code]{ROWS}[/code]\n[b]Skills:[/b] Pistols 4, Dodge 3\n"
    "[b]Gear:[/b] Armor Jacket, Ares Predator IV, Katana",
    "wiki": f"> [!info] Mara Voss\n{ROWS}\n**Skills** [[Pistols]] 4, [[skills/dodge|Dodge]] 3\n"
    "**Weapons** [Ares Predator IV](guns/predator.md), Katana\n**Armor** Armor Jacket",
    "terminal": f"Mara Voss\n{ROWS}\n\x1b[32mSkills:\x1b[0m Pistols 4, Dodge 3\n"
    "Gear: Armor Jacket, Ares Predator IV, Katana",
    "bars": f"Mara Voss\n{ROWS}\nSkills: Pistols 4 | Dodge 3\nGear: Ares Predator IV | Katana | Armor Jacket",
    "tabs": f"Mara Voss\n{ROWS}\nSkills\tPistols 4, Dodge 3\nArmor\tJacket 8/6\nWeapons\tAres Predator IV, Katana",
    "by kind": f"Mara Voss\n{ROWS}\nKey Combat Skills: Pistols 4\nPhysical Skills: Dodge 3\n"
    "Firearms: Ares Predator IV\nMelee: Katana\nArmor: 8/6",
    "table": f"Mara Voss\n{ROWS}\nSkills: Pistols 4, Dodge 3\nArmor: 8/6\n### Weapons\n| Name | DV | AP |\n|-|-|-|\n"
    "| Ares Predator IV | 5P | -1 |\n| Katana | 4P | -1 |",
    "slashes": "1. Mara Voss\nB 4, A 3, R 4/5, S 2, C 3, I 4, L 1, W 2, Init 8/9\nSkills: Pistols [4], Dodge [3]\n"
    "Gear: Armor Jacket, Ares Predator IV, Weapon Focus (Force 2 Katana)",
    "export": "== Personal Data ==\nStreet Name: Mara Voss\nName: Maria Vossberg\n\n== Attributes ==\n"
    "BOD: 4\nAGI: 3\nREA: 4 (5)\nSTR: 2\nCHA: 3\nINT: 4\nLOG: 1\nWIL: 2\n\n== Derived Attributes ==\nEssence: 4\n\n"
    "== Active Skills ==\nDodge      : 3               Pool: 8\nPistols    : 4 [Revolvers]   Pool: 7 (9)\n\n"
    "== Armor ==\nArmor Jacket     8/6\n\n== Weapons ==\nAres Predator IV\n   +Smartgun System\n"
    "   DV: 5P   AP: -1   RC: 0\nKatana\n   DV: 4P   AP: -1\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_character_reads_alike_in_every_layout(layout):
    found = one(LAYOUTS[layout])
    assert (found["name"], list(found["attributes"].values()), found["unread"]) == ("Mara Voss", SR4, [])
    assert (found["skills"], weapons(found)) == ({"Pistols": 4, "Dodge": 3}, ["Ares Predator IV", "Katana"])
    assert (found["figures"]["ballistic"], found["figures"]["impact"]) == (8, 6)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Mara Voss\nStreet Doc\nHuman Female", "Mara Voss, Street Doc"),
        ("Response Team\nParamedics (3)\nHuman Male", "Paramedics (3)"),
        ("Hired Muscle (Ork, Professional Rating 3)", "Hired Muscle (Ork)"),
        ("Door Guards 1, 2 and 3", "Door Guards 1, 2 and 3"),
    ],
)
def test_names(above, name):
    assert one(f"## {above}\n{ROWS}" if "\n" not in above else f"{above}\n{ROWS}")["name"] == name


def test_a_heading_that_ends_in_a_figure_is_no_running_head_in_a_pdf():
    heading = "The Guards at Pier 9"
    lines = [Line(heading, page=3, bold=len(heading)), *(Line(row, page=3) for row in ROWS.split("\n"))]
    assert read_cast(lines, "run.pdf").document()[0]["name"] == heading


def test_a_name_that_is_not_bold_goes_before_the_heading_of_its_section():
    story = "These are the people whom the runners will meet on the way to the docks."
    lines = [Line("Cast List", page=3, size=14), Line(story, page=3), Line("Mara Voss", page=3, apart=True)]
    lines += [Line(row, page=3) for row in ROWS.split("\n")]
    assert read_cast(lines, "run.pdf").document()[0]["name"] == "Mara Voss"


def test_a_cyberweapon_in_two_lists_is_one_weapon():
    assert weapons(one(f"Rat\n{CPR_STATS}\nWeapons: Rippers 2d6\nCyberware: Rippers")) == ["Rippers"]


def test_a_skill_group_is_not_cut_at_its_colon():
    assert one(f"Ada\n{ROWS}\nACTIVE SKILLS\nAthletics Skill Group: 3, Dodge: 2")["skills"]["Running"] == 3


def test_dice_pools_in_place_of_skills_are_rolled_as_printed():
    found = one(f"Ada\n{ROWS}\nDice Pools: Pistols 7, Dodge 8, Perception 4, Composure 5")
    assert found["skills"] == {"Pistols": 7 - 3, "Dodge": 8 - 5}
    assert found["unread"][-1].endswith("only in its notes: Perception 4, Composure 5.")


def test_an_implanted_weapon_does_not_hide_those_in_the_description():
    found = one(
        "Ada\nB Q S C I W\n3 3 3 3 3 3\nSkills: Etiq. (Street) 2\nCyberware: Spurs\n"
        "She carries an Uzi III wherever it is that she goes."
    )
    assert (weapons(found), found["skills"]) == (["Spur", "Uzi III"], {"Etiquette (Street)": 2})


def test_skills_within_a_sentence():
    found = one(
        "The gangers (Body 5, Quickness 4, Strength 6, Charisma 2, Intelligence 3, Willpower 4, "
        "Firearms 3, Armed Combat 4) wait outside."
    )
    assert found["skills"] == {"Firearms": 3, "Armed Combat": 4}


@pytest.mark.parametrize("armor", ["Armor: Kevlar\nHead\n7 SP\nBody\n11 SP", "SP Head 7 / Body 11"])
def test_cyberpunk_red_armour_by_place(armor):
    found = one(f"Rat\n{CPR_STATS}\nWeapons: Heavy SMG: 3d6, Autofire (3)\n{armor}")
    assert (found["figures"], weapons(found)) == ({"head_sp": 7, "body_sp": 11}, ["Heavy SMG"])


def test_a_neighbour_without_attributes_does_not_lend_its_skills():
    found = one(f"Ada\n{ROWS}\nSkills: Pistols 5\n\nHer Brother\nSkills: Pistols 1\nGear: Katana")
    assert (found["skills"], weapons(found)) == ({"Pistols": 5}, [])
    assert found["unread"] == ["Her Brother has skills, but no attributes that could be read."]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Skills: Hacking 4\n\n## Ada\n{ROWS}", "These skills have no attributes that could be read: Skills: Hacking"),
        ("Ada\nBody 4, Agility 3, Reaction 5, Strength 2, Charisma 3, Logic 1, Willpower 2", "No figure was found for"),
        ("Ada\nBody 5 6\nQuickness 4 5\nStrength 6 6\nCharisma 2 3\nIntelligence 3 4\nWillpower 4 5", "Further col"),
        (f"Ada\n{ROWS}\nGear: Harbourline Dress Coat", "No table has the armour 'Harbourline Dress Coat'"),
        (f"Ada\n{ROWS}\nHer Skills include a 4 in anything that the story needs.", "Its skills could not be read"),
    ],
)
def test_what_is_not_read_is_named(text, doubt):
    assert any(line.startswith(doubt) for line in cast(text)[0]["unread"])


@pytest.mark.parametrize(("text", "file"), [(f"René\n{ROWS}", "run.txt"), ("Name,Agility\nRené,4", "party.csv")])
def test_a_name_is_the_same_however_its_accents_are_stored(text, file):
    assert read_characters(normalize("NFD", text).encode(), file).document()[0]["name"] == "René"
