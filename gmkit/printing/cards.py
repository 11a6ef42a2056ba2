"""Cards: one for each row of a deck's tables, or for a whole entry, edge to edge so that one cut serves two."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmkit.errors import InputError
from gmkit.printing import metrics
from gmkit.printing.block import CHANGED, UNCONFIRMED
from gmkit.printing.faces import Face, faces
from gmkit.printing.measure import EMS, FLOOR, USUAL, Measure, Shape
from gmkit.printing.packing import Placed
from gmkit.printing.paper import MM, Box, Size, cut_marks, page_frame, read_size
from gmkit.printing.plan import Page, Plan, page_areas
from gmkit.printing.selection import NothingChosenError, choose
from gmkit.printing.source import Source
from gmkit.printing.split import split
from gmkit.text import pick

INSET = 3.5 * MM
_FOOT_HEIGHT = 11.0
_SIZES = (13.0, 12.0, 11.0, 10.5, 10.0, 9.5, USUAL, 8.5, FLOOR)
_LEGEND = {CHANGED: "house rule", UNCONFIRMED: "unconfirmed"}


def plan_cards(source: Source, measure: Measure) -> Plan:
    layout, notes = source.layout, list[str]()
    offered = [entry.cards for entry in source.entries.values() if entry.cards]
    decks = {pick(deck, offered, "decks") for deck in layout.decks}
    chosen = choose(source, lambda entry: bool(entry.cards) or (entry.id in source.from_packs and not decks), notes)
    entries = [each.entry for each in chosen if not decks or each.entry.cards in decks or not each.entry.cards]
    size = read_size(layout.card, "card")
    room = Size(size.width - 2 * INSET, size.height - 2 * INSET - _FOOT_HEIGHT)
    cards = [face for entry in entries for face in _fitted(list(faces(source, entry, notes)), measure, room)]
    if not cards:
        raise NothingChosenError(", and no table names a deck of cards")
    blank, slots = _sheet(source, measure, size)
    pages: list[Page] = []
    for number, (shape, card) in enumerate(cards):
        if number % len(slots) == 0:
            pages.append(replace(blank, name=f"Page {len(pages) + 1}", placed=[], cards=[]))
        _put(pages[-1], slots[number % len(slots)], shape, card, measure, room)
        pages[-1].fill += 1 / len(slots)
    running_on = dict.fromkeys(shape.block.title for shape, _ in cards if shape.block.continued)
    notes += [f"Continued on a further card: {'; '.join(running_on)}"] * bool(running_on)
    return Plan(layout.title or f"{source.title} cards", pages, notes, [entry.id for entry in entries])


def _put(page: Page, slot: Box, shape: Shape, card: Face, measure: Measure, room: Size) -> None:
    x, y = slot.x - page.areas.body.x + INSET, slot.y - page.areas.body.y + INSET
    page.placed.append(Placed(shape, x, y, shape.height))
    marks = shape.block.marks()
    if card.aside and (aside := measure.shape(card.aside, room.width, FLOOR)).height + shape.height + 2 <= room.height:
        page.placed.append(Placed(aside, x, y + room.height - aside.height, aside.height))
        marks |= card.aside.marks()
    # The page's own legend is cut away with its margin.
    legend = "".join(f" · {mark} {words}" for mark, words in _LEGEND.items() if mark in marks)
    across = room.width / FLOOR / measure.wider - 2 * EMS.side
    foot = metrics.shortened(card.foot, across - metrics.width(legend)) + legend
    page.cards.append((slot, metrics.shortened(foot.removeprefix(" · "), across + 0.01)))


def _sheet(source: Source, measure: Measure, card: Size) -> tuple[Page, list[Box]]:
    """The paper turned whichever way holds more cards inside its margin, and where each lies."""
    margin, ways = source.layout.margin * MM, []
    for landscape in (False, True):
        frame = page_frame(read_size(source.layout.paper, "paper").turned(landscape), margin)
        room = page_areas(frame.inner, source.notice, measure.wider, head=False, ruler=True)
        ways.append((frame, room, int(room.body.width / card.width), int(room.body.height / card.height)))
    frame, room, across, down = max(ways, key=lambda way: way[2] * way[3])
    if not across * down:
        raise InputError(f"A {source.layout.card} card does not fit inside the margins of {source.layout.paper} paper.")
    wide, tall, body = across * card.width, down * card.height, room.body
    grid = Box(body.x + (body.width - wide) / 2, body.y + (body.height - tall) / 2, wide, tall)
    slots = [Box(grid.x + x * card.width, grid.y + y * card.height, *card) for y in range(down) for x in range(across)]
    return Page(frame, room, "", marks=cut_marks(grid, body, across, down)), slots


def _fitted(cards: list[Face], measure: Measure, room: Size) -> Iterator[tuple[Shape, Face]]:
    """One table's cards share a type size, down to the usual one; a card that needs less goes smaller alone."""

    def largest(card: Face, sizes: Sequence[float], with_aside: bool) -> float:
        aside = measure.shape(card.aside, room.width, FLOOR).height + 2 if with_aside and card.aside else 0.0
        shapes = (measure.shape(card.block, room.width, size) for size in sizes)
        return next((s.size for s in shapes if s.height + aside <= room.height and s.whole_words), 0.0)

    shared = max(USUAL, min(largest(card, _SIZES, True) for card in cards))
    for card in cards:
        if size := largest(card, [size for size in _SIZES if size <= shared], False):
            yield measure.shape(card.block, room.width, size), card
        else:
            *parts, last = split(card.block, measure, *room, FLOOR)
            yield from ((measure.shape(part, room.width, FLOOR), card._replace(aside=None)) for part in parts)
            yield measure.shape(last, room.width, FLOOR), card
