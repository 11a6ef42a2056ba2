"""Writes a made-up rulebook as a PDF: two columns, headings, a running head and page numbers."""

from textwrap import wrap

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

COLUMNS = (54, 316)
TOP, LEADING = 720, 12
LETTERS_A_LINE = 56
FONTS = {"/text": "/Times-Roman", "/head": "/Helvetica-Bold"}

SECTIONS = [
    [
        ("Grapple guns", "A grapple gun fires a hook and its line up to fifty metres. " * 4 + "The line can carry"),
        ("", "two runners at once, or one troll. " + "Reeling it in takes a whole turn of winding. " * 4),
    ],
    [
        ("Moon madness", "Anyone who stays in orbit for a month risks selenophobia, a dread of the sky. " * 3),
        ("Armour polish", "Polished armour adds one die to any attempt to dazzle a doorman at a club. " * 3),
    ],
    [
        ("Taxis", "A taxi costs five nuyen for each kilometre, and double that after midnight. " * 3),
        ("Ferries", "The ferry leaves on the hour, and nobody looks in the bags of those on foot. " * 3),
    ],
]


def write_book(path, pages=SECTIONS, *, unnumbered=2, row_by_row=False, password=None):
    """Each page is two columns, and each column a heading and its text. `unnumbered` pages come before page 1."""
    writer = PdfWriter()
    for _ in range(unnumbered):
        _add_page(writer, [("/head", 30, 150, 400, "The Sprawl Companion")])
    for number, columns in enumerate(pages, 1):
        lines = []
        for x, (heading, text) in zip(COLUMNS, columns, strict=True):
            texts = [("/head", 12, heading)] * bool(heading) + [("/text", 10, s) for s in wrap(text, LETTERS_A_LINE)]
            lines += [(font, size, x, TOP - LEADING * row, line) for row, (font, size, line) in enumerate(texts)]
        if row_by_row:
            lines.sort(key=lambda line: (-line[3], line[2]))
        _add_page(writer, [("/text", 8, 270, 765, "Sprawl Companion"), *lines, ("/text", 9, 300, 30, str(number))])
    if password:
        writer.encrypt(password, algorithm="AES-128")
    writer.write(path)
    return path


def _add_page(writer, lines):
    page = writer.add_blank_page(612, 792)
    fonts = {name: _names({"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": font}) for name, font in FONTS.items()}
    page[NameObject("/Resources")] = _names({"/Font": _names(fonts)})
    stream = DecodedStreamObject()
    stream.set_data("\n".join("BT {} {} Tf {} {} Td ({}) Tj ET".format(*line) for line in lines).encode("cp1252"))
    page.replace_contents(stream.flate_encode())


def _names(values):
    return DictionaryObject({NameObject(k): NameObject(v) if isinstance(v, str) else v for k, v in values.items()})
