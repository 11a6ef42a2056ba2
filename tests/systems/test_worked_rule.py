"""The rule that docs/architecture.md works through, added as one new file to a copy of the package."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

ROOT = Path(__file__).parents[2]
SECTION = (
    (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding a house rule")[2].partition("\n## ")[0]
)
FILE, TEXT = re.search(r"`(\S+\.py)`:\n\n```python\n(.*?)```", SECTION, re.S).groups()
COMMANDS = {words[1]: words[1:] for words in map(shlex.split, re.findall(r"^gmkit .*", SECTION, re.M))}
RULE = "mine.point-blank"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newcomer")
    shutil.copytree(ROOT / "gmkit", folder / "gmkit")
    assert not (folder / FILE).exists()
    (folder / FILE).write_text(TEXT, "utf-8")
    return folder


def run(copy, *words):
    """`python -m` looks in its working folder first, so this is the copy's gmkit."""
    return subprocess.run([sys.executable, "-m", "gmkit", *words], cwd=copy, capture_output=True, encoding="utf-8")


def document(copy, *words):
    done = run(copy, *words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_is_listed_after_the_built_in_rules(copy):
    assert document(copy, *COMMANDS["rules"])[-1]["id"] == RULE


def test_it_lowers_the_target_number_at_2_metres_and_is_credited(copy):
    close = document(copy, *COMMANDS["calc"])
    assert close["result"]["tn"] == 3
    assert [(line["label"], line["value"]) for line in close["working"] if line["rule"] == RULE] == [
        ("Point blank", -1)
    ]
    assert document(copy, *COMMANDS["calc"], "--range", "3")["result"]["tn"] == 4


def test_it_changes_the_odds(copy):
    outcomes = document(copy, *COMMANDS["odds"])["outcomes"]
    assert sum(each["p"] for each in outcomes if not each["result"]["hit"]) == pytest.approx((2 / 6) ** 6)


def test_lookup_finds_it(copy):
    assert document(copy, *COMMANDS["lookup"])[0]["id"] == RULE


def test_the_handout_prints_it(copy):
    done = run(copy, *COMMANDS["handout"])
    assert done.returncode == 0, done.stderr
    text = " ".join(pypdfium2.PdfDocument(copy / "handout.pdf")[0].get_textpage().get_text_range().lower().split())
    assert "point blank" in text and "a shot from 2 metres or less" in text


def test_grenades_are_unchanged(copy):
    inputs = {
        "dice": "6",
        "grenade": "Offensive",
        "target": "name=Guard,metres=3,body=4,armor=3",
        "strength": "4",
        "range": "2",
        "seed": "1",
    }
    options = [word for name, value in inputs.items() for word in (f"--{name}", value)]
    with_it, book = (document(copy, "calc", "sr2.grenade", "--rules", rules, *options) for rules in ("mine", "none"))
    assert with_it == book
    assert book["result"]["tn"] == 4


def test_a_mistake_in_it_gets_a_message_and_no_traceback(copy):
    (copy / FILE).write_text(TEXT.replace("play: Play, ", ""), "utf-8")
    try:
        done = run(copy, *COMMANDS["calc"])
    finally:
        (copy / FILE).write_text(TEXT, "utf-8")
    assert done.returncode == 2
    assert re.search(r"point_blank\.py, line \d+: .*must take \(play, shot, tn\)", done.stderr)
    assert "Traceback" not in done.stderr
