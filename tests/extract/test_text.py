import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit.errors import FileError, GmkitError
from gmkit.extract import read_file, read_text, to_pack
from gmkit.reference import pack_text, parse_pack

HEAD = ("Weapon", "Damage", "AP")
ROWS = (("Light pistol", "4P", "0"), ("Épée, sharp", "3P", "-1"), ("Shotgun", "7P", "+2"))


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("w.csv", 'Weapon,Damage,AP\nLight pistol,4P,0\n"Épée, sharp",3P,-1\nShotgun,7P,+2\n', "utf-8"),
        ("w.csv", "Weapon;Damage;AP\r\nLight pistol;4P;0\r\nÉpée, sharp;3P;-1\r\nShotgun;7P;'+2\r\n;;\r\n", "cp1252"),
        (
            "w.csv",
            'sep=;\n;Weapon;Damage;AP\n;Light pistol;4P;0\n\n;"Épée,\nsharp";3P;-1\n;Shotgun;7P;="+2"',
            "utf-8-sig",
        ),
        ("w.txt", "Weapon\tDamage\tAP\r\nLight pistol\t4P\t0\r\nÉpée, sharp\t3P\t-1\r\nShotgun\t7P\t+2\r\n", "utf-16"),
        ("w.txt", "Weapon\t\tDamage\tAP\nLight pistol\t4P\t0\nÉpée, sharp\t3P\t-1\nShotgun\t\t7P\t+2\n", "utf-8"),
        (
            "w.md",
            "Weapon|Damage|AP\n-|:-:|-:\n**Light pistol**|4P|0\n[Épée](x),<br>sharp|`3P`|-1\nShotgun|7P|+2",
            "utf-8",
        ),
        (
            "w.txt",
            "Weapon        Damage  AP\n------------  ------  --\nLight pistol  4P       0\n"
            "Épée, sharp   3P      -1\nShotgun       7P      +2\n",
            "utf-8",
        ),
        (
            "w.txt",
            "+--------------+--------+----+\n| Weapon       | Damage | AP |\n+==============+========+====+\n"
            "| Light pistol | 4P     | 0  |\n| Épée, sharp  | 3P     | -1 |\n| Shotgun      | 7P     | +2 |\n"
            "+--------------+--------+----+\n",
            "utf-8",
        ),
        ("w.txt", "Weapon  Damage  AP\nLight pistol  4P  0\nÉpée, sharp   3P  -1\nShotgun  7P  +2\n", "utf-8"),
        ("w.txt", "Weapon Damage AP\nLight pistol 4P 0\nÉpée, sharp 3P -1\nShotgun 7P +2\n", "utf-8"),
    ],
)
def test_one_table_as_people_save_it(name, text, encoding, tmp_path):
    (tmp_path / name).write_bytes(text.encode(encoding))
    (table,) = read_file(tmp_path / name).found
    assert (table.columns, table.rows, table.file) == (HEAD, ROWS, name)


def test_a_sheet_with_titles_notes_and_several_tables():
    text = "Cover,,,Light,\nKind,Dice,,Level,Dice\nLow,-2,,Dim,-1\nHigh,-4,,Dark,-6\n* Not in melee,,,,\n"
    cover, light = read_text(text, "screen.csv").tables
    assert (cover.title, cover.rows, cover.notes) == ("Cover", (("Low", "-2"), ("High", "-4")), ("* Not in melee",))
    assert (light.title, light.columns) == ("Light", ("Level", "Dice"))
    stacked = read_text("Cover,\nKind,Dice\nLow,-2\n,\nLight,\n,\nLevel,Dice\nDim,-1\n", "screen.csv").tables
    assert [table.title for table in stacked] == ["Cover", "Light"]


def test_a_sheet_without_a_header_keeps_its_first_row_and_is_named_after_its_file():
    (table,) = read_text("1,Rain\n2,Fog\n3,Sun\n", "wet_weather.csv").tables
    assert (table.title, table.columns, len(table.rows)) == ("wet weather", (), 3)


def test_a_stray_separator_is_a_doubt_and_an_open_quote_an_error():
    (table,) = read_text("Item,Cost\nRope,5\nCar,1,500\nTent,20\n", "gear.csv").tables
    assert [doubt.row for doubt in table.doubts] == [1]
    with pytest.raises(FileError, match="Line 3 opens a quotation mark"):
        read_text('Item,Cost\nRope,5\n"Car,1500\nTent,20\n', "gear.csv")


def test_a_sheet_beyond_the_limit_is_refused():
    with pytest.raises(FileError, match="limit is 2,000,000"):
        read_text("a," * 3000 + "\nb,c" * 1000, "wide.csv")


def test_markdown_keeps_procedures_and_notes():
    table, procedure, note = read_text(
        "# House rules\n\n## Cover\n\n| Kind | Dice |\n|---|---|\n| A \\| B | -2* |\n\n\\* Not in melee.\n\n"
        "## Turn order\n\n1. Roll initiative.\n2. Act in order,\n   highest first.\n\n"
        "## Edge\n\n- Once a test.\n- No loans.\n"
    ).found
    assert (table.title, table.rows, table.notes) == ("Cover", (("A | B", "-2*"),), ("* Not in melee.",))
    assert (procedure.title, procedure.steps) == ("Turn order", ("Roll initiative.", "Act in order, highest first."))
    assert (note.title, note.notes) == ("Edge", ("Once a test.", "No loans."))


def test_spaced_tables_with_wrapped_cells_sections_and_titles():
    first, second = read_text("""
RECOIL
Situation           Dice Pool Modifier
Second shot         -1 for the rest of
                    that phase
Bursts:
Short burst         -2
Long burst          -5

Scatter
Type        Dice
Grenade     1D6
Rocket      2D6
""").tables
    assert (first.title, second.title, second.columns) == ("RECOIL", "Scatter", ("Type", "Dice"))
    assert first.rows[:2] == (("Second shot", "-1 for the rest of that phase"), ("Bursts:", ""))


DUMP = """sHiP CoMbat\n\nrePair seQUeNCe\n\n1. pick a target\n\n2. add the modiiers\n\n1. ind the leak\n
2. patch it with the irst thing to hand, how-\n\never small\n\n3. bail\n\n3. roll against the hreshold\n
WeatHer Modifiers\n\nSailing in a gale –3\n\nDiiculty\n\n–2\n\n–4\n\nRile ire\n\nCalmWater\n"""


def test_a_copy_from_a_pdf_gives_headings_procedures_and_certain_pairs():
    extraction = read_text(DUMP)
    combat, repair, weather, pairs = extraction.found
    assert [item.title for item in (combat, repair, weather)] == ["Ship Combat", "Repair Sequence", "Weather Modifiers"]
    assert combat.steps == ("Pick a target", "Add the modifiers", "Roll against the Threshold")
    assert repair.steps == ("Find the leak", "Patch it with the first thing to hand, however small", "Bail")
    assert pairs.rows == (("Sailing in a gale", "–3"),)
    assert "Difficulty; Rifle fire; Calm Water" in weather.notes[0]
    assert "cells were lost" in extraction.warnings[0]


def test_sound_text_is_not_mended():
    (note,) = read_text("Tempers\n\nDo not rile the troll, or his ire will lash out at the first of you.\n").found
    assert "rile the troll, or his ire will lash" in note.notes[0]


def test_nothing_found_is_said():
    assert read_text("just a few words.").warnings == (
        "No tables, procedures or headed notes were found in pasted text.",
    )


PIECES = [
    "|",
    "\t",
    ",",
    ";",
    '"',
    "\n",
    "\n",
    "\n\n",
    "   ",
    " ",
    "---",
    "#",
    "1. ",
    "2. ",
    "-2",
    "Cover",
    "taBle",
    "*",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.sampled_from(["", "a.csv", "a.md"]))
def test_any_text_gives_a_sound_pack_or_a_clear_error(text, name):
    try:
        found = read_text(text, name).found
    except GmkitError:
        return
    pack = to_pack(found, "mine")
    assert [entry.rows for entry in parse_pack(pack_text(pack), "mine.toml").entries] == [e.rows for e in pack.entries]
