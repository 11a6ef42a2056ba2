"""A whole invented adventure as a PDF: two columns, running heads, and blocks that cross both."""

import pytest
from PIL import Image
from weasyprint import HTML

from gmkit.campaign.storage.store import Campaign

STYLE = """<style>
@page { size: 160mm 150mm; margin: 16mm 10mm; @top-center { content: "Low Tide " counter(page); font-size: 8pt } }
body { columns: 2; column-fill: auto; font: 9pt sans-serif } h3 { font-size: 9pt; margin: 8pt 0 0 } p { margin: 0 }
.story { text-indent: 1.5em } table { width: 100%; text-align: center; font-size: 7pt; border-spacing: 0 }
</style>"""
STORY = (
    "<p class=story>" + "She has been at the docks for a long time, and it shows in all that she does. " * 3 + "</p>"
)
NAMES = [f"{first} {last}" for first in ("Mara", "Ivo", "Sunny") for last in ("Voss", "Okafor", "Lind")]


def block(place, name):
    magic = "4" if place % 2 else ""
    cells = [2 + place % 5, 3, "4(5)", 2, 3, 4, 1, 2, magic, 3, 9, 1]
    return (
        f"<h3>{name}</h3><p>Human Female; Connection Rating 2</p><table><tr><th>"
        + "<th>".join(["B", "A", "R", "S", "C", "I", "L", "W", "M", "EDG", "INIT", "IP"])
        + f"<tr><td>{'<td>'.join(map(str, cells))}</table>"
        "<p><b>Active Skills:</b> Pilot Ground Craft: 3; Unarmed Combat: 2; Data Search: 4; Electronic Warfare: 1; "
        "First Aid: 5</p><p><b>Gear:</b> Armor Jacket, Ruger Super Warhawk (w/ laser sight), Survival Knife</p>" + STORY
    )


@pytest.fixture(scope="module")
def adventure(tmp_path_factory):
    path = tmp_path_factory.mktemp("adventure") / "low-tide.pdf"
    blocks = "".join(block(place, name) for place, name in enumerate(NAMES))
    HTML(string=f"{STYLE}<h2>The job</h2>{STORY * 3}<h2>Cast</h2>{blocks}").write_pdf(path)
    return path


def test_every_block_is_read_with_its_page(command, adventure):
    cast = command.json("import", adventure)
    assert [each["name"] for each in cast] == NAMES
    for place, each in enumerate(cast):
        assert list(each["attributes"].values())[:8] == [2 + place % 5, 3, 5, 2, 3, 4, 1, 2]
        assert (each["attributes"].get("magic"), each["attributes"]["edge"]) == (4 if place % 2 else None, 3)
        assert list(each["skills"].values()) == [3, 2, 4, 1, 5]
        assert [weapon["name"] for weapon in each["weapons"]] == ["Ruger Super Warhawk", "Survival knife"]
        assert each["notes"].endswith(f"From low-tide.pdf, page {each['page']}.")
        assert "Low Tide" not in each["notes"] and each["notes"].count("docks") == 3
    assert cast[-1]["page"] > 2


def test_the_cast_is_kept_as_npcs_and_pages_can_be_chosen(command, adventure, tmp_path):
    first_page = command.json("import", adventure, "--pages", "1", "--into", tmp_path / "run.gmkit")
    with Campaign.open(tmp_path / "run.gmkit") as campaign:
        game = campaign.state.game
    assert list(game.npcs) == [each["name"] for each in first_page] == NAMES[: len(first_page)] != NAMES
    assert not game.fight.combatants


def test_a_scan_is_called_one(command, tmp_path):
    Image.new("L", (600, 800), 200).save(tmp_path / "scan.pdf")
    assert "It is a scan" in command.error("import", tmp_path / "scan.pdf")
