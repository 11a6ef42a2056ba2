import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, NumberObject

from gmkit.extract import PasswordError, read_file
from tests.extract.producers import Canvas, saved


def page(title="Owlbear moods"):
    canvas = Canvas()
    canvas.text(50, 80, title, size=13, bold=True) if title else None
    for number, row in enumerate([["Mood", "Dice"], ["Peckish", "+1"], ["Drowsy", "-2"]]):
        for column, text in enumerate(row):
            canvas.text(50 + 90 * column, 100 + 12 * number, text, bold=number == 0)
    return canvas.pdf()


def scan():
    data = BytesIO()
    Image.new("L", (60, 80), 200).save(data, "PDF")
    return data.getvalue()


def bound(*pdfs):
    writer = PdfWriter()
    for pdf in pdfs:
        writer.add_page(PdfReader(BytesIO(pdf)).pages[0])
    return writer


@pytest.fixture
def file(tmp_path):
    def write(data, name="screen.pdf"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else saved(data))
        return tmp_path / name

    return write


def test_json_has_the_tables_of_the_chosen_pages(command, file):
    path = file(bound(*(page(f"Table {n}") for n in range(1, 6))))
    tables = command.json("extract", path, "--pages", "1, 3 – 4")["tables"]
    assert [(table["page"], table["title"]) for table in tables] == [(1, "Table 1"), (3, "Table 3"), (4, "Table 4")]
    assert (tables[0]["columns"], tables[0]["rows"]) == (["Mood", "Dice"], [["Peckish", "+1"], ["Drowsy", "-2"]])


def test_a_saved_pack_shows_in_any_games_lookup(command, file, tmp_path):
    pack = tmp_path / "mine.toml"
    assert "Saved 1 table" in command.text("extract", file(page()), "-o", pack)
    for system in ("sr4", "cpr"):
        best = command.json("lookup", "owlbear", "--system", system, "--pack", pack)[0]
        assert (best["title"], best["rows"][0]) == ("Owlbear moods", ["Peckish", "+1"])


def test_a_failure_leaves_the_old_pack_and_the_source(command, file):
    pack, source = file(b"# mine", "mine.toml"), file(b"a,b\n1,2\n", "a.csv")
    assert "No tables" in command.error("extract", file(Canvas().pdf()), "-o", pack)
    assert "overwrite" in command.error("extract", source, "-o", source)
    assert (pack.read_bytes(), source.read_bytes()) == (b"# mine", b"a,b\n1,2\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (page()[:300], "is cut off"),
        (b"%PDF-1.4\nnonsense\n%%EOF", "is damaged"),
        (b"Mood,Dice\nCalm,1\n", "not a PDF"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (b"PK\3\4....", "ZIP"),
        (b"\x89PNG\r\n", "picture"),
        (scan(), "OCRmyPDF"),
        (PdfWriter(), "no pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(data, cause, command, file):
    assert cause in command.error("extract", file(data))


@pytest.mark.parametrize(
    ("pages", "cause"), [("2", "has 1 page"), ("0", "no page 0"), ("x", "like 1,3-4"), ("3-1", "back")]
)
def test_bad_pages(pages, cause, command, file):
    assert cause in command.error("extract", file(page()), "--pages", pages)


def test_a_pdf_under_another_name_is_read(command, file):
    assert command.json("extract", file(page(), "screen.txt"))["tables"]


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_passwords(algorithm, command, file):
    writer = bound(page())
    writer.encrypt("sésame", algorithm=algorithm)
    path = file(writer)
    with pytest.raises(PasswordError, match="--password"):
        read_file(path)
    assert "does not open" in command.error("extract", path, "--password", "wrong")
    assert command.json("extract", path, "--password", "sésame")["tables"]


def test_a_pdf_that_only_forbids_changes_needs_no_password(command, file):
    writer = bound(page())
    writer.encrypt("", "owner", algorithm="AES-128")
    assert command.json("extract", file(writer))["tables"]


def test_a_bad_page_or_a_scan_does_not_lose_the_others(file):
    writer = bound(page(), page(), scan(), page(), page())
    writer.root_object["/Pages"]["/Kids"][1] = NumberObject(0)
    writer.pages[3][NameObject("/Contents")] = NumberObject(7)
    extraction = read_file(file(writer))
    assert [table.page for table in extraction.tables] == [1, 5]
    assert [warning.split()[:2] for warning in extraction.warnings] == [["Page", "2"], ["Page", "4"], ["Page", "3"]]


def test_limits_are_refused_at_once(command, file):
    writer = PdfWriter()
    for _ in range(1001):
        writer.add_blank_page(100, 100)
    assert "the limit is 1,000" in command.error("extract", file(writer), "--pages", "1")
    path = file(page())
    with path.open("r+b") as opened:
        opened.truncate(501 << 20)
    assert "limit of 500 MB" in command.error("extract", path)


def test_a_bookmark_names_a_pages_only_table(file):
    writer = bound(page(""))
    writer.add_outline_item(title="Moods", page_number=0)
    assert read_file(file(writer)).tables[0].title == "Moods"


def test_progress_counts_pages(file):
    calls = []
    read_file(file(bound(page(), page(), page())), [1, 3], progress=lambda *call: calls.append(call))
    assert calls == [(0, 2), (1, 2), (2, 2)]


def test_debug_draws_each_stage(command, file, tmp_path):
    command.text("extract", file(page()), "--debug", tmp_path / "stages")
    pictures = {path.name: path.read_bytes() for path in (tmp_path / "stages").iterdir()}
    assert sorted(pictures) == [f"page-1-{s}.png" for s in ("1-drawing", "2-phrases", "3-regions", "4-tables")]
    assert len(set(pictures.values())) == 4


def test_memory_stays_flat_from_30_pages_to_300(file):
    code = (
        "import resource, sys; from gmkit.extract import read_file; read_file(sys.argv[1]);"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    one = page()
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", code, file(bound(*[one] * count))])) for count in (30, 300)
    )
    assert many < 1.15 * few
