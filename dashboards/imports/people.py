"""Characters that were read: each beside its place on the page, with its doubts, until they are saved."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypedDict

from gmkit import extract, systems
from gmkit.campaign.fight import encounters
from gmkit.campaign.party import cast, characters, staging
from gmkit.campaign.party.characters import Reading
from gmkit.dashboards.imports.arriving import Characters
from gmkit.dashboards.imports.work import Work, WorkPanel
from gmkit.dashboards.kit import command
from gmkit.dashboards.run.card import CardData, card_data
from gmkit.dashboards.session import TABLE
from gmkit.errors import InputError
from gmkit.stat_blocks.lines import Line
from gmkit.stat_blocks.names import LONGEST_NAME
from gmkit.stat_blocks.vocabulary import vocabulary_of
from gmkit.text import counted

_PAGE_PIXELS = 1100


class PersonRow(TypedDict):
    name: str
    page: int
    doubts: int
    ticked: bool


class Person(TypedDict):
    place: int
    card: CardData
    skills: str
    doubts: list[str]
    notes: str
    printed: str
    """What it was read from, where that has no pages."""
    known: bool
    """One of this name is in the campaign already."""


class PagePicture(TypedDict):
    page: int
    pages: list[int]
    """All that the stat block stands on."""
    address: str
    marks: list[tuple[float, float, float, float]]
    """The left, top, width and height of each part of the stat block, in hundredths of the page."""


class PeopleData(TypedDict):
    source: str
    game: str
    foreign: bool
    """The campaign plays another game."""
    isCast: bool
    mayHoldTables: bool
    rows: list[PersonRow]
    unread: list[str]
    person: Person | None
    picture: PagePicture | None


class People(WorkPanel):
    script = Path(__file__).with_name("people.js")

    def __init__(self, work: Work) -> None:
        self.read_tables: Callable[[Characters], None] = lambda _: None
        self._found: Characters | None = None
        self._place = self._page = 0
        self._unticked: set[int] = set()
        self._pictures: dict[int, tuple[str, tuple[float, float]] | None] = {}
        super().__init__(work, "imp-people")

    def show(self, found: Characters | None) -> None:
        self._found, self._unticked, self._pictures = found, set(), {}
        self._place = self._page = 0

    def draw(self) -> PeopleData:
        found = self._found
        reading = found.reading if found else Reading(self.session.campaign.state.system, [], [])
        pages = [lines[0].page for lines in reading.printed] or [0] * len(reading.characters)
        return {
            "source": found.name if found else "",
            "game": systems.game(reading.system).title,
            "foreign": reading.system != self.session.campaign.state.system,
            "isCast": bool(reading.printed),
            "mayHoldTables": bool(reading.printed) or any(each.boxes is not None for each in reading.characters),
            "rows": [
                {
                    "name": each.combatant.name,
                    "page": page,
                    "doubts": len(each.unread),
                    "ticked": at not in self._unticked,
                }
                for at, (each, page) in enumerate(zip(reading.characters, pages, strict=True))
            ],
            "unread": reading.unread,
            "person": self._person(reading) if found else None,
            "picture": self._picture(found) if found and found.path and pages[self._place] else None,
        }

    def _person(self, reading: Reading) -> Person:
        imported, rules = reading.characters[self._place], cast.rules_for(reading.system, self.session.rules)
        who, game = imported.combatant, self.session.campaign.state.game
        words = vocabulary_of(rules)
        lines = reading.printed[self._place] if reading.printed else ()
        names = game.npcs if reading.printed else [each.name for each in game.fight.combatants]
        label = "Skills" if who.player else words.skills_label
        return {
            "place": self._place,
            "card": card_data(rules, who),
            "skills": f"{label}: {', '.join(words.write_skills(who))}" if who.skills else "",
            "doubts": imported.unread,
            "notes": who.notes,
            "printed": "\n".join(line.text for line in lines if not line.page),
            "known": who.name in names,
        }

    def _picture(self, found: Characters) -> PagePicture:
        lines = found.reading.printed[self._place]
        pages = sorted({line.page for line in lines})
        page = self._page if self._page in pages else pages[0]
        if page not in self._pictures:
            self._fetch(found, page)
        address, size = self._pictures[page] or ("", (1.0, 1.0))
        marks = _marks([line for line in lines if line.page == page], size) if address else []
        return {"page": page, "pages": pages, "address": address, "marks": marks}

    def _fetch(self, found: Characters, page: int) -> None:
        path, pictures = found.path or Path(), self._pictures
        password = self.work.passwords.get(str(path), "")

        def render() -> tuple[str, tuple[float, float]]:
            size = extract.page_size(path, page, password=password)
            png = extract.render(path, page, password=password, scale=_PAGE_PIXELS / size[0])
            return f"data:image/png;base64,{b64encode(png).decode()}", size

        pictures[page] = None
        self.session.background(render, lambda picture: pictures.update({page: picture}))

    def _open(self, place: int = 0) -> Characters:
        if self._found is None or not 0 <= place < len(self._found.reading.characters):
            raise InputError("Those characters are no longer open.")
        return self._found

    @command
    def choose(self, place: int, page: int = 0) -> None:
        self._open(place)
        self._place, self._page = place, page

    @command
    def tick(self, places: list[int], on: bool) -> None:
        self._unticked = self._unticked - set(places) if on else self._unticked | set(places)

    @command
    def rename(self, place: int, name: str) -> None:
        people = [each.combatant for each in self._open(place).reading.characters]
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"A name needs 1 to {LONGEST_NAME} characters.")
        if any(other.name.lower() == name.lower() and other is not people[place] for other in people):
            raise InputError(f"Another of these is named {name}.")
        people[place].name = name

    @command
    def save(self, fight: bool = False, as_players: bool = False) -> None:
        """With `fight`, the one in hand becomes an encounter too, which starts."""
        found = self._open()
        chosen = [
            each
            for at, each in enumerate(found.reading.characters)
            if at not in self._unticked or (fight and at == self._place)
        ]
        if not chosen:
            raise InputError("Nobody is ticked.")
        reading = found.reading._replace(characters=chosen, printed=() if as_players else found.reading.printed)
        with self.session.action(f"Import {found.name}") as change:
            change.state.system = reading.system
            for each in chosen if as_players else ():
                each.combatant.player = True
            characters.bring_in(change, reading)
            if fight:
                name = found.reading.characters[self._place].combatant.name
                encounters.start(change, staging.make_encounter(change, name))
        self.show(None)
        what = counted(len(chosen), "NPC" if reading.printed else "character")
        self.session.toast(f"Saved {what} from {found.name}.", undo=True)
        if reading.printed and not fight:
            self.session.save("run.in_hand", ["npc", chosen[0].combatant.name])
            self.session.open_view("run")
        else:
            self.session.open_view(TABLE)

    @command
    def take_tables(self) -> None:
        found = self._open()
        self.show(None)
        self.read_tables(found)

    @command
    def put_away(self) -> None:
        self.show(None)


def _marks(lines: Sequence[Line], size: tuple[float, float]) -> list[tuple[float, float, float, float]]:
    """One box for each column that the lines run down."""
    boxes: list[list[float]] = []
    for left, top, right, bottom in filter(None, (line.box for line in lines)):
        last = boxes[-1] if boxes else None
        if last and top >= last[1] and left < last[2] + (bottom - top) and right > last[0]:
            last[:] = min(last[0], left), last[1], max(last[2], right), max(last[3], bottom)
        else:
            boxes.append([left, top, right, bottom])
    across, down = 100 / size[0], 100 / size[1]
    return [(x0 * across, y0 * down, (x1 - x0) * across, (y1 - y0) * down) for x0, y0, x1, y1 in boxes]
