"""How many tables came back whole."""

from gmkit.extract import read_file


def squeezed(text):
    return "".join(text.casefold().split()).replace("-", "")


def grid(columns, rows):
    return [[squeezed(cell) for cell in row] for row in (columns, *rows) if any(row)]


def read(pdf, folder, **options):
    path = folder / "screen.pdf"
    path.write_bytes(pdf)
    return read_file(path, **options)


def missed(screen, extraction):
    """The titles of the tables that were not found cell for cell, under their title."""
    found = [(squeezed(table.title), grid(table.columns, table.rows)) for table in extraction.tables]
    wanted = [table.truth() for table in screen.tables()]
    return [t["title"] for t in wanted if (squeezed(t["title"]), grid(t["columns"], t["rows"])) not in found]
