"""Layouts of real screens that mislead: what only looks like a table, and tables that hide."""

from io import BytesIO
from itertools import chain

import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject, TextStringObject

from gmkit.extract import MAY_BE_PROSE
from tests.extract.producers import Canvas, saved, stream_pdf
from tests.extract.scoring import read
from tests.extract.test_crowded_pages import COVER, RANGES, TASKS, found, set_rows


def rows_at(canvas, rows, x, y, step=70, header=True):
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            if text:
                canvas.text(x + step * column, y + 12 * number, text, bold=header and number == 0)
    return canvas


def doubts(pdf, folder):
    return " ".join(doubt.message for table in read(pdf, folder).tables for doubt in table.doubts)


def test_titles_at_the_left_of_stacked_tables(tmp_path):
    canvas = Canvas()
    for title, rows, y in (("Cover", COVER, 100), ("Ranges", RANGES, 165)):
        canvas.text(40, y + 6 * (len(rows) - 1), title, bold=True)
        rows_at(canvas, rows, 100, y, header=False).rule(98, y + 3, 280, y + 3)
    assert found(canvas.pdf(), tmp_path) == [("Cover", COVER), ("Ranges", RANGES)]


def test_the_label_of_a_group_of_rows_is_no_title(tmp_path):
    canvas = rows_at(Canvas(), [["Kind", "Task", "Target"]], 30, 88)
    for label, y in (("Mind", 100), ("Body", 148)):
        canvas.text(30, y, label, bold=True)
        rows_at(canvas, TASKS, 100, y, header=False)
    ((title, rows),) = found(canvas.pdf(), tmp_path)
    assert (title, len(rows), rows[1]) == ("", 9, ["Mind", "Easy", "10"])


def test_a_table_folded_in_four_whose_first_row_is_empty(tmp_path):
    canvas = Canvas()
    canvas.text(40, 85, "Wealth", size=12, bold=True)
    parts = [[["Level", "Gold"], *([str(n), f"{n}00"] for n in range(first, first + 4))] for first in (1, 5, 9, 13)]
    parts[0][1] = ["", ""]
    for number, part in enumerate(parts):
        rows_at(canvas, part, 40 + 110 * number, 100, step=35)
    assert found(canvas.pdf(), tmp_path) == [("Wealth", [list(chain(*row)) for row in zip(*parts, strict=True)])]


@pytest.mark.parametrize(
    ("heads", "figures", "cells"),
    [("B A R S C I L W", "4 3 5(7) 3 2 4 2 3", 8), ("M WS BS S T W", "4 35 30 3 3 (5) 12", 6)],
)
def test_a_stat_line_typed_with_single_spaces(heads, figures, cells, tmp_path):
    canvas = Canvas()
    canvas.text(50, 85, "Ganger", size=12, bold=True)
    canvas.text(50, 100, heads, bold=True)
    canvas.text(50, 112, figures)
    ((title, (columns, row)),) = found(canvas.pdf(), tmp_path)
    assert (title, columns, len(row), " ".join(row)) == ("Ganger", heads.split(), cells, figures)


def test_numbered_footnotes_are_notes(tmp_path):
    canvas = set_rows(Canvas(), COVER)
    notes = ["Not against a grenade.", "Only if the target is unseen.", "Add one for fog."]
    for number in (1, 2, 3):
        canvas.text(50 + canvas.width(COVER[number][0], 9), 97 + 12 * number, str(number), size=5)
    for number, note in enumerate(notes, 1):
        canvas.text(50, 155 + 8 * number, str(number), size=7)
        canvas.text(64, 155 + 8 * number, note, size=7)
    (table,) = read(canvas.pdf(), tmp_path).found
    assert table.notes == tuple(f"{mark} {note}" for mark, note in zip("¹²³", notes, strict=True))


def test_a_few_lines_of_prose_in_two_columns_are_read_down_each(tmp_path):
    left = [
        "A good leader has the gang hide",
        "behind whatever is at hand. He will",
        "keep the best shots at the back, and",
    ]
    right = ["send the others round the side. If", "he falls they run for the nearest", "door, and do not come back."]
    extraction = read(rows_at(Canvas(), zip(left, right, strict=True), 50, 100, 170, False).pdf(), tmp_path)
    assert [item.notes for item in extraction.found] == [(" ".join(left + right),)]


def test_a_list_with_figures_may_be_prose(tmp_path):
    canvas = Canvas()
    canvas.text(50, 85, "Sneaking", size=12, bold=True)
    rows_at(canvas, [[f"a) {task} ground", target] for task, target in TASKS], 50, 100, 120, False)
    assert [table.doubts[0] for table in read(canvas.pdf(), tmp_path).tables] == [MAY_BE_PROSE]


def test_a_tag_before_a_title_is_no_header_and_is_kept(tmp_path):
    canvas = Canvas()
    canvas.text(50, 85, "CBT", size=7)
    canvas.text(75, 85, "Hard tasks", size=12)
    (table,) = read(set_rows(canvas, TASKS, header=False).pdf(), tmp_path).found
    assert (table.title, len(table.rows), table.notes) == ("Hard tasks", 4, ("CBT",))


def test_the_nearest_heading_is_the_title_though_it_has_commas(tmp_path):
    canvas = Canvas()
    canvas.text(50, 50, "APPRAISE", size=11, bold=True)
    canvas.text(50, 64, "It takes a minute, and there is no second try for the same thing.", size=11)
    canvas.text(50, 84, "BALANCE (DEX, UNTRAINED, ARMOUR)", size=11, bold=True)
    assert found(set_rows(canvas, COVER).pdf(), tmp_path) == [("BALANCE (DEX, UNTRAINED, ARMOUR)", COVER)]


def test_two_footnotes_on_one_line_are_no_row(tmp_path):
    canvas = rows_at(Canvas(), RANGES, 50, 100)
    canvas.text(50, 148, "* Only from cover")
    canvas.text(135, 148, "** Twice in the dark")
    assert found(canvas.pdf(), tmp_path) == [("", RANGES)]


def test_a_plain_table_has_no_doubts(tmp_path):
    assert doubts(set_rows(Canvas(), COVER).pdf(), tmp_path) == ""


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ([*RANGES, ["Spear", "", ""]], "may be a note or a title"),
        ([*RANGES, ["Net", "2", "6"], ["Dart", "4", "9"], ["Tool", "Cost", "Bulk"], ["Axe", "3", "2"]], "header of"),
        ([[*row, ""] for row in RANGES] + [["Net", "2", "6", "Rare"]], "nearly empty"),
    ],
)
def test_the_traces_of_a_mistake_are_doubts(rows, doubt, tmp_path):
    assert doubt in doubts(rows_at(Canvas(), rows, 50, 100).pdf(), tmp_path)


def note_of(content, folder, font="Helvetica"):
    title = "BT /F1 14 Tf 50 700 Td (Swarms) Tj ET "
    (note,) = read(stream_pdf(f"{title} BT /F0 10 Tf 50 680 Td {content} ET", (font, "Helvetica-Bold")), folder).found
    return note.notes[0]


def test_a_narrow_space_that_is_drawn_by_itself_is_kept(tmp_path):
    assert note_of("(Handful) Tj [160 ( )] TJ (of) Tj [160 ( )] TJ (insects) Tj", tmp_path) == "Handful of insects"


def test_a_letter_that_overhangs_does_not_hide_the_gap_after_it(tmp_path):
    assert note_of("[(Handful of) -200 (insects)] TJ", tmp_path, "Times-Italic") == "Handful of insects"


def test_a_space_inside_a_ligature_is_no_space(tmp_path):
    assert note_of("[(The fi) 278 ( ) (rst one)] TJ", tmp_path) == "The first one"


@pytest.mark.parametrize("as_form", [False, True])
def test_a_layer_that_is_switched_off_is_not_read(as_form, tmp_path):
    writer = PdfWriter(clone_from=BytesIO(set_rows(Canvas(), COVER).pdf()))
    page = writer.pages[0]
    layer = writer._add_object(names(Type=NameObject("/OCG"), Name=TextStringObject("Old figures")))
    writer.root_object.update(names(OCProperties=names(OCGs=ArrayObject([layer]), D=names(OFF=ArrayObject([layer])))))
    hidden = f"BT /F0 9 Tf 152 {page.mediabox.top - 112} Td (9S) Tj ET"
    if as_form:
        form = DecodedStreamObject()
        form.set_data(hidden.encode())
        form.update(names(Subtype=NameObject("/Form"), BBox=page.mediabox, OC=layer))
        page["/Resources"].update(names(XObject=names(Old=writer._add_object(form))))
    else:
        page["/Resources"].update(names(Properties=names(Old=layer)))
    content = page.get_contents()
    content.set_data(content.get_data() + (b" /Old Do" if as_form else f" /OC /Old BDC {hidden} EMC".encode()))
    page.replace_contents(content)
    assert found(saved(writer), tmp_path) == [("", COVER)]
    assert "layers that are switched off" in read(saved(writer), tmp_path).warnings[0]


def names(**values):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})


LIGHT = [["Light", "Dice"], ["Dim", "-1"], ["Dark", "-6"], ["Glare", "-2"], ["Fog", "-3"]]


def test_a_second_header_that_only_its_rule_sets_off(tmp_path):
    canvas = Canvas()
    for rows, y in ((COVER, 100), (LIGHT, 160)):
        rows_at(canvas, rows, 40, y, header=False).rule(38, y + 3, 160, y + 3)
    assert found(canvas.pdf(), tmp_path) == [("", COVER), ("", LIGHT)]


def test_titled_tables_side_by_side_that_were_typed_across_the_page(tmp_path):
    canvas = Canvas()
    for title, rows, x in (("Cover", COVER, 40), ("Bad light", LIGHT, 180)):
        canvas.text(x, 86, title, size=11, bold=True)
        rows_at(canvas, rows, x, 100, step=62)
    assert found(canvas.pdf("page"), tmp_path) == [("Cover", COVER), ("Bad light", LIGHT)]


def test_prose_that_is_drawn_after_the_table_beside_it(tmp_path):
    canvas = rows_at(Canvas(), COVER, 40, 100, step=62)
    prose = "Whoever ducks behind a wall is hard to hit, and the attacker loses dice. A wall that is thin may be shot "
    for number, line in enumerate(canvas.wrapped(prose + "through, but only by one who knows who is there.", 150, 9)):
        canvas.text(188, 100 + 10.5 * number, line)
    assert found(canvas.pdf(), tmp_path) == [("", COVER)]


def test_boxes_side_by_side_are_notes(tmp_path):
    boxes = [
        ["Hide", "Roll Stealth against the", "best watcher, and stay still."],
        ["Aim", "Spend an action and add", "one die to the shot."],
    ]
    extraction = read(rows_at(Canvas(), zip(*boxes, strict=True), 40, 100, 130).pdf(), tmp_path)
    assert [(item.title, item.notes) for item in extraction.found] == [(box[0], (" ".join(box[1:]),)) for box in boxes]


def test_the_boxes_of_a_flow_chart_are_no_table(tmp_path):
    labels = [["Attack", "", "Miss"], ["Dodge", "Soak", ""], ["", "Wound", "Down"]]
    canvas = Canvas()
    for row, texts in enumerate(labels):
        for column, text in enumerate(texts):
            if text:
                canvas.fill(46 + 80 * column, 90 + 22 * row, 50, 14, 0.8)
                canvas.text(50 + 80 * column, 100 + 22 * row, text)
    assert found(canvas.pdf(), tmp_path) == []
