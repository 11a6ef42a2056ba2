"""Armour that is rated by a pair of figures, as "8/6"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmkit.stat_blocks.vocabulary import Draft, Vocabulary
from gmkit.stat_blocks.wording import without_brackets, words_of

_PAIR = re.compile(r"(?<![\w/.])(\+)?(\d{1,2})(?: ?\((\d{1,2})\))? ?/ ?\+?(\d{1,2})(?: ?\((\d{1,2})\))?(?![\w/])")
_SPELLED_OUT = re.compile(r"(?i)\bB(?:allistic)?:? ?(\d{1,2})[ ,/]+I(?:mpact)?:? ?(\d{1,2})")
_WORN = frozenset(
    words_of(
        "armor jacket vest coat longcoat duster suit jumpsuit clothing clothes leather leathers outfit helmet shield "
        "uniform dress line robe hide"
    )
)
_HELMET_TOO = re.compile(r"(?i) ?(?:\+|&|\band\b|\bwith\b|\bw/) ?(?=helmet[^/]*$)")
_ADDS = frozenset(("helmet", "shield"))


class Piece(NamedTuple):
    name: str
    figures: tuple[int, int]
    adds: bool


def pair_in(text: str) -> tuple[int, int] | None:
    if found := _PAIR.search(text):
        return int(found[3] or found[2]), int(found[5] or found[4])
    spelled = _SPELLED_OUT.search(text)
    return (int(spelled[1]), int(spelled[2])) if spelled else None


def printed_total(draft: Draft) -> tuple[int, int] | None:
    """The block's own figure for all its armour together."""
    totals = [draft.printed.get("armor", ""), *(item for item in draft.listed("armor") if item[0].isdigit())]
    return next(filter(None, map(pair_in, totals)), None)


def _may_protect(own: set[str]) -> bool:
    """ "Nice clothes" do not, but a maker's "Actioneer Business Clothes" may."""
    fewest = 2 if "armor" in own else 3
    return fewest <= len(own) < 6 and not own & {"dermal", "mystic", "hardened", "spell"}


def worn(draft: Draft, items: Sequence[str], words: Vocabulary) -> tuple[int, int] | None:
    """The best piece, with a helmet or shield on top. Figures that are printed go before the table's."""
    pieces: list[Piece] = []
    for item in (part for whole in items for part in _HELMET_TOO.split(whole)):
        name = without_brackets(re.sub(r"\bw/ ?", "with ", item))
        own = set(words_of(name))
        known = words.armor.within(name) or words.armor.within(re.sub(r"(?i)\b(?:business|secure) ", "", name))
        if not known and not own & _WORN:
            continue
        if known == "Helmet" and pieces and pieces[-1].name.startswith("Full"):
            known = words.armor.same("Full armor's helmet") or known
        figures = pair_in(item)
        if figures is None and known:
            row = next(row for row in words.armor_rows() if row.label == known)
            figures = row.number("Ballistic"), row.number("Impact")
        if figures:
            adds = bool(own & _ADDS) and not own & (_WORN - _ADDS)
            adds = adds or any(row.text("Ballistic")[0] == "+" for row in words.armor_rows() if row.label == known)
            pieces.append(Piece(known or name, figures, adds or bool(re.search(r"\+\d+ ?/", item))))
        elif _may_protect(own):
            draft.doubt(f"No table has the armour '{name}', so it is not counted.{words.armor.hint(name)}")
    whole = [piece for piece in pieces if not piece.adds]
    counted = [piece for piece in pieces if piece.adds]
    if whole:
        counted.append(max(whole, key=lambda piece: sum(piece.figures)))
    if len(whole) > 1:
        draft.doubt(f"It has several kinds of armour. Only the best counts here: {counted[-1].name}.")
    if not counted:
        return None
    return sum(piece.figures[0] for piece in counted), sum(piece.figures[1] for piece in counted)
