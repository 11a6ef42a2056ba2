"""The page that an item came from, and the regions that the GM draws on it."""

from base64 import b64encode
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gmkit import extract
from gmkit.dashboards.imports.draft import Item
from gmkit.dashboards.imports.work import Work, WorkPanel
from gmkit.dashboards.kit import command
from gmkit.errors import GmkitError
from gmkit.extract import Box, Found

_AROUND = 22
"""Points shown around a table, so that what was missed at its edge can be seen and taken in."""
_LEAST_WIDTH = 220
_SHOWN_PIXELS = 1300
_KEPT_SCALE = 3
_KEPT_PIXELS = 2400


class Wanted(NamedTuple):
    pdf: str
    password: str
    page: int
    near: Box | None


class Turned(NamedTuple):
    """Where the GM has gone from the item in hand. It holds until that item changes."""

    start: object
    page: int
    near: Box | None


class Page(WorkPanel):
    script = Path(__file__).with_name("page.js")

    def __init__(self, work: Work) -> None:
        self._whole = False
        self._turned: Turned | None = None
        self._drawing = False
        self._drawn: Wanted | None = None
        self._picture: dict[str, Any] = {}
        super().__init__(work, "imp-page gm-card")

    def draw(self) -> dict[str, Any]:
        draft, item = self.work.draft, self.work.chosen
        if draft is None or not draft.pdf:
            return {"text": draft.text} if draft else {}
        _, page, near = self._place_shown()
        box = item.found.box if item and item.found.page == page else None
        wanted = Wanted(draft.pdf, self.work.passwords.get(draft.pdf, ""), page, None if self._whole else near or box)
        self._fetch(wanted)
        boxes = [each for each in draft.items if each.found.page == page and each.found.box and each is not item]
        return self._picture | {
            "page": page,
            "count": draft.page_count,
            "whole": wanted.near is None,
            "stale": wanted != self._drawn,
            "key": item.key if item and box else None,
            "box": box and list(box),
            "others": [{"key": each.key, "name": each.found.name, "box": each.found.box} for each in boxes],
        }

    @command
    def turn_to(self, page: int) -> None:
        self._turned = Turned(self._place_shown().start, max(1, min(page, self.work.open_draft().page_count)), None)

    @command
    def zoom(self, whole: bool, near: Box | None = None) -> None:
        self._whole, self._turned = whole, self._place_shown()._replace(near=near)

    @command
    def choose(self, key: int) -> None:
        self.work.key = self.work.item(key).key

    @command
    def unlock(self, password: str) -> None:
        self.work.passwords[self.work.open_draft().pdf] = password

    @command
    def take(self, page: int, box: Box, how: Literal["again", "new", "picture"], key: int | None) -> None:
        """Read a region in place of the item `key`, or as a new table or picture after it."""
        draft = self.work.open_draft()
        password = self.work.passwords.get(draft.pdf, "")

        def read() -> tuple[Found, str]:
            if how != "picture":
                return extract.read_region(draft.pdf, page, box, password=password), ""
            scale = min(_KEPT_SCALE, _KEPT_PIXELS / _longest(box))
            picture = _address(extract.render(draft.pdf, page, box, password=password, scale=scale))
            return Found(f"Picture from page {page}", file=draft.file, page=page, box=box), picture

        def done(result: tuple[Found, str]) -> None:
            if self.work.open_draft().pdf == draft.pdf:
                old = None if key is None else self.work.item(key)
                self._place(*result, old, how == "again" or bool(result[1] and old and old.found.box == box))

        self.session.background(read, done)

    def _place(self, found: Found, picture: str, old: Item | None, instead: bool) -> None:
        draft = self.work.open_draft()
        new = draft.new_items([found])[0]._replace(picture=picture)
        if old and instead:
            title = old.found.name if picture else old.found.title or found.title
            notes = found.notes or (old.found.notes if old.kind == "table" else ())  # they lie outside its box
            new = new._replace(key=old.key, found=new.found._replace(title=title, notes=notes))
            self.work.replace("Keep a picture" if picture else "Read a region again", {old.key: (new,)})
        else:
            items = sorted((*draft.items, new), key=lambda item: item.found.page)
            self.work.mend("Keep a picture" if picture else "Add a table", tuple(items))
        self.work.key, self.work.comparing, self._whole = new.key, False, False
        self.tell("taken")

    def _place_shown(self) -> Turned:
        draft, item = self.work.open_draft(), self.work.chosen
        start = (draft.pdf, item and (item.key, item.found.box))
        if self._turned is None or self._turned.start != start:
            self._turned = Turned(start, item.found.page if item else draft.pages[0], None)
        return self._turned

    def _fetch(self, wanted: Wanted) -> None:
        """One picture at a time: the redraw after it asks for whichever is wanted by then."""
        if self._drawing or wanted == self._drawn:
            return

        def done(picture: dict[str, Any]) -> None:
            self._drawing, self._drawn, self._picture = False, wanted, picture

        self._drawing = True
        self.session.background(lambda: _picture(wanted), done, lambda: done({"problem": "The page cannot be drawn."}))


def _picture(wanted: Wanted) -> dict[str, Any]:
    pdf, password, page, near = wanted
    try:
        width, height = extract.page_size(pdf, page, password=password)
        area = Box(0, 0, width, height)
        if near:
            side = max(_AROUND, (_LEAST_WIDTH - near.right + near.left) / 2)
            spare = max(0, near.right - near.left + 2 * side - (near.bottom - near.top + 2 * _AROUND))
            above, below = _AROUND + spare / 4, _AROUND + spare * 3 / 4  # about square, with room for footnotes
            around = (near.left - side, near.top - above, near.right + side, near.bottom + below)
            area = Box(*map(max, area[:2], around[:2]), *map(min, area[2:], around[2:]))
        scale = min(5, _SHOWN_PIXELS / _longest(area))
        image = _address(extract.render(pdf, page, area, password=password, scale=scale))
    except extract.PasswordError:
        problem = "That password does not open the file." if password else "gmkit does not store passwords."
        return {"problem": f"{problem} Type it again to see the pages.", "locked": True}
    except GmkitError as error:
        return {"problem": f"{error} What was read from it can still be mended and saved."}
    return {"image": image, "area": list(area)}


def _longest(box: Box) -> float:
    return max(1, box.right - box.left, box.bottom - box.top)


def _address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
