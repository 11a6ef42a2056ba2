import copy
import csv
import io

import pytest

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, roster
from gmkit.campaign.party import characters, party_sheet, perception
from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from gmkit.errors import FileError
from tests.workbooks import ods, xlsx

SHEET = """Name,Body,Agility,Reaction,Willpower,Armour,Skills,Weapons
Zoë,4,6,5,3,8/6,"Pistols 5, Dodge 3",Ares Predator IV
=1+1,8,3,3 (4),3,9/7,,
"""


def read(data, name="party.csv", **options):
    return characters.read_characters(data.encode() if isinstance(data, str) else data, name, **options)


def rewritten(delimiter=",", change=lambda rows: rows, **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(change(list(csv.reader(io.StringIO(SHEET)))))
    return text.getvalue()


def test_a_party_sheet_gives_stat_blocks_and_its_game():
    first, second = read(SHEET).document()
    assert (first["name"], first["system"], first["unread"]) == ("Zoë", "sr4", [])
    assert first["attributes"] == {"body": 4, "agility": 6, "reaction": 5, "willpower": 3}
    assert (first["figures"], first["skills"]) == ({"ballistic": 8, "impact": 6}, {"Pistols": 5, "Dodge": 3})
    assert (second["name"], second["attributes"]["reaction"]) == ("=1+1", 4)


@pytest.mark.parametrize(
    "data",
    [
        SHEET.encode("utf-8-sig"),
        rewritten(";").encode("cp1252"),
        rewritten("\t").encode("utf-16"),
        rewritten(quoting=csv.QUOTE_ALL, lineterminator="\r"),
        f"```csv\n{SHEET}```\n",
        "sep=;\n" + rewritten(";"),
        "Our crew,,\n\n" + SHEET.replace("\n", "\n,,,\n"),
        rewritten(change=lambda rows: zip(*rows, strict=True)),
        rewritten(change=lambda rows: [["", *row, ""] for row in rows]),
        SHEET.replace("Name,Body,Agility,Reaction,Willpower,Armour", " CHARACTER , bod,AGI,React,Will,armor"),
        SHEET.replace("=1+1", "'=1+1").replace(",4,", ",4.0,"),
    ],
)
def test_it_reads_the_same_however_it_was_saved(data):
    assert read(data).document() == read(SHEET).document()


@pytest.mark.parametrize(
    ("header", "system"), [("Name,Body,Quickness", "sr2"), ("Name,Body,Agility", "sr4"), ("Name,BODY,REF", "cpr")]
)
def test_the_headings_tell_the_game(header, system):
    assert read(f"{header}\nAda,3,4\n").system == system


def test_what_cannot_be_read_is_listed():
    reading = read("Name,Body,Agility,Shoe size,Skills\nAda,strong,4,38,Pistols\n,3,3,,\n")
    assert reading.document()[0]["attributes"] == {"agility": 4}
    assert reading.left_out() == [
        "The column 'Shoe size' means nothing in this game.",
        "Row 3 names no character: 3, 3",
        "Ada: Body: 'strong' is not a rating such as 4 or 4(6), up to 200.",
        "Ada: The skill 'Pistols' has no rating.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04zip", "save the sheet as CSV"),
        (b"\x89PNG\0\1\2", "not a text file"),
        ("Name,Body\nAda,3\n", "--system"),
        ("Name,Agility\n", "0 characters"),
        ("Name,Agility\nAda,3\nada,4\n", "Row 3 names ada a second time"),
        ("Name,Agility,Agi\nAda,3,4\n", "both agility"),
        ('Name,Agility\n"Ada,3\n', "Line 2 opens a quotation mark"),
        ("just some words\nand more\n", "'Name' column"),
    ],
)
def test_a_file_that_is_no_party_names_its_fault(data, cause):
    with pytest.raises(FileError, match=f"party.csv.*{cause}"):
        read(data)


def test_importing_again_updates_a_character_and_keeps_wounds_ammunition_and_a_new_name():
    change = Change("", State("Test", "sr4"))
    characters.bring_in(change, read(SHEET))
    zoe = change.game.fight.combatants[0]
    applying.harm(change, [zoe.id], "4P")
    applying.set_rounds(change, zoe.id, 0, 9)
    roster.edit(change, zoe.id, {"name": "Z"})
    characters.bring_in(change, read(SHEET.replace("Zoë,4", "Zoë,5")))
    assert [each.name for each in change.game.fight.combatants] == ["Z", "=1+1"]
    assert (zoe.stats["body"], zoe.damage["physical"], zoe.weapons[0].fired) == (5, 4, 6)


@pytest.mark.parametrize("system", systems.game_ids())
def test_the_sheet_that_we_write_reads_back_and_runs_no_formula(system):
    change = Change("", State("Test", system))
    referee = change.rules.referee
    model = referee.npcs()[0]
    model.name, model.player, model.notes = "=1+1", True, "@cmd"
    roster.join(change, model)
    written = party_sheet.party_csv(perception.members(change.state), change.rules)
    cells = list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))[1]
    assert (cells[0], cells[-1]) == ("'=1+1", "'@cmd")
    reading = read(written)
    back = reading.characters[0].combatant
    assert (reading.system, back.name, back.stats, back.skills) == (system, "=1+1", model.stats, model.skills)


def test_the_command_adds_to_a_campaign_and_a_faulty_file_changes_nothing(command, tmp_path):
    sheet, campaign = tmp_path / "party.csv", tmp_path / "night.gmkit"
    sheet.write_text(SHEET, "utf-8")
    assert [each["name"] for each in command.json("import", sheet, "--into", campaign)] == ["Zoë", "=1+1"]
    before = campaign.read_bytes()
    sheet.write_text("Name,REF,DEX\nAda,3,4\n")
    assert "Cyberpunk RED characters" in command.error("import", sheet, "--into", campaign)
    assert campaign.read_bytes() == before
    with Campaign.open(campaign) as opened:
        assert [each.player for each in opened.state.game.fight.combatants] == [True, True]


def only(data, **options):
    (found,) = read(data, **options).characters
    return found


@pytest.mark.parametrize(
    ("cell", "skills", "specializations"),
    [
        ("Pistols 5 (7)", {"Pistols": 7}, {}),
        ("Pistols 5 (Semi-Automatics +2)", {"Pistols": 5}, {"Pistols": "Semi-Automatics"}),
        ("Pistols 5\nPerception 3\nDodge 2", {"Pistols": 5, "Perception": 3, "Dodge": 2}, {}),
        ("Pistols 5 / Perception 3/Dodge 2", {"Pistols": 5, "Perception": 3, "Dodge": 2}, {}),
        ("Firearms 4, Pistols 6", {"Firearms": 4, "Automatics": 4, "Longarms": 4, "Pistols": 6}, {}),
    ],
)
def test_skills_as_people_write_them(cell, skills, specializations):
    found = only(f'Name,Agility,Skills\nAda,5,"{cell}"\n')
    assert (found.combatant.skills, found.combatant.specializations, found.unread) == (skills, specializations, [])


@pytest.mark.parametrize(("printed", "bonus"), [("9", None), ("10", 1)])
def test_a_printed_initiative_is_the_whole_pool(printed, bonus):
    who = only(f"Name,Init,Agility,Reaction,Intuition\nAda,{printed},3,5,4\n").combatant
    assert who.stats.get("initiative_bonus") == bonus


@pytest.mark.parametrize(("npc", "cell", "level"), [("yes", "12", 6), ("yes", "+14", 8), ("PC", "6", 6)])
def test_an_npcs_skill_is_a_base_in_cyberpunk_red(npc, cell, level):
    assert only(f"Name,NPC,REF,DEX,Skills\nAda,{npc},6,5,Handgun {cell}\n").combatant.skills == {"Handgun": level}
    assert only(f"Name,NPC,Handgun,REF,DEX\nAda,{npc},{cell},6,5\n").combatant.skills == {"Handgun": level}


@pytest.mark.parametrize(("cell", "player"), [("PC", True), ("player", True), ("nein", True), ("x", False)])
def test_the_npc_column(cell, player):
    assert only(f"Name,Agility,NPC\nAda,3,{cell}\n").combatant.player is player


def test_short_headings_numbered_weapons_and_a_markdown_table():
    text = "| Name | B | A | R | S | C | I | L | W | IP | Weapon 1 | Weapon 2 |\n" + "|---" * 12 + "|\n"
    found = only(text + "| **Ada** | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 2 | katana | AK-97 |\n", name="party.md")
    assert (found.combatant.name, list(found.combatant.stats.values())) == ("Ada", [1, 2, 3, 4, 5, 6, 7, 8, 2])
    assert ([weapon.name for weapon in found.combatant.weapons], found.unread) == (["Katana", "AK-97"], [])


def test_one_sp_and_what_is_left_of_hp():
    who = only("Name,REF,SP,HP\nAda,6,11,35/45\n").combatant
    assert (who.stats, who.damage) == ({"reflexes": 6, "head_sp": 11, "body_sp": 11, "hp": 45}, {"hp": 10})


def test_a_near_miss_is_named_with_the_nearest_match():
    unread = only("Name,Agility,Skills,Weapons,Spells\nAda,3,Pistoles 5,Katanna,Manablot\n").unread
    assert [name in line for line, name in zip(unread, ("Pistols", "Katana", "Manabolt"), strict=True)] == [True] * 3


def test_a_sheet_changes_only_what_it_holds():
    change = Change("", State("Test", "sr4"))
    characters.bring_in(change, read(SHEET))
    zoe = change.game.fight.combatants[0]
    expected = copy.deepcopy(zoe)
    expected.stats["edge"] = 5
    characters.bring_in(change, read("Name,Edge\nZoë,5\n"))
    assert zoe == expected


@pytest.mark.parametrize("date", ["08-Jun", "6-Aug", "Jun 8"])
def test_armour_that_became_a_date_is_read_with_a_notice(date):
    found = only(f"Name,Agility,Armor\nAda,3,{date}\n")
    assert found.combatant.stats == {"agility": 3, "ballistic": 8, "impact": 6}
    assert "taken as 8/6" in found.unread[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("René Müller", "mac_roman"), ("René Müller", "cp1250"), ("Łukasz Dvořák", "cp1250"), ("Søren Ñu", "cp1252")],
)
def test_names_in_old_encodings(name, encoding):
    assert only(f"Name,Agility\n{name},3\n".encode(encoding)).combatant.name == name


def test_ten_thousand_rows_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.delattr(party_sheet, "Headings")
    with pytest.raises(FileError, match="10,001 rows"):
        read("Name,Agility\n" + "Ada,3\n" * 10_000)


@pytest.mark.parametrize("make", [xlsx, ods])
def test_a_workbook_reads_like_its_csv(make):
    rows = [[int(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(io.StringIO(SHEET))]
    assert read(make({"Crew": rows}), "party.xlsx").document() == read(SHEET).document()
    assert "The sheet 'Loot' is left out" in read(make({"Loot": [["Rope", 2]], "Crew": rows}), "party.ods").unread[0]


@pytest.mark.parametrize("make", [xlsx, ods])
def test_extract_reads_a_workbook_too(make, command, tmp_path):
    file = tmp_path / f"tables.{make.__name__}"
    file.write_bytes(make({"Bribes": [["Who", "Cost"], ["Clerk", 50], ["Judge", 2.5]]}))
    (table,) = command.json("extract", file)["tables"]
    assert (table["title"], table["columns"]) == ("Bribes", ["Who", "Cost"])
    assert table["rows"] == [["Clerk", "50"], ["Judge", "2.5"]]


def test_a_workbook_with_a_stray_cell_far_away_is_refused():
    with pytest.raises(FileError, match="limit of 5,000,000 cells"):
        read(xlsx({"Crew": [["Name"]]}, stray="XFD1048576"), "party.xlsx")
