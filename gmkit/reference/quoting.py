"""An entry's text quotes its figures from the cells that the calculators read, so that the two cannot disagree.

    {Row}                the row's second cell, in this entry
    {Row|Column}         another of its cells
    {table-id:Row}       a cell of another entry; also {table-id:Row|Column}
    {#Row}               only the first number in the cell, without its sign; {#2#Row} is its second
    {@table-id}          the title of another entry, which print then keeps at hand or cites

What is quoted brings its marks along: unconfirmed, or changed by a house rule.
"""

import re
from collections.abc import Collection, Mapping

from gmkit.errors import TableError
from gmkit.reference.entry import Entry, changed_by, is_unconfirmed, marked
from gmkit.reference.reading import in_words

_QUOTE = re.compile(
    r"\{(?:@(?P<entry>[a-z0-9.-]+)"
    r"|(?P<number>#(?:\d#)?)?(?:(?P<table>[a-z0-9.-]+):(?! ))?(?P<row>[^{}|]+)(?:\|(?P<column>[^{}|]+))?)\}"
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z{])")


def with_quotes_filled(entries: Mapping[str, Entry], ours: Collection[str | None]) -> dict[str, Entry]:
    """The entries with every quote replaced by what it quotes.

    `ours` holds the ids of the built-in entries and house rules. A sentence of theirs is dropped if it quotes a row
    or entry that is not there under these rules. In a GM's text, braces that name nothing stay as they were typed.
    """
    filler = _Filler(entries, ours)
    filled = {key: filler.entry(entry) for key, entry in entries.items()}
    for key, entry in filled.items():
        if entry.parameters:
            filled[key] = entry._replace(parameters=_still_hidden(entry, filler.quoted))
    return filled


def filled_text(entries: Mapping[str, Entry], entry: Entry, text: str) -> str:
    """One text of ours that stands outside the entry which it is about."""
    return _Filler(entries, [entry.rule or entry.id]).text(entry, text)


def unfilled_quotes(entries: Mapping[str, Entry], entry: Entry, text: str) -> list[str]:
    """The quotes in a text of this entry that name nothing among `entries`."""
    filler = _Filler(entries, ())
    return [quote[0] for quote in _QUOTE.finditer(text) if filler.look_up(entry, quote) is None]


def _still_hidden(entry: Entry, quoted: set[tuple[str, str]]) -> tuple[str, ...]:
    """A parameter that someone changed is shown as a row, unless some text tells its new figure."""
    changed = {row.name for row in entry.named_rows() if any(map(changed_by, row.cells))}
    return tuple(name for name in entry.parameters if name not in changed or (entry.id, name) in quoted)


class _Filler:
    def __init__(self, entries: Mapping[str, Entry], ours: Collection[str | None]) -> None:
        self.entries, self.ours = entries, ours
        self.quoted: set[tuple[str, str]] = set()
        """The id of each entry that was quoted, with the row's name."""

    def entry(self, entry: Entry) -> Entry:
        if not any("{" in text for text in (*entry.texts(), *(words for _, words in entry.words))):
            return entry
        return entry._replace(
            rows=tuple(tuple(self.text(entry, cell) for cell in cells) for cells in entry.rows),
            steps=tuple(filter(None, (self.text(entry, step) for step in entry.steps))),
            notes=tuple(filter(None, (self.text(entry, note) for note in entry.notes))),
            words=tuple((short, self.text(entry, words) or short) for short, words in entry.words),
        )

    def text(self, entry: Entry, text: str) -> str:
        if "{" not in text:
            return text
        sentences = _SENTENCE_END.split(text)
        if (changed_by(text) or entry.rule or entry.id) in self.ours:
            sentences = [each for each in sentences if not unfilled_quotes(self.entries, entry, each)]
        cells: list[str] = []
        pointers: list[str] = []

        def fill(quote: re.Match[str]) -> str:
            found = self.look_up(entry, quote)
            if found is None:
                return quote[0]
            if quote["entry"]:
                pointers.append(quote["entry"])
            else:
                cells.append(found)
            return found

        filled = _QUOTE.sub(fill, " ".join(sentences))
        # A house rule's own entry is not marked for quoting what that rule itself has set.
        rules = (changed_by(text), *(changed_by(cell) for cell in cells if changed_by(cell) != entry.rule))
        return marked(
            filled,
            unconfirmed=any(map(is_unconfirmed, (text, *cells))),
            rule=next(filter(None, rules), None),
            written=text,
            points_to=tuple(pointers),
        )

    def look_up(self, entry: Entry, quote: re.Match[str]) -> str | None:
        table = self.entries.get(quote["entry"] or quote["table"] or entry.id)
        if table is None:
            return None
        if quote["entry"]:
            return table.title
        try:
            row = table.row(quote["row"])
            cell = row.text(quote["column"] or "")
        except (TableError, IndexError):
            return None
        self.quoted.add((table.id, row.name))
        if not quote["number"]:
            return in_words(table, cell)
        numbers, place = _NUMBER.findall(cell), int(quote["number"].strip("#") or 1)
        if not 1 <= place <= len(numbers):
            return None
        return marked(numbers[place - 1], unconfirmed=is_unconfirmed(cell), rule=changed_by(cell))
