"""One habit of typesetters at a time."""

from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import RectangleObject

from gmkit.errors import InputError
from gmkit.extract import page_size, read_region, render
from tests.extract.producers import Canvas, saved, turned, weasyprint_pdf
from tests.extract.scoring import read

COVER = [["Situation", "Modifier"], ["Partial cover", "-2"], ["Good cover", "-4"], ["Blind fire", "-6"]]


def html_table(rows, css="", title="Cover", after=""):
    head, *body = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return weasyprint_pdf(
        f"<style>body {{ font: 10pt 'DejaVu Serif' }} td {{ padding: 1pt 8pt }}"
        f"thead {{ font-weight: bold }} {css}</style>"
        f"<h3>{title}</h3><table><thead><tr>{head}</thead>{''.join(f'<tr>{row}</tr>' for row in body)}</table>{after}"
    )


def set_rows(canvas, rows, x=50, y=100, **style):
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            canvas.text(x + 90 * column, y + 12 * number, text, bold=number == 0, **style)
    return canvas


def cells(table):
    return [list(row) for row in (table.columns, *table.rows)]


def test_every_row_of_a_banded_table(tmp_path):
    rows = [["Roll", "Result"], *([str(n), f"Omen {n}"] for n in range(1, 21))]
    (table,) = read(html_table(rows, "tr:nth-child(even) { background: #ddd }"), tmp_path).tables
    assert cells(table) == rows


def test_ligatures_are_spelled_out(tmp_path):
    rows = [["Modiﬁer", "Threshold"], ["Rifle", "Difficult"], ["Staff", "Muffled"]]
    (table,) = read(html_table(rows), tmp_path).tables
    assert cells(table) == [["Modifier", "Threshold"], *rows[1:]]


def test_a_superscript_stays_in_its_cell_and_its_footnote_is_no_row(tmp_path):
    rows = [["Door", "Break"], ["Portcullis", "25<sup>1</sup>"], ["Iron", "28"]]
    (table,) = read(html_table(rows, after="<small><sup>1</sup> To lift it.</small>"), tmp_path).tables
    assert table.rows == (("Portcullis", "25¹"), ("Iron", "28"))
    assert [note[1:] for note in table.notes] == [" To lift it."]


def test_a_title_in_spaced_small_capitals(tmp_path):
    pdf = html_table(COVER, "h3 { font-variant: small-caps; letter-spacing: .22em }", title="Ranged Cover")
    assert read(pdf, tmp_path).tables[0].title.casefold() == "ranged cover"


def test_an_accent_drawn_apart_joins_its_letter(tmp_path):
    canvas = set_rows(Canvas(), [["Skill", "Stat"], ["Anf", "CH"], ["Athletik", "GW"]])
    x = 50 + canvas.width("Anf", 9)
    canvas.texts.pop(2)
    for at, text in ((50, "Anf"), (x + 1, "¨"), (x, "uhren")):
        canvas.text(at, 112, text)
    assert read(canvas.pdf(), tmp_path).tables[0].rows[0] == ("Anführen", "CH")


def test_text_with_a_shadow_is_read_once(tmp_path):
    canvas = set_rows(set_rows(Canvas(), COVER, 50.6, 100.6, gray=0.6), COVER)
    assert cells(read(canvas.pdf(), tmp_path).tables[0]) == COVER


def test_dots_that_lead_to_a_figure_are_a_gap(tmp_path):
    canvas = Canvas()
    for number, (name, value) in enumerate(COVER[1:]):
        dots = "." * int((100 - canvas.width(name, 9)) / canvas.width(".", 9))
        canvas.text(50, 100 + 12 * number, name + dots)
        canvas.text(150, 100 + 12 * number, value)
    assert read(canvas.pdf(), tmp_path).tables[0].rows == tuple(map(tuple, COVER[1:]))


def test_heads_set_on_their_side(tmp_path):
    canvas = set_rows(Canvas(), [["Armor"], ["Jacket", "8", "6"], ["Vest", "6", "4"], ["Helmet", "1", "2"]])
    for x, text in ((146, "Ballistic"), (236, "Impact")):
        canvas.texts.append((0, 0, (0, 0), f"BT /F1 9 Tf 0 1 -1 0 {x} 999 Tm ({text}) Tj ET"))
    assert read(canvas.pdf(), tmp_path).tables[0].columns == ("Armor", "Ballistic", "Impact")


def test_halves_with_one_header_are_one_table_and_other_neighbours_are_two(tmp_path):
    folded = set_rows(set_rows(Canvas(), COVER), COVER, x=250)
    assert [len(table.columns) for table in read(folded.pdf(), tmp_path).tables] == [4]
    apart = set_rows(set_rows(Canvas(), COVER), [["Light", "Dice"], *COVER[1:]], x=250)
    assert [table.columns[0] for table in read(apart.pdf(), tmp_path).tables] == ["Situation", "Light"]


def test_a_cell_that_spans_rows_stands_in_the_first(tmp_path):
    pdf = weasyprint_pdf(
        "<style>table { border-collapse: collapse } td, th { border: 1px solid; padding: 4px }</style><table>"
        "<tr><th>Time<th>Pace<th>Metres<tr><td rowspan=3>Turn<td>Crawl<td>2<tr><td>Walk<td>10<tr><td>Run<td>25"
        "<tr><td>Minute<td>Walk<td>200</table>"
    )
    assert [row[0] for row in read(pdf, tmp_path).tables[0].rows] == ["Turn", "", "", "Minute"]


def test_a_cell_across_columns_is_a_doubt(tmp_path):
    across = ["Hidden", "See the rules for concealment"]
    canvas = set_rows(Canvas(), [["Case", "Melee", "Ranged"], *[["Prone", "-4", "+4"]] * 3, across, ["Low", "1", "2"]])
    (table,) = read(canvas.pdf(), tmp_path).tables
    assert table.rows[3] == (*across, "")
    assert [doubt.row for doubt in table.doubts] == [3]


def test_the_text_layer_of_a_scan_is_read_with_a_warning(tmp_path):
    (table,) = read(set_rows(Canvas(), COVER, mode=3).pdf("page"), tmp_path).tables
    assert cells(table) == COVER
    assert "OCR" in table.doubts[0].message


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
def test_a_tables_box_holds_its_picture_and_reads_again(shown, tmp_path):
    (table,) = read(turned(set_rows(Canvas(), COVER).pdf(), shown=shown), tmp_path).tables
    path = tmp_path / "screen.pdf"
    assert (table.file, table.page) == ("screen.pdf", 1)
    assert cells(read_region(path, 1, table.box)) == COVER
    whole, part = (Image.open(BytesIO(render(path, 1, box, scale=1))).convert("L") for box in (None, table.box))
    assert whole.size == page_size(path, 1)
    assert sum(part.histogram()[:200]) == pytest.approx(sum(whole.histogram()[:200]), rel=0.1)


def test_a_redrawn_region_is_one_table(tmp_path):
    canvas = set_rows(set_rows(Canvas(), COVER), [["Light", "Dice"], *COVER[1:]], x=250)
    canvas.text(50, 84, "Cover and light", size=12, bold=True)
    read(canvas.pdf(), tmp_path)
    table = read_region(tmp_path / "screen.pdf", 1, (400, 128, 40, 70))
    assert (table.title, table.columns, len(table.rows)) == ("Cover and light", (*COVER[0], "Light", "Dice"), 2)
    with pytest.raises(InputError, match="no text in that region"):
        read_region(tmp_path / "screen.pdf", 1, (0, 500, 100, 600))


def test_panels_imposed_head_to_head_on_a_cropped_sheet(tmp_path):
    rows = [["Roll", "Result"], *([str(n), f"Omen number {n}"] for n in range(1, 9))]
    panel = PdfReader(BytesIO(set_rows(Canvas(), rows).pdf())).pages[0]
    writer = PdfWriter()
    sheet = writer.add_blank_page(800, 1100)
    sheet.merge_transformed_page(panel, Transformation().scale(0.8).translate(60, 60))
    sheet.merge_transformed_page(panel, Transformation().rotate(180).translate(700, 1200))
    sheet.cropbox = RectangleObject([40, 40, 760, 1060])
    tables = read(saved(writer), tmp_path).tables
    assert [cells(table) for table in tables] == [rows, rows]
    assert [cells(read_region(tmp_path / "screen.pdf", 1, table.box)) for table in tables] == [rows, rows]
