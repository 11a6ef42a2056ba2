"""House rules as they come out of a web page: headings with nothing to mark them, or none at all."""

from random import Random

from gmkit.extract import read_text

RULES = """"Never deal with a dragon, and never
lend one money."
-Old Wen
Combat
Quick Draw
You may draw and fire in one action, and take -2 on the shot.
Hard Cover
A wall that would stop the bullet keeps you safe for as long as you stay behind it.
These
walls include concrete and stone, but never glass, cloth or the door of a car.
Sleeping in A Van
Whoever sleeps in a van wakes up tired unless it has a bed (p. 12)
Luck
More ways to spend it (p. 130).Second Wind
Spend two points to get up again when you have been knocked down.
"""

STYLES = """Sweep
TN: 5 D: L
The attacker kicks the legs away, and the victim falls to the ground.
Throw*
exclusive Judo move
TN: 6 D: M
The attacker takes hold, and flings the victim a metre or two.
| Move | TN |
| Sweep | 5 |
| Throw* | 6 |
* exclusive
Judo
Defense Only
Moves: Sweep, Throw*
A sport in which the opponent's own weight does the work.
Aikido
Defense Only
Moves: Throw*
An art in which nobody is supposed to get hurt at all.
"""


def test_each_rule_is_a_note_under_its_own_name():
    extraction = read_text(RULES)
    draw, cover, van, wind = extraction.found
    assert [n.title for n in (draw, cover, van, wind)] == [
        "Quick Draw",
        "Hard Cover",
        "Sleeping in A Van",
        "Second Wind",
    ]
    assert "These walls include" in " ".join(cover.notes)
    assert wind.notes[0] == "Luck: More ways to spend it (p. 130)."
    assert [scrap.text for scrap in extraction.left_out][-2:] == ["-Old Wen", "Combat"]


def test_a_name_heads_its_fields_and_the_last_entry_does_not_name_the_chart():
    extraction = read_text(STYLES)
    assert [(item.kind, item.title) for item in extraction.found] == [
        ("note", "Sweep"),
        ("note", "Throw*"),
        ("table", ""),
        ("note", "Judo"),
        ("note", "Aikido"),
    ]
    assert extraction.found[3].notes[0] == "Defense Only"
    assert extraction.left_out == ()


def test_a_long_text_with_no_headings_is_divided_by_subject_and_says_so():
    subjects = ["grenade blast scatter throw fuse", "stealth shadow noise watcher hide", "grapple hold choke lock pin"]
    random, shared = Random(1), ["dice", "roll", "target", "test", "the", "and"]
    paragraphs = [
        f"A {' '.join(random.choices(subject.split() + shared, k=110))}." for subject in subjects for _ in range(6)
    ]
    found = read_text("\n".join(paragraphs)).found
    assert [item.notes for item in found] == [tuple(paragraphs[at : at + 6]) for at in (0, 6, 12)]
    for item, subject in zip(found, subjects, strict=True):
        assert set(item.title.lower().split(", ")) <= set(subject.split())
        assert "no headings" in item.doubts[0].message


def test_range_bands_survive_a_copy_from_a_pdf_and_the_warning_is_given_once():
    text = """sHiP raNGe table|Near|Far|Utmost|guns|Swivel|Sailing in a gale|–3|0–5|6–10|11–15
        |Long Nine|0–20|21–90|91–1,200|Mortar/|Bomb Ketch 0–80|81–250|251–750
        |thrown Weapons|Harpoon|0–STR|To STR x 2 To STR x 4"""
    extraction = read_text("\n\n".join(line.strip() for line in text.split("|")))
    (table,) = extraction.tables
    assert (table.title, table.columns) == ("Ship Range Table", ("", "Near", "Far", "Utmost"))
    assert [row[0] for row in table.rows] == [
        "Guns",
        "Swivel",
        "Long Nine",
        "Mortar/Bomb Ketch",
        "Thrown Weapons",
        "Harpoon",
    ]
    assert table.rows[-1][1:] == ("0–STR", "To STR x 2", "To STR x 4")
    assert str(extraction.document()).count("cells were lost") == 1
