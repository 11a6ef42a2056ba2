"""Tables, procedures and notes out of PDFs, text and spreadsheets."""

from gmkit.extract.document import MOST_PAGES, PasswordError
from gmkit.extract.found import MAY_BE_PROSE, Box, Doubt, Extraction, Found, LeftOut, to_entries, to_pack
from gmkit.extract.reading import (
    MOST_PDF_MB,
    MOST_TEXT_MB,
    is_pdf,
    page_count,
    page_size,
    read_file,
    read_region,
    read_text,
    render,
)

__all__ = [
    "MAY_BE_PROSE",
    "MOST_PAGES",
    "MOST_PDF_MB",
    "MOST_TEXT_MB",
    "Box",
    "Doubt",
    "Extraction",
    "Found",
    "LeftOut",
    "PasswordError",
    "is_pdf",
    "page_count",
    "page_size",
    "read_file",
    "read_region",
    "read_text",
    "render",
    "to_entries",
    "to_pack",
]
