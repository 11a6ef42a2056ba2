"""A run: the notes of each scene, and then its cast as cards to cut out."""

from dataclasses import replace

from gmkit.errors import InputError
from gmkit.printing.cards import plan_cards
from gmkit.printing.flow import flow
from gmkit.printing.layout import Item
from gmkit.printing.measure import Measure
from gmkit.printing.plan import Page, Plan
from gmkit.printing.selection import make_block
from gmkit.printing.sheet import blank_page, numbered
from gmkit.printing.source import Source
from gmkit.reference import Entry

_CARD = "92x78mm"
"""Six fit on upright Letter or A4, which the notes are on too."""
_PREFIX = "run-"
"""Starts the id of each of the source's extra entries that belongs to the run."""


def plan_run(source: Source, measure: Measure) -> Plan:
    notes: list[str] = []
    title = source.layout.title or "The run"
    blocks = [make_block(source, entry, notes) for key, entry in source.entries.items() if key.startswith(_PREFIX)]
    pages: list[Page] = []
    if source.people:
        rows = tuple((who.name, "-") for who in source.people)
        deck = Entry("cast-of-the-run", title, subject="NPCs", columns=("NPC", ""), rows=rows, cards="npcs")
        layout = replace(source.layout, entries=(Item(deck.id),), start="empty", card=_CARD)
        cards = plan_cards(Source(layout, source.rules.packs if source.rules else (), [deck], source.people), measure)
        pages, notes = cards.pages, notes + cards.notes
    if blocks:
        pages = flow(blocks, measure, blank_page(source, measure, title)) + pages
    if not pages:
        raise InputError("There is nothing to print: the run has no notes, contacts or NPCs yet.")
    return Plan(title, numbered(pages), notes, [block.key for block in blocks])
