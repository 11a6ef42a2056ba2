"""What happens where a screen has no room to spare."""

import pytest

from tests.extract.producers import Canvas, weasyprint_pdf
from tests.extract.scoring import read

COVER = [["Situation", "Modifier"], ["Partial cover", "-2"], ["Good cover", "-4"], ["Blind fire", "-6"], ["Dusk", "-1"]]
RANGES = [["Weapon", "Short", "Long"], ["Bow", "5", "30"], ["Sling", "10", "80"], ["Rifle", "50", "350"]]
TASKS = [["Easy", "10"], ["Medium", "15"], ["Hard", "20"], ["Heroic", "25"]]
GRID = "td, th { border: .5pt solid }"
BARS = "h3, .title { background: #222; color: white; font-weight: bold }"


def table(rows, title="", header=True):
    bar = f"<tr><td class=title colspan={len(rows[0])}>{title}" if title else ""
    body = (f"<{'th' if header and row is rows[0] else 'td'}>".join(["<tr>", *row]) for row in rows)
    return f"<table>{bar}{''.join(body)}</table>"


def page(body, css=""):
    return weasyprint_pdf(
        "<style>body { font: 8pt 'DejaVu Sans' } table { width: 200pt; border-collapse: collapse }"
        "td, th { padding: 1pt 3pt; text-align: left; vertical-align: top } span { float: right }"
        f"h3 {{ width: 194pt; font-size: 8pt; margin: 0; padding: 1pt 3pt }} {css}</style>{body}"
    )


def set_rows(canvas, rows, y=100, header=True):
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            canvas.text(50 + 90 * column, y + 12 * number, text, bold=header and number == 0)
    return canvas


def found(pdf, folder):
    return [(t.title, [list(row) for row in (t.columns, *t.rows) if row]) for t in read(pdf, folder).tables]


def test_a_note_against_the_side_is_no_column(tmp_path):
    note = ["Check once in each round to", "keep your head down. If you", "fail, the cover is lost until", "you move."]
    canvas = set_rows(Canvas(), COVER[:4])
    canvas.fill(48, 91, 129, 12, 0.8)
    for number, line in enumerate(note):
        canvas.text(180, 100 + 12 * number, line)
    (cover,) = read(canvas.pdf("page"), tmp_path).tables
    assert [list(row) for row in (cover.columns, *cover.rows)] == COVER[:4]
    assert cover.notes == (" ".join(note),)


def test_a_column_of_prose_under_its_own_head_stays(tmp_path):
    remarks = ["What the GM should say", "only if they duck in time", "a wall or a parked car", "they must guess where"]
    rows = [[*row, remark] for row, remark in zip(COVER, remarks, strict=False)]
    assert found(set_rows(Canvas(), rows).pdf(), tmp_path) == [("", rows)]


@pytest.mark.parametrize("css", [GRID, "table { border-spacing: 0 } tr:nth-child(even) { background: #ddd }"])
def test_tables_whose_grids_or_bands_touch(tmp_path, css):
    body = f"<div style='display: flex'>{table(COVER, 'Cover')}{table(RANGES, 'Ranges')}</div>"
    assert found(page(body, css + BARS), tmp_path) == [("Cover", COVER), ("Ranges", RANGES)]


def test_a_title_bar_ends_the_table_above_though_no_header_follows(tmp_path):
    body = table(COVER, "Cover") + table(TASKS, "Tasks", header=False)
    pdf = page(body, GRID + BARS + "table { table-layout: fixed }")
    assert found(pdf, tmp_path) == [("Cover", COVER), ("Tasks", TASKS)]


def test_stacked_tables_set_wholly_in_bold(tmp_path):
    body = f"<h3>Cover</h3>{table(COVER)}<h3>Ranges</h3>{table(RANGES)}"
    assert found(page(body, BARS + "td { font-weight: bold }"), tmp_path) == [("Cover", COVER), ("Ranges", RANGES)]


def test_a_bare_page_number_in_the_title_bar(tmp_path):
    assert found(page(f"<h3><span>152</span>Cover</h3>{table(COVER)}", BARS), tmp_path) == [("Cover", COVER)]


def test_a_title_keeps_its_bracket_and_drops_a_tiny_tag(tmp_path):
    canvas = Canvas()
    canvas.text(50, 85, "COVER (DEX)", size=13, bold=True)
    canvas.text(54 + canvas.width("COVER (DEX)", 13, True), 85, "TRAINED", size=6, bold=True)
    assert found(set_rows(canvas, COVER).pdf(), tmp_path) == [("COVER (DEX)", COVER)]


def test_a_title_above_a_long_paragraph(tmp_path):
    canvas = Canvas()
    canvas.text(50, 60, "Cover", size=13, bold=True)
    for number in range(8):
        canvas.text(50, 75 + 11 * number, "and so the rule goes on for another line")
    assert found(set_rows(canvas, COVER, y=170).pdf(), tmp_path) == [("Cover", COVER)]


def test_a_dark_row_is_no_new_header(tmp_path):
    pdf = page(table(COVER), "tr:nth-child(4) { background: #a22; color: white }")
    assert found(pdf, tmp_path) == [("", COVER)]


def test_a_dark_first_column_is_no_title_bar(tmp_path):
    pdf = page(table(TASKS, header=False), "td:first-child { background: #333; color: white; font-weight: bold }")
    assert found(pdf, tmp_path) == [("", TASKS)]


def test_bold_cells_do_not_hide_the_header(tmp_path):
    rows = [*COVER[:3], ["Smoke", "<b>Special</b>"], ["Glare", "<b>Special</b>"], COVER[3]]
    assert read(page(table(rows), GRID), tmp_path).tables[0].columns == ("Situation", "Modifier")


def test_spanning_heads_set_like_the_body(tmp_path):
    rows = [[name, short, long, "900", "1", "2", "3"] for name, short, long in RANGES[1:]]
    heads = [["Weapon", "Range", "", "", "Shots", "", ""], ["", "Short", "Long", "Far", "Aim", "Snap", "Burst"]]
    canvas = Canvas()
    canvas.text(50, 106, "Weapon")
    for x, head in ((150, "Range"), (270, "Shots")):
        canvas.text(x + 10 - canvas.width(head, 9) / 2, 100, head)
    for y, row in zip((112, 126, 138, 150), [heads[1], *rows], strict=True):
        for x, text in zip((50, 110, 150, 190, 230, 270, 310), row, strict=True):
            canvas.text(x, y, text)
    for x in (100, 220, 340):
        canvas.rule(x, 90, x, 154)
    canvas.rule(48, 116, 340, 116)
    assert found(canvas.pdf(), tmp_path) == [("", heads + rows)]


def test_a_short_cell_beside_a_deep_one_is_kept(tmp_path):
    rows = [
        ["Level", "Threshold", "Penalty", "Stabilize"],
        ["Light", "Less than full HP", "None", "DV10"],
        ["Serious", "Less than half HP (round up)", "-2 to all Actions", "DV13"],
        ["Mortal", "Less than 1 HP", "-4 to all Actions, -6 to MOVE. Must make a Death Save each Turn", "DV15"],
    ]
    pdf = page(table(rows), "td, th { vertical-align: middle; text-align: center }")
    assert found(pdf, tmp_path) == [("", rows)]


def test_a_leader_with_room_for_only_two_dots(tmp_path):
    canvas, rows = Canvas(), [*TASKS[:2], ["Harder than hard", "20"], TASKS[3]]
    for number, (task, figure) in enumerate(rows):
        y = 100 + 12 * number
        canvas.text(50, y, task)
        for x in range(126, 51 + int(canvas.width(task, 9)), -5):
            canvas.text(x, y, ".")
        canvas.text(140, y, figure)
    assert found(canvas.pdf("lines"), tmp_path) == [("", rows)]


def test_small_print_beneath_is_no_row(tmp_path):
    canvas = set_rows(Canvas(), COVER)
    canvas.text(50, 158, "Key", size=6)
    canvas.text(75, 158, "Figures are dice, taken from the pool", size=6)
    assert found(canvas.pdf(), tmp_path) == [("", COVER)]


def test_single_small_letters_do_not_run_on(tmp_path):
    rows = [[letter, f"({number}th)", letter] for number, letter in enumerate("xyzABCDEFGH", 4)]
    assert found(set_rows(Canvas(), rows, header=False).pdf("lines"), tmp_path) == [("", rows)]
