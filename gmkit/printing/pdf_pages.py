"""Rearranging finished pages, through pypdf."""

import io
from collections.abc import Sequence

from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import Destination


def booklet_order(count: int) -> list[tuple[int, int]]:
    """The pages, from 0, on the left and right of each side of each sheet. Those from `count` up are blank."""
    last = -(-count // 4) * 4 - 1
    return [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]


def booklet(pdf: bytes) -> bytes:
    """Two pages to a side, to print on both sides (flipped on the short edge), fold and staple."""
    reader, writer = PdfReader(io.BytesIO(pdf)), PdfWriter()
    width, height = float(reader.pages[0].mediabox.width), float(reader.pages[0].mediabox.height)
    side_of = {}
    for side, pair in enumerate(booklet_order(len(reader.pages))):
        sheet = writer.add_blank_page(2 * width, height)
        for half, number in enumerate(pair):
            if number < len(reader.pages):
                sheet.merge_transformed_page(reader.pages[number], Transformation().translate(half * width, 0))
                side_of[number] = side
        sheet.compress_content_streams()

    def side_of_mark(mark: Destination) -> int:
        return side_of[reader.get_destination_page_number(mark) or 0]

    parent = None
    for item in reader.outline:
        if isinstance(item, list):
            for child in item:
                if not isinstance(child, list):
                    writer.add_outline_item(title=child.title or "", page_number=side_of_mark(child), parent=parent)
        else:
            parent = writer.add_outline_item(title=item.title or "", page_number=side_of_mark(item))
    return _written(writer, reader)


def only(pdf: bytes, numbers: Sequence[int]) -> bytes:
    """Just these pages, counting from 0."""
    reader, writer = PdfReader(io.BytesIO(pdf)), PdfWriter()
    for number in numbers:
        writer.add_page(reader.pages[number])
    return _written(writer, reader)


def _written(writer: PdfWriter, reader: PdfReader) -> bytes:
    writer.add_metadata(dict(reader.metadata or {}))
    writer.compress_identical_objects()
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()
