"""Lookup, asked in players' words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit import systems
from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.shell.rolling import ways_to_roll
from gmkit.reference import Entry, english
from gmkit.reference.search import Index
from gmkit.rules import Combatant

INDEX = Index(
    [
        Entry("sprinting", "Sprinting", notes=("Each hit adds 2 m. A troll adds 3 m.",)),
        Entry("visibility", "Visibility", columns=("Light", "Dice"), rows=(("Glare", "-1"), ("Full darkness", "-6"))),
        Entry("cover", "Cover", notes=("A human shield is good cover.",)),
        Entry("electricity", "Electricity", notes=("A shock does Stun. Dump the charge into the ground.",)),
        Entry("first-aid", "First aid", steps=("Roll Logic.", "A medkit adds its rating.")),
        Entry("initiative", "Initiative", notes=("The highest score acts.",)),
        Entry("knockdown", "Knockdown", notes=("Damage above Body knocks a target prone.",)),
        Entry("spirits", "Spirits", notes=("A spirit has armor.",)),
        Entry("suppression", "Suppression", notes=("It takes 20 rounds.",)),
        Entry(
            "guns",
            "Guns",
            columns=("Gun", "Damage", "Range\nin metres"),
            rows=(("Pistol", "5P", "60"), ("Rifle", "7P", "550")),
        ),
    ]
)


@pytest.mark.parametrize(
    ("question", "entry", "answer"),
    [
        ("how fast can a troll sprint?", "sprinting", "A troll adds 3 m."),
        ("what’s the penalty in the dark", "visibility", "Full darkness: -6"),
        ("rifle dmg", "guns", "Rifle: Damage 7P; Range (in metres) 550"),
        ("how does a medkit help", "first-aid", "A medkit adds its rating."),
        ("firstaid", "first-aid", ""),
        ("who goes first", "initiative", "The highest score acts."),
        ("am I knocked down", "knockdown", "Damage above Body knocks a target prone."),
        ("suppressive fire", "suppression", "It takes 20 rounds."),
        ("do spirits have armour", "spirits", "A spirit has armor."),
        ("visibilty", "visibility", ""),
        ("intiative", "initiative", "The highest score acts."),
    ],
)
def test_the_entry_and_the_line_that_answers(question, entry, answer):
    best = INDEX.search(question)[0]
    assert (best.entry.id, best.answer) == (entry, answer)


@pytest.mark.parametrize(
    "question", ["dumpshock", "sprite", "humanity", "invisibility", "initiate", "buns", "mentor spirit"]
)
@pytest.mark.parametrize("typing", [False, True])
def test_a_topic_that_no_entry_has_is_not_taken_for_its_neighbour(question, typing):
    assert INDEX.search(question, typing=typing) == []


def test_the_answer_stays_while_the_question_is_typed_on():
    question = "sprinting for a troll with a pistol"
    for end in range(len("spr"), len("sprinting for a troll with a p") + 1):
        assert INDEX.search(question[:end], typing=True)[0].entry.id == "sprinting", question[:end]


@given(
    st.text(max_size=30)
    | st.lists(st.sampled_from(["how", "far", "gun", "the", "10", "him", "up", "'s", "é"])).map(" ".join)
)
def test_any_text_can_be_asked(text):
    for typing in (False, True):
        assert all(match.entry in INDEX.entries for match in INDEX.search(text, typing=typing))


def test_the_word_list_knows_english_in_either_spelling():
    assert english.frequency("the") > english.frequency("sprite") > english.frequency("spirte") == 0
    assert english.frequency("stabilise")


@pytest.mark.parametrize(
    ("system", "question", "entry"),
    [
        ("cpr", "how does autofire work", "fire-modes"),
        ("cpr", "can I dodge bullets", "dodging"),
        ("sr4", "can I dodge bullets", "defense-modifiers"),
        ("sr4", "bullets", "ammunition"),
        ("sr4", "cast magic", "spellcasting-sequence"),
        ("sr2", "cast magic", "spellcasting"),
        ("sr4", "unconscious", "condition-monitors"),
        ("sr4", "wound penalty", "condition-monitors"),
        ("sr4", "what does edge do", "edge"),
    ],
)
def test_the_games_own_entries(command, system, question, entry):
    assert command.json("lookup", question, "--system", system)[0]["id"] == entry


def test_under_a_title_of_several_topics_the_answer_is_about_the_one_that_was_asked(command):
    assert "thrown out of VR" in command.json("lookup", "dumpshock", "--system", "sr4")[0]["answer"]


def test_a_saved_npc_is_found_by_name(command, tmp_path):
    npc = Combatant("Mama Grey", stats={"charisma": 6}, skills={"Negotiation": 5})
    Campaign.create(tmp_path / "night.gmkit", State("Night", "sr4", {"sr4": GameState(npcs={npc.name: npc})})).close()
    best = command.json("lookup", "mama grey", "--campaign", tmp_path / "night.gmkit")[0]
    assert best["title"] == "Mama Grey" and ["Skills (dice)", "Negotiation 11"] in best["rows"]


@pytest.mark.parametrize(
    ("system", "text", "titles", "result"),
    [
        ("sr4", "12d6", ["12 dice for hits", "12d6, added up"], "hit"),
        ("sr4", "8 dice", ["8 dice for hits", "8d6, added up"], "hit"),
        ("sr4", "Roll 3D6", ["3 dice for hits", "3D6, added up"], "hit"),
        ("sr4", "9d6! vs 3", ["9 dice for hits, sixes again, threshold 3"], "hit"),
        ("sr4", "2d1+8", ["2d1+8"], "10"),
        ("sr2", "8 dice tn 4", ["8 dice against TN 4"], "success"),
        ("cpr", "d10+14 dv 15", ["a check at +14 against DV 15"], ""),
        ("cpr", "1d10 + 14", ["a check at +14", "1d10 + 14, added up"], ""),
        ("cpr", "3d6", ["3d6"], ""),
    ],
)
def test_typed_dice_follow_the_game(system, text, titles, result):
    rules = systems.ruleset(system)
    ways = ways_to_roll(rules, text)
    assert [way.title for way in ways] == titles
    rolled = ways[0].roll(rules)
    assert result in rolled["result"] and rolled["faces"]
    assert bool(rolled["verdict"]) == (" vs " in text or " dv " in text)


@pytest.mark.parametrize("text", ["", "roll", "dice", "dice pool", "d", "0 dice", "drain", "2 drones"])
def test_words_are_not_dice(text):
    assert ways_to_roll(systems.ruleset("sr4"), text) == []


def test_shadowrun_2_asks_for_the_target_number():
    assert ways_to_roll(systems.ruleset("sr2"), "8d6")[0].quick.asks == "target number"


def test_a_topic_without_an_entry_is_not_covered_and_has_its_page(command, monkeypatch):
    monkeypatch.setattr(systems, "entries", lambda *_: INDEX.entries)
    said = command.text("lookup", "how do implants work", "--system", "sr4").splitlines()
    assert said == [
        "Not covered: gmkit has no entry on 'how do implants work'.",
        "Implants: see SR4A p. 341-347.",
    ]
    assert command.json("lookup", "how do implants work") == []
    assert len(command.text("lookup", "knitting").splitlines()) == 1
