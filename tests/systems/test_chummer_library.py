import pytest

from gmkit import importing, systems
from gmkit.campaign.change import Change
from gmkit.campaign.fight import npcs, roster
from gmkit.campaign.party import cast
from gmkit.campaign.state import State
from gmkit.errors import InputError
from gmkit.printing.layout import Layout
from gmkit.printing.selection import choose
from gmkit.printing.source import Source
from gmkit.reference import read_pack
from gmkit.stat_blocks.boxes import fill_boxes
from gmkit.stat_blocks.vocabulary import vocabulary_of
from tests.chummer_data import write_folder


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "data")


@pytest.fixture
def pack(command, folder, tmp_path):
    command.json("import", folder, "-o", tmp_path / "library.toml")
    return tmp_path / "library.toml"


@pytest.fixture
def change(folder):
    change = Change("", State("Test", "sr4"))
    cast.keep_library(change, importing.read_folder(folder).pack)
    return change


def test_lookup_finds_an_item_with_its_book_and_page(command, pack):
    guns = command.json("lookup", "wasp", "--system", "sr4", "--pack", pack)[0]
    rows = {cells[0]: dict(zip(guns["columns"], cells, strict=True)) for cells in guns["rows"]}
    assert [rows["Wasp 9"][key] for key in ("Class", "DV", "RC", "Book")] == ["Assault rifle", "6P", "2", "SR4A p. 318"]
    assert (rows["Home Brew"]["DV"], "Pocket Tube" in rows) == ("7P", False)


def test_the_calculators_take_its_weapons_and_spells(command, pack):
    shot = "sr4.ranged --pool 8 --defense 1 --armor 0 --body 1 --hits attack=1 --hits defense=0 --hits soak=0"
    assert command.json("calc", *shot.split(), "--weapon", "home brew", "--pack", pack)["result"]["boxes"] == 8
    rules = systems.ruleset("sr4", (), [importing.read_folder(pack.parent / "data").pack])
    assert rules.table("spells").row("Hush").text("Range") == "Sight, area"
    assert rules.table("grenade-damage").row("Grenade: Thunder").text("Blast") == "-3 per m"
    assert rules.table("melee-weapons").row("Reed Blade").section == "Blades"


def test_books_are_chosen_by_code_or_title(command, folder, tmp_path):
    found = command.json("import", folder, "--books", "armoury", "-o", tmp_path / "some.toml")
    assert found["tables"] == {"Guns": 1, "Melee weapons": 1, "Vehicles and drones": 1}
    assert "nothing from a book 'XX'" in command.error("import", folder, "--books", "XX")


def test_a_damaged_file_is_named_and_the_rest_is_read(command, folder):
    (folder / "spells.xml").write_text("<chummer><spells>")
    found = command.json("import", folder)
    assert "spells.xml is left out" in found["unread"][0] and "Guns" in found["tables"]
    assert "not a Chummer data folder" in command.error("import", folder.parent.parent)


def test_the_add_box_takes_its_critters_and_vehicles(change):
    hound, wisp, mule, raven = roster.add(change, "Marsh Hound, fog wisp 4, mule, Raven")
    assert (hound.stats["passes"], hound.skills, hound.weapons[0].figures["damage"]) == (2, {"Dodge": 3}, "4P")
    assert "Powers: Fear\nBook: RW p. 9" in hound.notes
    assert (wisp.name, wisp.kind, wisp.stats["body"], wisp.skills) == ("Fog Wisp F4", "spirit", 5, {"Dodge": 4})
    assert (mule.kind, mule.stats["hardened"], raven.player) == ("drone", 8, True)
    assert npcs.library_names(change.rules, "HOU") == ["marsh hound"]
    with pytest.raises(InputError, match="needs a Force"):
        roster.add(change, "fog wisp")


def test_a_stat_block_and_its_card_take_its_gear_by_name(change):
    (who,) = roster.add(change, "npc Vex")
    assert fill_boxes(who, {"armor": "rain cape", "weapons": "wasp"}, vocabulary_of(change.rules)) == []
    (attack,) = change.rules.referee.card(who).attacks
    assert (who.stats["ballistic"], who.weapons[0].capacity, attack.damage) == (5, 30, "6P")


def test_the_default_prints_do_not_grow(pack):
    def chosen(*packs):
        return [each.entry for each in choose(Source(Layout(system="sr4"), packs), lambda entry: True, [])]

    assert chosen(read_pack(pack)) == chosen() != []


@pytest.mark.parametrize("system", systems.game_ids())
def test_each_game_ships_a_usual_cast_that_is_ready_to_fight(system):
    change = Change("", State("Test", system))
    names = npcs.npc_names(change.state)
    assert len(names) >= 20
    for name in names:
        (who,) = roster.add(change, f"npc {name}")
        card = change.rules.referee.card(who)
        assert card.figures and all(attack.size for attack in card.attacks if attack.use != "spell"), name
        assert "\n" not in who.notes, who.notes
    assert [each.player for each in roster.add(change, "fixer, police officer, guard dog, Fixer 9")] == [0, 0, 0, 1]
