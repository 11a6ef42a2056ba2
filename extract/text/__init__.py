"""Tables, procedures and notes out of text: spreadsheets, Markdown, typed or pasted tables, and copies from PDFs."""

import re

from gmkit.extract.found import Extraction, Found, LeftOut
from gmkit.extract.text import delimited, dump, random_tables, typed
from gmkit.extract.text.unplaced import unplaced

_UNSEEN = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u2060\xad", "")
    | dict.fromkeys("\xa0\u2007\u202f", " ")
    | dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f]|^ *```\w* *$", re.M)
"""A terminal's colours, and the fence around a table that was copied from a chat."""


def parse(text: str, suffix: str, file_title: str) -> Extraction:
    """What the text holds, what of it was left out, and warnings about it."""
    text = _CONTROLS.sub("", text.replace("\r\n", "\n").translate(_UNSEEN))
    found = _tables(text, suffix, file_title)
    warnings = []
    if found is None and dump.is_dump(text):
        found, text = dump.read(text)
        warnings.append(dump.WARNING)
    elif found is None:
        found = typed.read(text)
    return Extraction("", tuple(found), tuple(warnings), left_out=tuple(map(LeftOut, unplaced(text, found))))


def _tables(text: str, suffix: str, file_title: str) -> list[Found] | None:
    """Those of a text that is nothing but tables."""
    is_sheet = suffix in (".csv", ".tsv", ".tab")
    if tables := random_tables.read(text, file_title, is_sheet):
        return tables
    delimiter = delimited.delimiter_of(text, is_sheet)
    if delimiter and not typed.is_markdown(text) and (is_sheet or delimiter != "|"):
        found = delimited.read(text, delimiter)
        if len(found) == 1 and not found[0].title:
            found = [found[0]._replace(title=file_title)]
        return found
    return None
