"""The players' handout."""

from gmkit import systems
from gmkit.printing.handout import plan_handout
from gmkit.printing.layout import Item, Layout
from gmkit.printing.measure import Measure
from gmkit.printing.source import Source
from gmkit.reference import Override, Pack, PackRule
from tests.printing.made_up import every_set
from tests.printing.paper_checks import assert_sound, printed, sheets

HARDER = Override("difficulty", "sr4", "Hard", (("Threshold", "5"),))


def blocks(system, packs=(), **settings):
    plan = plan_handout(Source(Layout(system, **settings), packs), Measure())
    return [placed.shape.block for page in plan.pages for placed in page.placed]


def rows(found):
    return [[cell.words for cell in row.cells] for block in found for row in block.rows]


def test_each_rule_has_its_summary_and_author():
    rules, result = systems.ruleset("sr2", every_set("sr2")), printed("handout", "sr2", rules=every_set("sr2"))
    assert_sound(result, credits=[rules.game.notice])
    found = {placed.shape.block.key: placed.shape.block for page in result.plan.pages for placed in page.placed}
    assert len(rules.on) > 5
    for rule in rules.on:
        assert found[rule.id].intro.words.startswith(rules.summary(rule)[:60])
        assert rule.author in found[rule.id].credit


def test_a_built_in_rule_gives_old_figures_beside_new():
    told = rows(blocks("sr4", rules=("sr4a",)))
    for change in (["Long", "-2", "-3"], ["Extreme", "-3", "-6"], ["Good cover", "-4", "dropped"]):
        assert change in told
    assert ["Point-blank target", "-", "+2"] in told


def test_a_gms_own_rule_gives_its_figures_and_says_its_name_once():
    note = Override("buying-hits", "sr4", note="Never in a fight.")
    pack = Pack("My rules", rules=(PackRule("mine.mine", "My changes", overrides=(HARDER, note)),))
    (page,) = sheets(printed("handout", packs=[pack], rules=("mine.mine",)).data)
    assert page.has("Difficulty thresholds Before Now Hard 3 5")
    assert page.has("Never in a fight.")
    assert len(page.find("My changes")) == 1


def test_adopted_figures_are_told_and_can_be_left_off():
    adopted = [Pack("Adopted figures", overrides=(HARDER,))]
    assert rows(blocks("sr4", adopted)) == [["Hard", "3", "5"]]
    (block,) = blocks("sr4", adopted, entries=(Item("difficulty", hide=True),))
    assert "no house rules are in force" in block.notes[0].words


def test_a_summary_follows_the_gms_change_to_the_rules_figure():
    pack = Pack("mine", overrides=(Override("flanking", "cpr", "Flanking", (("Melee attacks", "+3"),)),))
    flanking = next(block for block in blocks("cpr", [pack], rules=("cpr-house.flanking",)) if block.intro)
    assert "+3 to melee attacks" in flanking.intro.words
