"""A save of our own making, with the keys and quirks of Chummer's."""

import pytest

from gmkit.campaign import bout, characters, roster
from gmkit.campaign.form import Form
from gmkit.campaign.state import State
from gmkit.campaign.store import Change
from gmkit.errors import FileError


def tags(name, /, *inner, **values):
    return f"<{name}>{''.join(f'<{key}>{value}</{key}>' for key, value in values.items())}{''.join(inner)}</{name}>"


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
    assert any("Perception has +3 dice" in line for line in found["unread"])


def test_a_weapon_that_no_table_has_fills_the_calculator():
    change = Change("", State("Test", "sr4"))
    characters.bring_in(change, read(SAVE.encode("utf-16")))
    (target,) = roster.add(change, "ganger")
    filled = bout.Filled(
        change.state, Form("sr4.ranged", actor=change.game.fight.combatants[0].id, targets=[target.id])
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
