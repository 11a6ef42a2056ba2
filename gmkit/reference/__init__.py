"""Tables and procedures, the packs that hold them, overrides and search. Knows no game."""

from gmkit.reference.entry import Entry, Row, changed_by, is_unconfirmed, marked
from gmkit.reference.overrides import Override
from gmkit.reference.packs import Pack, PackRule, pack_text, parse_pack, read_pack

__all__ = [
    "Entry",
    "Override",
    "Pack",
    "PackRule",
    "Row",
    "changed_by",
    "is_unconfirmed",
    "marked",
    "pack_text",
    "parse_pack",
    "read_pack",
]
