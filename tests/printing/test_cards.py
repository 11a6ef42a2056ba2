"""What a card says."""

from gmkit.printing.cards import plan_cards
from gmkit.printing.layout import Layout
from gmkit.printing.measure import Measure
from gmkit.printing.source import Source
from gmkit.reference import Entry, Pack
from gmkit.rules import Combatant, Weapon


def cards(system, *more, **settings):
    plan = plan_cards(Source(Layout(system, **settings), *more), Measure())
    return [placed.shape.block for page in plan.pages for placed in page.placed]


def card(system, title, deck):
    blocks = cards(system, decks=(deck,))
    face = next(block for block in blocks if block.title == title)
    return face, " ".join(
        text.words for block in blocks if block.key.startswith(face.key + "/") for text in block.texts()
    )


def rows(block):
    return [[cell.words for cell in row.cells] for row in block.rows]


def tiles(block):
    return {tile.label: tile.value.words for tile in block.tiles}


def test_a_guns_card_has_its_ranges_and_rounds():
    predator, _ = card("sr4", "Ares Predator IV", "weapons")
    assert [metres for _, metres in rows(predator)] == ["5", "20", "40", "60"]
    assert [boxes.size for boxes in predator.boxes] == [15]
    assert rows(card("cpr", "Heavy pistol", "weapons")[0])[:2] == [["0-6", "13"], ["7-12", "15"]]


def test_an_npcs_card_has_boxes_summed_pools_initiative_and_damage():
    stats = {"body": 5, "agility": 4, "reaction": 3, "strength": 5, "intuition": 2, "willpower": 3}
    who = Combatant("Tusk", stats=stats | {"ballistic": 6, "impact": 4}, skills={"Pistols": 3, "Blades": 2})
    who.weapons = [Weapon("Colt Manhunter", 16), Weapon("Katana")]
    table = Entry("cast", "Cast", "sr4", "NPCs", ("NPC", "Note"), (("Tusk", "-"),), cards="npcs")
    tusk = next(block for block in cards("sr4", (), [table], [who], decks=("npcs",)) if block.title == "Tusk")
    assert tiles(tusk) == {"Initiative": "5", "Passes": "1", "Defense": "3", "Armor": "6/4", "Soak": "11"}
    assert [(boxes.label, boxes.size) for boxes in tusk.boxes] == [("Physical", 11), ("Stun", 10)]
    gun, sword = rows(tusk)
    assert (gun[1], gun[2][:9]) == ("8", "5P, AP -1")  # Agility 4 + Pistols 3 + laser sight 1
    assert sword == ["Katana", "6", "6P, AP -1, Reach 1"]  # Strength 5 / 2, rounded up, + 3


def test_the_other_games_sum_their_npcs_too():
    ganger, _ = card("sr2", "Ganger", "npcs")
    assert (tiles(ganger)["Initiative"], rows(ganger)[1]) == ("3+1D6", ["Knife", "3", "3L"])
    ganger, _ = card("cpr", "Ganger", "npcs")
    assert (tiles(ganger)["Initiative"], rows(ganger)[0][:2]) == ("+6", ["Heavy pistol", "10"])


def test_a_spell_says_what_it_does_and_has_no_other_spells_note():
    fireball, aside = card("sr4", "Fireball", "spells")
    said = " ".join(text.words for text in fireball.texts())
    assert "half Impact" in said
    assert "Heal" not in said + aside


def test_an_injurys_effect_is_its_largest_text():
    assert card("cpr", "Broken Leg", "injuries")[0].headline.words == "MOVE -4"


def test_short_rows_share_a_card():
    assert len([block for block in cards("sr4") if block.key.startswith("melee-weapons") and block.title]) < 8


def test_a_folded_table_is_not_cut_between_its_halves():
    columns = ("NPC Level", "Value of Gear") * 3
    body = (("1", "900 gp", "3", "2,500 gp", "5", "45,000 gp"), ("2", "2,000 gp", "4", "3,300 gp", "", ""))
    pack = Pack("d20", entries=(Entry("gear", "Gear", "d20", "", columns, body),))
    levels = [row for block in cards("d20", [pack], card="50x90mm") for row in rows(block)]
    assert levels == [["1", "900 gp"], ["2", "2,000 gp"], ["3", "2,500 gp"], ["4", "3,300 gp"], ["5", "45,000 gp"]]
