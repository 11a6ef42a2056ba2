from dataclasses import replace

import pytest

from gmkit import systems
from gmkit.dashboards.print.edits import spelled_out
from gmkit.printing.layout import Item, Layout
from gmkit.printing.measure import Measure
from gmkit.printing.screen import plan_screen
from gmkit.printing.selection import cut_to_common_rows
from gmkit.printing.source import Source
from gmkit.reference import Entry, Override, Pack, PackRule, changed_by, marked
from tests.printing.made_up import every_set, made_up
from tests.printing.paper_checks import MM, assert_sound, assert_whole, printed, sheets


def planned(system="sr4", packs=(), **settings):
    return plan_screen(Source(Layout(system, **settings), packs), Measure())


def places(plan):
    return {p.shape.block.key: (page.panel, p.column, round(p.y, 1)) for page in plan.pages for p in page.placed}


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_the_sr4_screen_is_four_whole_full_panels(paper, size):
    rules, result = systems.ruleset("sr4"), printed("screen", paper=paper)
    pages = assert_sound(result, credits=[rules.game.notice])
    assert [(round(page.width), round(page.height)) for page in pages] == [size] * 4
    source = Source(Layout("sr4"))
    assert_whole(pages, [cut_to_common_rows(source, entry) for entry in source.entries.values() if entry.screen == 1])
    assert result.rounds == 1
    assert all(note.startswith("No room for these extras") for note in result.notes)
    for page in pages:
        # By the page's own text: the share of squares, two lines high and a third of the page wide, that hold some.
        squares = {(int(3 * g.left / page.width), int(g.top // 22)) for g in page.glyphs}
        assert len(squares) >= 0.85 * 3 * (page.height - 20 * MM) / 22


@pytest.mark.parametrize("system", systems.game_ids())
@pytest.mark.parametrize("with_rules", [False, True])
@pytest.mark.parametrize("settings", [{}, {"paper": "a4", "landscape": True}, {"panels": 3}], ids=str)
def test_default_screens_are_full_and_name_what_they_leave(system, with_rules, settings):
    switches = every_set(system) if with_rules else ()
    plan = planned(system, rules=switches, **settings)
    assert [page.panel for page in plan.pages if page.panel] == list(range(1, settings.get("panels", 4) + 1))
    assert min(page.fill for page in plan.pages if page.panel) >= 0.85
    on_panels = {key for key, (panel, _, _) in places(plan).items() if panel}
    rules = systems.ruleset(system, switches)
    for entry in rules.entries.values():
        if entry.screen == 1:
            assert entry.id in (places(plan) if "panels" in settings else on_panels)
        if entry.screen and entry.id not in on_panels:
            assert any(entry.title in note for note in plan.notes)
    shown = [rules.entries[key] for key in places(plan)]
    told = {entry.rule for entry in shown} | {changed_by(text) for entry in shown for text in entry.texts()}
    assert all(rule.id in told or rule.title in plan.notes[-1] for rule in rules.on)


def test_subjects_stay_on_one_panel_where_they_can():
    tables = [entry._replace(system="ours") for entry in made_up(32, 1, subjects=8)]
    plan = planned("ours", [Pack("ours", entries=tuple(tables))])
    assert sum(len(page.heads) for page in plan.pages) <= 9
    assert min(placed.shape.size for page in plan.pages for placed in page.placed) >= 9


def test_pack_tables_that_do_not_fit_follow_and_are_named():
    tables = tuple(entry._replace(subject="", screen=0) for entry in made_up(40, 2))
    plan = planned(packs=[Pack("mine", entries=tables)])
    assert len(plan.pages) > 4
    assert all(places(plan)[entry.id][0] == 0 and entry.title in plan.notes[0] for entry in tables)
    assert {key: place for key, place in places(plan).items() if place[0]} == places(planned())


def test_a_small_pack_table_joins_the_panels():
    plan = planned(packs=[Pack("mine", entries=(Entry("bribes", "Bribes", notes=("50 for a doorman.",)),))])
    assert len(plan.pages) == 4
    assert "bribes" in places(plan)


@pytest.mark.parametrize("system", systems.game_ids())
def test_a_layout_that_spells_a_screen_out_prints_the_same(system):
    plan = planned(system)
    again = plan_screen(Source(spelled_out(Layout(system), plan)), Measure())
    assert places(again) == places(plan)


def test_a_house_rule_switched_on_later_reaches_an_arranged_screen():
    layout = replace(spelled_out(Layout("sr2"), planned("sr2")), rules=("mine.bribes",))
    pack = Pack("mine", rules=(PackRule("mine.bribes", "Bribes", "Any doorman takes 50."),))
    assert places(plan_screen(Source(layout, [pack]), Measure()))["mine.bribes"][0]


def test_a_locked_entry_stays_whatever_else_changes():
    tables = made_up(24, 5)
    lock = Item("t3", panel=2, column=2, span=1, top=100.0)
    found = []
    for count in (8, 24):
        pages = assert_sound(printed("screen", tables=tables[:count], entries=(lock,), start="default", panels=2))
        (title,) = pages[1].find(tables[3].title)
        found.append(title)
    assert found[0].left == pytest.approx(found[1].left, abs=4)
    assert found[0].top == pytest.approx(found[1].top, abs=4)
    assert pages[1].width / 3 < title.left < pages[1].width / 2


def test_locks_that_collide_or_hang_over_the_foot_still_print_whole():
    tables = made_up(6, 5)
    locks = tuple(
        Item(entry.id, panel=1, column=1, top=top) for entry, top in zip(tables, (0, 0, 5, 900, 900, 250), strict=True)
    )
    assert_whole(assert_sound(printed("screen", tables=tables, entries=locks, panels=2)), tables)


def test_an_insert_has_cut_marks_at_its_size_and_a_true_ruler():
    (page,) = assert_sound(printed("screen", tables=made_up(5), panels=1, panel_size="6x8in"))
    assert (page.width, page.height) == (612, 792)
    lines = [[round(n) for n in each.get_bounds()] for each in page.page.get_objects()]
    upright = {left for left, bottom, right, top in lines if right - left <= 1 and top - bottom > 10}
    flat = {bottom for left, bottom, right, top in lines if top - bottom <= 1 and 10 < right - left < 20}
    assert (upright, flat) == ({90, 522}, {108, 684})
    ticks = [left for left, bottom, right, top in lines if right - left <= 1 and 3 <= top - bottom <= 5]
    assert page.has("5 cm")
    assert max(ticks) - min(ticks) == pytest.approx(50 * MM, abs=1)
    assert all(90 < glyph.left < 522 and 108 < glyph.top < 684 for glyph in page.glyphs)


def test_a_panel_larger_than_the_paper_is_made_of_pieces():
    tables = made_up(14)
    pages = assert_sound(printed("screen", tables=tables, panels=1, paper="a4", panel_size="a3", landscape=True))
    assert [page.has(f"Panel 1, part {n}") for n, page in enumerate(pages, 1)] == [True, True]
    assert_whole(pages, tables)


def test_the_players_side_has_the_house_rules_and_no_npcs():
    plan = planned("sr2", rules=("renouf.dodge",), players=True)
    theirs = [placed.shape for page in plan.pages if page.side == "players" for placed in page.placed]
    assert [page.side for page in plan.pages] == ["gm"] * 4 + ["players"] * 4
    assert "renouf.dodge" in [shape.block.key for shape in theirs]
    assert not [shape for shape in theirs if shape.block.subject == "NPCs" or shape.size < 10]


def test_changed_and_unconfirmed_cells_are_marked_and_explained():
    table = Entry(
        "t", "Bribes", "sr4", columns=("Who", "Cost"), rows=(("Cop", "200"), ("Clerk", marked("75", unconfirmed=True)))
    )
    pack = Pack("Seattle", entries=(table,), overrides=(Override("t", row="Cop", cells=(("Cost", "350"),)),))
    (page,) = sheets(printed("screen", packs=[pack], entries=(Item("t"),), panels=1, theme="low-ink").data)
    for text in ("Cop 350†", "Clerk 75?", "† Seattle", "† house rule", "? not confirmed"):
        assert page.has(text)
    assert all(red == green == blue for _, (red, green, blue) in page.picture(1).getcolors(1 << 16))


def test_hidden_rows_and_columns_are_left_out():
    rows = (("Street", "", ""), ("Cop", "200", "risky"), ("Office", "", ""), ("Clerk", "75", "safe"))
    table = Entry("t", "Bribes", columns=("Who", "Cost", "Risk"), rows=rows)
    item = Item("bribes", hide_rows=("cop", "Judge"), hide_columns=("Risk",))
    result = printed("screen", tables=[table], entries=(item,), panels=1)
    assert sheets(result.data)[0].has("Bribes Who Cost Office Clerk 75")
    assert result.notes == ["'Bribes' has no row 'Judge' to hide."]
