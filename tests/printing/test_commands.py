import subprocess
import sys

import pytest

from gmkit.campaign.state import GameState, State
from gmkit.campaign.storage.store import Campaign
from gmkit.rules import Combatant
from tests.chummer_data import tags
from tests.printing.paper_checks import sheets

PACK = '[[table]]\ntitle = "Bribes"\ncolumns = ["Who", "Cost"]\nrows = [["Doorman", "50"]]\n'
WITHOUT_PANGO = """
import sys, cffi
def refuse(self, name, *flags):
    raise OSError(f"cannot load library {name}")
cffi.FFI.dlopen = refuse
from gmkit.cli import main
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(PACK)
    (tmp_path / "layout.toml").write_text('system = "sr4"\npanels = 1\npaper = "a4"\nentries = ["difficulty"]')


def test_options_overrule_a_layout_and_a_pack_always_prints(command, tmp_path):
    said = command.text(
        "screen", "layout.toml", "-o", "out.pdf", "--paper", "Letter", "--landscape", "--pack", "mine.toml"
    )
    (page,) = sheets((tmp_path / "out.pdf").read_bytes())
    assert (page.width, page.height) == (792, 612)
    assert page.has("Difficulty")
    assert page.has("Bribes Who Cost Doorman 50")
    assert said.startswith("Wrote out.pdf: 1 page; panels ")


def test_json_tells_what_is_on_each_page(command):
    document = command.json("sheet", "layout.toml", "-o", "out.html")
    assert [(page["name"], page["size"], page["entries"]) for page in document["pages"]] == [
        ("Page 1", 9, ["difficulty"])
    ]


def test_a_game_that_only_a_pack_knows_prints(command, tmp_path):
    (tmp_path / "mine.toml").write_text('system = "Deep Space"\n' + PACK)
    command.text("sheet", "deep-space", "-o", "out.pdf", "--pack", "mine.toml")
    assert sheets((tmp_path / "out.pdf").read_bytes())[0].has("Deep Space quick reference")


def test_a_campaign_brings_its_rules_packs_and_npcs(command, tmp_path):
    game = GameState(["renouf.dodge"], npcs={"Mr Grey": Combatant(id="", name="Mr Grey", stats={"body": 7})})
    Campaign.create(tmp_path / "c.gmkit", State("Night", "sr2", {"sr2": game}, {"mine": PACK})).close()
    for product, wanted in (("handout", "Marc Renouf"), ("sheet", "Doorman"), ("cards", "Mr Grey")):
        command.text(product, "sr2", "-o", "out.html", "--campaign", "c.gmkit")
        assert wanted in (tmp_path / "out.html").read_text()
    assert "No house rule" in command.text(
        "handout", "sr2", "-o", "out.html", "--campaign", "c.gmkit", "--rules", "none"
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("screen sr9", "There is no game 'sr9'"),
        ("screen gone.toml", "Cannot read gone.toml"),
        ("screen mine.toml", "names no game"),
        ("screen sr4 --paper b9", "'b9' is no size"),
        ("screen sr4 --panels many", "panels"),
        ("screen sr4 --margin 100", "less than 45 mm"),
        ("screen sr4 --rules renouf", "no house rule 'renouf'"),
        ("screen sr4 --css gone.css", "Cannot read gone.css"),
        ("sheet sr4 --subjects cooking", "there is no 'cooking'"),
        ("cards sr4 --decks pets", "there is no 'pets'"),
        ("cards sr4 --card a3", "does not fit"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_the_old_file(command, tmp_path, words, cause):
    (tmp_path / "out.pdf").write_text("the last print")
    assert cause in command.error(*words.split(), "-o", "out.pdf")
    assert (tmp_path / "out.pdf").read_text() == "the last print"


def test_an_unknown_entry_is_an_error_but_one_whose_rule_is_off_is_only_named(command, tmp_path):
    (tmp_path / "layout.toml").write_text('system = "sr2"\nentries = ["difficulty", "renouf.dodge"]')
    assert "house rule is off: renouf.dodge" in command.text("sheet", "layout.toml", "-o", "out.html")
    (tmp_path / "layout.toml").write_text('system = "sr2"\nentries = ["nonsense"]')
    assert "no entry 'nonsense'" in command.error("sheet", "layout.toml", "-o", "out.html")


def test_the_output_never_replaces_an_input(command):
    assert "one of the files to read" in command.error("sheet", "layout.toml", "-o", "layout.toml")
    assert "Cannot write" in command.error("sheet", "layout.toml", "-o", "no/folder/out.html")


def test_without_pango_or_a_browser_it_says_what_to_install_and_html_still_works(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def run(output):
        words = [sys.executable, "-c", WITHOUT_PANGO, "screen", "layout.toml", "-o", output]
        return subprocess.run(words, capture_output=True, text=True)

    failed = run("out.pdf")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "apt install libpango" in failed.stderr
    assert ".html" in failed.stderr
    assert run("out.html").returncode == 0
    assert "data:font/ttf" in (tmp_path / "out.html").read_text()


def test_a_job_sheet_takes_its_character_from_a_file(command, tmp_path):
    heading, zoe = "Name,Body,Agility,Reaction,Willpower,Skills,Weapons\n", "Zoë,4,6,5,3,Pistols 5,Ares Predator IV\n"
    (tmp_path / "zoe.csv").write_text(heading + zoe, "utf-8")
    command.text("sheet", "sr4", "--job", "shooter", "--character", "zoe.csv", "-o", "out.pdf")
    (page,) = sheets((tmp_path / "out.pdf").read_bytes())
    assert page.has("Zoë: Shooter")
    assert page.has(f"Ares Predator IV (11) {100 * (1 - (2 / 3) ** 11):.0f}")
    (tmp_path / "two.csv").write_text(heading + zoe + zoe.replace("Zoë", "Brick"), "utf-8")
    assert "holds 2 characters" in command.error("sheet", "sr4", "--character", "two.csv", "-o", "out.pdf")
    assert "no character 'lost.csv'" in command.error("sheet", "sr4", "--character", "lost.csv", "-o", "out.pdf")


def test_a_character_of_another_game_gets_no_sheet(command, tmp_path):
    attributes = [
        tags("attribute", name=name, value=4, totalvalue=4)
        for name in ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG")
    ]
    (tmp_path / "zoe.chum").write_text(tags("character", tags("attributes", *attributes), "<name>Zoe</name>"))
    said = command.error("sheet", "sr2", "--character", "zoe.chum", "-o", "out.pdf")
    assert said == "gmkit: zoe.chum is a character of Shadowrun 4. Print it with: gmkit sheet sr4\n"
