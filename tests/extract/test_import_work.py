"""What the Import view decides without a page: what arrives ticked, and which figures may be adopted."""

import json

import pytest

from gmkit.campaign.state import State
from gmkit.dashboards.imports import adopting
from gmkit.dashboards.imports.draft import Draft, with_left_out
from gmkit.dashboards.imports.shelf import Shelf
from gmkit.dice import TableDice
from gmkit.errors import TableError
from gmkit.extract import MAY_BE_PROSE, Doubt, Extraction, Found, LeftOut
from gmkit.reference import Override

ROWS = (("Low", "-2"), ("High", "-4"))


def test_what_may_be_prose_and_what_was_left_out_arrive_unticked():
    found = (Found("Cover", rows=ROWS, doubts=(Doubt("A row may be two."),)), Found(rows=ROWS, doubts=(MAY_BE_PROSE,)))
    extraction = Extraction("screen.pdf", found, left_out=(LeftOut("COMBAT"), LeftOut("17")))
    cover, prose, rest = Draft("Mine", "screen.pdf").new_items(with_left_out(extraction))
    assert [item.kept for item in (cover, prose, rest)] == [True, False, False]
    assert (rest.found.title, rest.found.notes) == ("Left out", ("COMBAT", "17"))


def test_an_import_left_open_in_the_first_release_is_still_there(tmp_path):
    shelf, draft = Shelf(tmp_path / "night.gmkit"), Draft("Mine", "screen.pdf")
    folder = shelf.new_upload("screen.pdf").parent.parent
    (folder / "draft.json").write_text(json.dumps(draft[:11]))
    assert shelf.load(shelf.released_draft()) == draft


def smg(column, text):
    return [Override("weapon-ranges", "sr2", "SMG", ((column, text),))]


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [("Extreme", "81+", "'81\\+' has no upper limit"), ("Medium", "400", "Medium 400 must be less than Long 80")],
)
def test_ranges_that_no_shot_could_use_are_refused(column, text, reason):
    with pytest.raises(TableError, match=reason):
        adopting.try_out(State("Night", "sr2"), smg(column, text))


def test_an_adopted_range_is_marked_in_the_working():
    state = State("Night", "sr2")
    adopting.try_out(state, smg("Medium", "45"))
    state.packs = adopting.with_adopted(state.packs, smg("Medium", "45"))
    rules = state.ruleset()
    inputs = {"dice": 6, "weapon": "Uzi III", "range": 42, "body": 4, "armor": 0}
    working = rules.calculator("sr2.ranged").run(rules, inputs, TableDice(1)).working
    assert [line.rule for line in working if line.label == "SMG ranges"] == [adopting.ADOPTED_PACK]
