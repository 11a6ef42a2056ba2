import json

import pytest
from pypdf import PdfReader

from gmkit.campaign import findable
from gmkit.campaign.change import Change
from gmkit.campaign.fight import encounters, npcs
from gmkit.campaign.notes import run_print, scenes
from gmkit.campaign.notes.note_links import Links
from gmkit.campaign.notes.note_text import read_note
from gmkit.campaign.party import contacts, staging
from gmkit.campaign.state import State
from gmkit.errors import InputError
from gmkit.printing.layout import Layout
from gmkit.printing.printer import Printer
from gmkit.printing.source import Source
from gmkit.reference.search import Index
from gmkit.stat_blocks.boxes import fill_boxes
from gmkit.stat_blocks.vocabulary import vocabulary_of

CLUES = "| {} | Word on the street |\n|---|---|\n| 0 | Nothing |\n| 1-2 | A name |\n| 3+ | An address |\n"


@pytest.fixture
def change():
    change = Change("", State("Low Tide", "sr4"))
    npcs.rename_npc(change, npcs.new_npc(change, "street samurai"), "Mara Voss (2)")
    encounters.prepare(change, "Dock ambush", "ganger x2")
    return change


def links(change, text):
    pieces = list(Links(change.state).pieces(text))
    assert "".join(piece for piece, _ in pieces) == text
    return [(piece, *link[:3]) for piece, link in pieces if link]


def test_dice_and_names_in_a_note_are_links(change):
    assert links(change, "Mara Voss rolls 8 dice and has 2d6x100. 3 gangers begin the dock ambush; see Surprise.") == [
        ("Mara Voss", "npc", "Mara Voss (2)", 0),
        ("8 dice", "dice", "8 dice", 0),
        ("2d6x100", "dice", "2d6x100", 0),
        ("3 gangers", "npc", "Ganger", 3),
        ("dock ambush", "encounter", "Dock ambush", 0),
        ("Surprise", "rule", "surprise", 0),
    ]
    assert links(change, "To her surprise, droid R2d2 and the 3rd floor were gone.") == []


@pytest.mark.parametrize(
    ("heading", "result", "earned"),
    [("Hits", None, 0), ("Hits", 0, 1), ("Successes", 2, 2), ("Hits", 9, 3), ("DV", 3, 2), ("Price", 9, 0)],
)
def test_a_table_of_clues_gives_up_the_rows_that_a_result_earns(heading, result, earned):
    (table,) = read_note(CLUES.format(heading)).children
    assert len(table.earned(result)) == earned


def test_html_and_addresses_in_a_note_stay_text():
    note = read_note(
        "<script>alert(1)</script>\n\n[a](https://example.com) ![b](https://example.com/b.png) <img src=x>"
    )
    assert {node.tag for node in note.walk()} == {"div", "p", ""}
    assert "<script>" in note.words and "example.com" not in json.dumps(note)


def test_a_markdown_file_gives_a_scene_for_each_heading(change):
    assert scenes.add_document(change, "Job", "# Job\nIntro\n## Meet\nTalk\n### Bar\n## Meet\nRun") == [
        "Job",
        "Meet",
        "Meet 2",
    ]
    assert change.game.scenes[1].text == "Talk\n### Bar"


def test_lookup_finds_notes_contacts_and_npcs(change):
    scenes.add(change, "The meet", "The password is **marzipan**.")
    contacts.add(change, "Old Quill")
    contacts.edit(change, 0, "Loyalty", "3")
    index = Index(findable.entries(change.state).values())
    note, contact, npc = (index.search(words)[0].entry for words in ("marzipan", "quill", "voss"))
    assert (note.id, contact.rows) == ("note:The meet", (("Loyalty", "3"),))
    assert ("Ares Predator IV", "Dice 13") in [(name, text.split(",")[0]) for name, text in npc.rows]
    with pytest.raises(InputError, match="not a rating"):
        contacts.edit(change, 0, "Loyalty", "high")


def test_an_npc_is_copied_and_edited_outside_a_fight_and_can_be_an_encounter(change):
    copy = change.game.npcs[npcs.new_npc(change, "Mara Voss (2)")]
    typed = {"reaction": "4(7)", "skill:Firearms": "2", "more skills": "Pistols 5 (Revolvers +2), perc 1"}
    assert fill_boxes(copy, typed, vocabulary_of(change.rules), strict=True) == []
    assert [copy.skill(name) for name in ("Automatics", "Pistols", "Perception")] == [2, 5, 1]
    assert (copy.stats["reaction"], change.game.npcs["Mara Voss (2)"].stats["reaction"]) == (7, 6)
    encounters.start(change, staging.make_encounter(change, "Mara Voss (2)"))
    assert [each.name for each in change.game.fight.combatants] == ["Mara Voss 1", "Mara Voss 2"]


def test_the_printed_run_has_its_notes_and_a_card_for_each_of_the_cast(change, tmp_path):
    scenes.add(change, "The meet", "A fixer waits.\n\n" + CLUES.format("Hits"))
    source = Source(Layout(system="sr4"), (), run_print.entries(change.state), run_print.people(change.state))
    (tmp_path / "run.pdf").write_bytes(Printer("run", source).pdf().data)
    notes, cards = (page.extract_text() for page in PdfReader(tmp_path / "run.pdf").pages)
    assert all(words in notes for words in ("The meet", "A fixer waits.", "An address"))
    assert all(name in cards for name in ("Mara Voss", "Fixer", "Ganger"))
    assert all(words in cards for words in ("Initiative", "Physical", "Ingram Smartgun X 13"))


def test_a_numbered_list_prints_as_steps_in_its_place():
    change = Change("", State("", "sr4"))
    scenes.add(change, "Dock", "Fog.\n\n1. Knock\n2. Wait\n\nThen run.")
    assert [(entry.steps, entry.notes) for entry in run_print.entries(change.state)] == [
        ((), ("Fog.",)),
        (("Knock", "Wait"), ("Then run.",)),
    ]
