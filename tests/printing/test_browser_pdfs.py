"""PDFs on a machine without Pango, through a real Chromium."""

import io
import socket
import subprocess
import sys
from dataclasses import replace

import pytest
from pypdf import PdfReader

from gmkit.dashboards.print.worker import Job, Preview, Rendered, render
from gmkit.printing.browser.programs import BROWSER_VARIABLE
from gmkit.printing.engine import NoEngineError
from gmkit.printing.layout import Item, Layout
from gmkit.reference import Entry
from tests.printing.paper_checks import assert_whole, printed, sheets
from tests.printing.test_commands import WITHOUT_PANGO

RUMOURS = [
    Entry(
        id=f"rumours-{number}",
        title=f"Rumours {number}",
        columns=("Roll", "Rumour"),
        rows=tuple((str(row), f"The fixer owes {row * 100}¥ to someone who wants it back") for row in range(1, 13)),
    )
    for number in range(12)
]


@pytest.fixture(autouse=True)
def no_pango(monkeypatch):
    def refuse():
        raise OSError("cannot load library 'libpango-1.0-0'")

    monkeypatch.setattr("gmkit.printing.engine.WeasyPrint", refuse)


def test_the_command_makes_a_pdf_when_pango_does_not_load(tmp_path):
    (tmp_path / "layout.toml").write_text('system = "sr4"\npanels = 1\npaper = "a4"\nentries = ["difficulty"]')
    words = [sys.executable, "-c", WITHOUT_PANGO, "screen", "layout.toml", "-o", "Schirm für Jörg.pdf"]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    (page,) = sheets((tmp_path / "Schirm für Jörg.pdf").read_bytes())
    assert page.has("Extreme") and (page.width, page.height) == pytest.approx((595.28, 841.89), abs=0.5)


def test_a_booklet_is_imposed_with_its_bookmarks_and_nothing_clipped():
    result = printed("sheet", tables=RUMOURS, booklet=True, paper="a4")
    pages = sheets(result.data)
    assert pages[0].width > pages[0].height and not any(page.collisions() for page in pages)
    assert_whole(pages, RUMOURS)
    assert "Rumours 11" in str(PdfReader(io.BytesIO(result.data)).outline)


def test_own_css_is_measured_and_nothing_is_fetched():
    with socket.create_server(("127.0.0.1", 0)) as spy:
        address = f"http://127.0.0.1:{spy.getsockname()[1]}/paper.png"
        style = (
            f"@media print {{ td {{ padding: .5em !important }} }} h3 {{ background-image: url({address}) !important }}"
        )
        odd = RUMOURS[0]._replace(id="odd", title="Odd \U000f0041")
        result = printed("sheet", tables=[*RUMOURS[:6], odd], style=style)
        spy.setblocking(False)
        with pytest.raises(BlockingIOError):
            spy.accept()
    assert result.rounds > 1
    assert_whole(sheets(result.data), RUMOURS[:6])
    assert not any(page.collisions() for page in sheets(result.data))
    assert address in str(result.notes) and "U+F0041" in str(result.notes)
    assert not any("/Annots" in page for page in PdfReader(io.BytesIO(result.data)).pages)


def test_the_print_view_gets_its_preview():
    news = []
    render(Job("screen", replace(Layout("sr4"), panels=1, entries=(Item("difficulty"),)), (), ()), news.append)
    assert [type(each) for each in news[-2:]] == [Rendered, Preview] and news[-2].is_pdf


def test_a_browser_that_fails_is_named(monkeypatch):
    monkeypatch.setenv(BROWSER_VARIABLE, "false")
    with pytest.raises(NoEngineError, match="false stopped with the error code 1"):
        printed("sheet", tables=RUMOURS[:1])
