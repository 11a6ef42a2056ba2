"""What gmkit prints reads back from its geometry alone."""

import pytest
from pypdf import PdfReader, PdfWriter

from gmkit import systems
from gmkit.extract import read_file
from gmkit.printing.layout import Layout
from gmkit.printing.selection import cut_to_common_rows
from gmkit.printing.source import Source
from gmkit.reference.reading import for_readers
from tests.extract.scoring import grid, squeezed


def unmarked(rows):
    """Print adds a question mark to a figure that is not confirmed."""
    return [[cell.replace("?", "") for cell in row] for row in rows]


def unfolded(table):
    """Print sets a long, narrow table as halves side by side."""
    width = len(table.columns)
    own = next((n for n in range(2, width) if table.columns == table.columns[:n] * (width // n)), width or 99)
    rows = [row[at : at + own] for at in range(0, width or 1, own) for row in table.rows]
    return unmarked(grid(table.columns[:own], rows))


@pytest.mark.parametrize(("kind", "system"), [("screen", "sr4"), ("sheet", "cpr")])
def test_printed_tables_come_back(kind, system, command, tmp_path):
    command.text(kind, system, "-o", tmp_path / "printed.pdf")
    bare = PdfWriter()
    for page in PdfReader(tmp_path / "printed.pdf").pages:
        bare.add_page(page)
    bare.write(tmp_path / "bare.pdf")
    found = {squeezed(table.title): unfolded(table) for table in read_file(tmp_path / "bare.pdf").tables}
    meant = systems.entries(system)
    if kind == "screen":
        source = Source(Layout(system))
        meant = [cut_to_common_rows(source, entry) for entry in source.entries.values()]
    shown = map(for_readers, meant)
    entries = {squeezed(e.title): e for e in shown if e.rows and len(e.columns) > 1}
    assert {title for title, entry in entries.items() if entry.screen == 1} <= found.keys()
    printed = entries.keys() & found.keys()
    wrong = [title for title in printed if found[title] != unmarked(grid(entries[title].columns, entries[title].rows))]
    assert len(printed) > 20
    assert len(wrong) <= len(printed) // 20, wrong
