"""Text stays text, and rendering reads only what it was given."""

import io
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import quote

import pytest
from PIL import Image
from pypdf import PdfReader

from gmkit.errors import GmkitError
from gmkit.reference import Entry
from tests.printing.paper_checks import assert_sound, assert_whole, printed, sheets

RED = (255, 0, 0)


def red_png():
    png = io.BytesIO()
    Image.new("RGB", (80, 40), RED).save(png, "PNG")
    return png.getvalue()


def shows_red(result):
    return RED in [colour for _, colour in sheets(result.data)[0].picture(1).getcolors(1 << 20)]


@pytest.fixture
def server():
    """Our own, on loopback; `asked` holds the paths requested."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.asked, served.address = [], f"http://127.0.0.1:{served.server_port}"
        Thread(target=served.serve_forever, args=(0.02,)).start()
        yield served
        served.shutdown()


@pytest.mark.parametrize("product", ["screen", "sheet", "cards"])
def test_markup_in_a_pack_prints_as_it_was_typed(product):
    typed = ("<b>bold</b> &amp;", "{{ 7 * 7 }}", '"></section><h1>', "<link rel=attachment href=/x>")
    table = Entry('"><i>', typed[0], subject=typed[2], columns=typed[:2], rows=(typed[2:],), steps=typed, notes=typed)
    result = printed(product, tables=[table], title="</title><p>")
    assert_whole(assert_sound(result), [table])
    assert (result.notes, PdfReader(io.BytesIO(result.data)).attachments) == ([], {})


def test_a_picture_prints_but_reaches_no_file_or_address(tmp_path, server):
    png = "data:image/png;base64," + b64encode(red_png()).decode()
    assert shows_red(printed("sheet", tables=[Entry("p", "Map", picture=png)]))
    (tmp_path / "red.png").write_bytes(red_png())
    links = "".join(
        f'<image href="{to}" width="80" height="40"/>' for to in ((tmp_path / "red.png").as_uri(), server.address)
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 40">{links}</svg>'
    result = printed("sheet", tables=[Entry("p", "Map", picture="data:image/svg+xml," + quote(svg))])
    assert not shows_red(result)
    assert server.asked == []
    assert sum(note.startswith("Not fetched") for note in result.notes) == 2


def test_a_damaged_picture_is_named():
    result = printed("sheet", tables=[Entry("p", "Map", picture="data:image/png;base64,AAAA", notes=("North is up.",))])
    assert result.notes == ["The picture of 'Map' is damaged, and was left out."]


def test_the_gms_css_may_name_files_but_no_address(tmp_path, server):
    (tmp_path / "my red.png").write_bytes(red_png())
    (tmp_path / "inner.css").write_text("h3 { background: url('my red.png') !important }")
    (tmp_path / "mine.css").write_text(f'@import "inner.css"; @import "{server.address}/a.css"; /* url(gone.png) */')
    result = printed("sheet", tables=[Entry("n", "Note", notes=("Text",))], css=str(tmp_path / "mine.css"))
    assert shows_red(result)
    assert server.asked == []
    assert any(f"{server.address}/a.css" in note for note in result.notes)


def test_css_that_breaks_the_pages_is_refused():
    with pytest.raises(GmkitError, match="Your CSS"):
        printed("screen", tables=[Entry("n", "Note", notes=("Text",))], style=".page { break-before: left !important }")


def test_accents_and_other_scripts_print_and_missing_glyphs_are_named():
    rows = (("Łódź Größe ¥", "−2 × ½"), ("Дальность стрельбы из пистолета", "Ωμέγα"))
    table = Entry("t", "Modifier Threshold", columns=("Été", "Ñ"), rows=rows)
    result = printed("screen", tables=[table], panels=1)
    assert_whole(assert_sound(result), [table])
    assert result.notes == []
    (note,) = printed("sheet", tables=[table._replace(notes=("No font has \U000e0fff or \u0378.",))]).notes
    assert "U+0378" in note
