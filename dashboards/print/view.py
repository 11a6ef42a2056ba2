"""The Print view's panel: what it shows, and its commands."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from gmkit.campaign.usage import most_used
from gmkit.dashboards.kit import Panel, Upload, command
from gmkit.dashboards.print import edits
from gmkit.dashboards.print.draft import PRODUCTS, Draft
from gmkit.dashboards.print.renderer import Renderer
from gmkit.dashboards.print.sketch import Place, Sketch, Slot
from gmkit.dashboards.print.worker import Failed, News, Preview
from gmkit.dashboards.session import Session
from gmkit.errors import InputError
from gmkit.files import decode
from gmkit.printing.handout import handout_blocks
from gmkit.printing.layout import Layout, parse_layout
from gmkit.printing.paper import MM
from gmkit.printing.plan import Plan
from gmkit.printing.selection import hidden_parts, part_names
from gmkit.reference.entry import is_section
from gmkit.reference.reading import has_text
from gmkit.text import counted, pick

_RESHAPING = ("paper", "landscape", "margin", "panels", "panel_size", "columns")
_SETTINGS = (*_RESHAPING, "title", "theme", "style", "players", "booklet", "card", "character")
_LABELS = {"style": "Your own CSS", "players": "Players’ side"}


def build(session: Session) -> "PrintView":
    return PrintView(session)


class PrintView(Panel[Session]):
    script = Path(__file__).with_name("print.js")

    def __init__(self, session: Session) -> None:
        self.draft = Draft(session)
        self.renderer = Renderer(session.guard(self._hear))
        self.sketch: Sketch | None = None
        self.sketched = ""
        """The key of the draft that the sketch is of."""
        self.selected, self.side = "", "gm"
        super().__init__(session)

    def draw(self) -> dict[str, Any]:
        self.renderer.want(self.draft.job())
        if self.sketched != self.draft.key:
            self.sketch, self.sketched, self.selected, self.side = None, self.draft.key, "", "gm"
        layout, rendered, sketch = self.draft.layout, self.renderer.rendered, self.sketch
        doing, done = self.renderer.progress()
        locked = {(item.id, item.side) for item in layout.entries if item.top is not None}
        return {
            "product": self.draft.product,
            "settings": {key: getattr(layout, key) for key in _SETTINGS},
            "side": self.side,
            "subjects": self._subjects(layout),
            "selected": self._details(layout),
            "pins": len(self._pins()),
            "used": len(self._used()),
            "characters": self.draft.characters() if self.draft.product == "jobs" else [],
            "empty": self.renderer.is_empty,
            "job": self.renderer.number,
            "doing": doing,
            "done": done,
            "problem": self.renderer.problem,
            "notes": rendered.notes if rendered else sketch.plan.notes if sketch else [],
            "pages": [sketch.page_data(page, locked) for page in sketch.plan.pages] if sketch else [],
            "folded": bool(sketch and sketch.plan.fold),
            "ready": rendered and {"pdf": rendered.is_pdf, "previews": rendered.previews, "changed": self._changed()},
        }

    def _hear(self, news: News) -> None:
        if isinstance(news, Preview):
            self.tell("preview", {"job": self.renderer.number, "page": news.page}, [news.png])
        elif isinstance(news, Plan | Failed):
            self.sketch = Sketch(news) if isinstance(news, Plan) else None

    def _subjects(self, layout: Layout) -> list[dict[str, Any]]:
        source, product = self.draft.source(), self.draft.product
        if product == "jobs":
            on = layout.jobs or source.prints.jobs
            jobs = [{"id": key, "title": job.title, "on": key in on} for key, job in source.prints.jobs.items()]
            return [{"name": "Jobs", "entries": jobs}]
        offered = [(e.subject, e.id, e.title, bool(e.rule)) for e in source.entries.values() if has_text(e)]
        offered += [("Odds", key, table.title, False) for key, table in source.ready_odds.items()]
        if product == "handout":
            told = handout_blocks(source, [])
            offered = [(e.subject, e.id, e.title, bool(e.rule)) for e in source.entries.values() if e.id in told]
        ticks = self._ticks(layout)
        groups: dict[str, list[dict[str, Any]]] = {subject: [] for subject in (*source.subjects, "Odds")}
        for subject, key, title, house in offered:
            slot = self.sketch and self.sketch.find(key, self.side)
            entry = {"id": key, "title": title, "house": house, "on": key in ticks, "panel": slot and slot.panel}
            groups[subject].append(entry)
        return [{"name": name, "entries": entries} for name, entries in groups.items() if entries]

    def _ticks(self, layout: Layout) -> set[str]:
        """What the last plan printed, with the changes made since."""
        items = [item for item in layout.entries if item.side == self.side]
        ticks = {item.id for item in items}
        if self.side == "gm":
            ticks.update(self.draft.source().from_layout)
            ticks.update(self.sketch.plan.entries if self.sketch and layout.from_default else ())
        elif self.sketch:
            ticks.update(slot.key for slot in self.sketch.slots if slot.side == self.side)
        return ticks - {item.id for item in items if item.hide}

    def _details(self, layout: Layout) -> dict[str, Any] | None:
        source = self.draft.source()
        entry = source.entries.get(self.selected)
        if entry is None:
            odds = source.ready_odds.get(self.selected)
            return odds and {"id": odds.id, "title": odds.title, "rows": [], "columns": [], "own": None}
        item = edits.shown_item(layout, self.sketch.plan if self.sketch else None, entry.id, self.side)
        hidden_rows, hidden_columns = hidden_parts(source, item, [])
        rows = part_names([cells[0] for cells in entry.rows], "Row")
        own = {"title": entry.title, "subject": entry.subject, "table": edits.table_text(entry)}
        return {
            "id": entry.id,
            "title": entry.title,
            "rows": [[name, at not in hidden_rows] for at, name in enumerate(rows) if not is_section(entry.rows[at])],
            "columns": [
                [name, at not in hidden_columns] for at, name in enumerate(part_names(entry.columns, "Column"))
            ],
            "own": own | {"notes": "\n".join(entry.notes)} if self._own_place(entry.id) is not None else None,
        }

    def _own_place(self, key: str) -> int | None:
        keys = self.draft.source().from_layout[: len(self.draft.layout.tables)]
        return keys.index(key) if key in keys else None

    def _pins(self) -> list[str]:
        pins = self.session.setting(f"pins.{self.session.campaign.state.system}", [])
        return [pin for pin in pins if pin in self.draft.source().entries]

    def _used(self) -> tuple[str, ...]:
        entries, used = self.draft.source().entries, most_used(self.session.setting, self.session.campaign.state.system)
        return tuple(key for key in used if key in entries and has_text(entries[key]))

    def _title(self, entry: str) -> str:
        found = self.draft.source().entries.get(entry)
        return found.title if found else entry

    def _change(self, what: str, layout: Layout) -> None:
        self.draft.change(f"Print: {what}", layout)

    def _changed(self) -> list[int] | None:
        """The pages that differ from their last download; None if there has been none."""
        before = self.session.setting(f"{self.draft.key}.printed")
        plan, rendered = self.renderer.plan, self.renderer.rendered
        if not before or not plan or not rendered or plan.fold:
            return None
        pairs = enumerate(zip(plan.pages, rendered.fingerprints, strict=False))
        return [number for number, (page, fingerprint) in pairs if before.get(page.name) != fingerprint]

    def _as_shown(self) -> Layout:
        """The layout to edit: a screen's stays as it now stands, but for the edit."""
        plan = self.renderer.plan
        return (
            edits.spelled_out(self.draft.layout, plan) if plan and self.draft.product == "screen" else self.draft.layout
        )

    def _is_arranged(self) -> bool:
        """Whether the entries have places worth keeping. A screen that is being ticked together is packed anew."""
        layout = self.draft.layout
        printed = self.session.setting(f"{self.draft.key}.printed")
        return bool(layout.from_default or printed or any(item.panel for item in layout.entries))

    def _slot(self, entry: str) -> tuple[Sketch, Slot]:
        slot = self.sketch and self.sketch.find(entry, self.side)
        if not self.sketch or not slot:
            raise InputError("That entry is not on the screen.")
        return self.sketch, slot

    def _fix(self, slot: Slot, locked: bool = True) -> None:
        """Whatever it now covers gives way, locked or not."""
        layout = self._as_shown()
        for other in self.sketch.covered_by(slot) if self.sketch else ():
            layout = edits.with_item(layout, edits.item_of(layout, other.key, other.side)._replace(top=None))
        top = round(slot.top / MM, 2) if locked else None
        item = edits.shown_item(layout, self.sketch.plan if self.sketch else None, slot.key, slot.side)
        item = item._replace(panel=slot.panel, column=slot.column + 1, span=slot.span, top=top, further=False)
        self._change(f"{'move' if locked else 'unlock'} {slot.title}", edits.with_item(layout, item))

    @command
    def product(self, name: str) -> None:
        self.session.save("print.product", pick(name, PRODUCTS, "Product"))

    @command
    def setting(self, name: str, value: str) -> None:
        label = _LABELS.get(name, name.replace("_", " ").capitalize())
        try:
            layout = self.draft.layout.changed({pick(name, _SETTINGS, "Setting"): value})
        except InputError as error:
            raise InputError(f"{label}: {str(error).removeprefix(f'{name}: ')}") from error
        if layout != self.draft.layout:
            self.side = self.side if layout.players else "gm"
            self._change(label.lower(), edits.loosened(layout) if name in _RESHAPING else layout)

    @command
    def select(self, entry: str, side: str) -> None:
        self.selected, self.side = entry, pick(side, ("gm", "players"), "Side")

    @command
    def tick(self, entries: list[str], on: bool) -> None:
        layout = self._as_shown() if self._is_arranged() else self.draft.layout
        if self.draft.product == "jobs":
            offered = self.draft.source().prints.jobs
            jobs = tuple(key for key in offered if (on if key in entries else key in (layout.jobs or offered)))
            if not jobs:
                raise InputError("Leave at least one job ticked.")
            self._change("choose the jobs", replace(layout, jobs=jobs))
            return
        for entry in entries:
            layout = edits.ticked(layout, entry, self.side, on)
        what = self._title(entries[0]) if len(entries) == 1 else counted(len(entries), "entry", "entries")
        self._change(f"{'add' if on else 'leave out'} {what}", layout)

    @command
    def start_from(self, what: str) -> None:
        layout = self.draft.layout
        if what in ("default", "use"):
            layout = replace(layout, entries=(), odds=(), start="", used=self._used() if what == "use" else ())
        else:
            layout = edits.only(layout, self._pins() if what == "pins" else (), self.draft.source().from_layout)
        self.session.save(f"{self.draft.key}.printed", {})
        self._change("start afresh", layout)

    @command
    def show(self, entry: str, name: str, is_row: bool, on: bool) -> None:
        layout = self._as_shown()
        source = self.draft.source()
        item = edits.shown_item(layout, self.sketch.plan if self.sketch else None, entry, self.side)
        table = source.entries[pick(entry, source.entries, "Entry")]
        rows, columns = hidden_parts(source, item, [])
        names = part_names([cells[0] for cells in table.rows], "Row") if is_row else part_names(table.columns, "Column")
        before = rows if is_row else columns
        hidden = tuple(each for at, each in enumerate(names) if (not on if each == name else at in before))
        item = item._replace(hide_rows=hidden) if is_row else item._replace(hide_columns=hidden)
        item = item._replace(hide=entry not in self._ticks(layout))
        self._change(f"{'show' if on else 'hide'} {name}", edits.with_item(layout, item))

    @command
    def move(self, entry: str, panel: int, column: int, top: float) -> None:
        """Panel 0 is a further page."""
        sketch, slot = self._slot(entry)
        if not panel:
            layout = self._as_shown()
            item = edits.item_of(layout, entry, self.side)._replace(**edits.NOWHERE)._replace(further=True)
            self._change(f"move {slot.title}", edits.with_item(layout, item))
            return
        sketch.move(slot, Place(panel, column, top))
        self._fix(slot)

    @command
    def nudge(self, entry: str, direction: str) -> None:
        sketch, slot = self._slot(entry)
        self.move(entry, *sketch.nudged(slot, pick(direction, ("up", "down", "left", "right"), "Direction")))

    @command
    def widen(self, entry: str, span: int) -> None:
        sketch, slot = self._slot(entry)
        slot.span = max(1, min(span, sketch.page(slot.panel, slot.side).columns))
        self.move(entry, slot.panel, slot.column, slot.top)

    @command
    def lock(self, entry: str, on: bool) -> None:
        slot = self._slot(entry)[1]
        if not slot.panel:
            raise InputError("Only an entry on a panel can be locked.")
        self._fix(slot, on)

    @command
    def rearrange(self) -> None:
        self._change("rearrange", edits.loosened(self.draft.layout))

    @command
    def own_table(self, entry: str, title: str, subject: str, table: str, notes: str) -> None:
        """With no `entry`, a new one."""
        layout = self._as_shown() if self._is_arranged() else self.draft.layout
        self._change(f"save {title}", edits.with_table(layout, self._own_place(entry), title, subject, table, notes))
        self.selected = self.draft.source().from_layout[len(self.draft.layout.tables) - 1]
        self.tell("saved")

    @command
    def delete_table(self, entry: str) -> None:
        layout, place = self._as_shown(), self._own_place(entry)
        tables = tuple(table for at, table in enumerate(layout.tables) if at != place)
        entries = tuple(item for item in layout.entries if item.id != entry)
        self._change(f"delete {self._title(entry)}", replace(layout, tables=tables, entries=entries))

    @command
    def open_layout(self, file: Upload) -> None:
        layout = parse_layout(decode(file.data, file.name), file.name)
        self.draft.take(layout, file.name)
        unread = " The files that it names were not read: the campaign's packs apply, and CSS goes under More."
        self.session.toast(f"Opened {file.name}." + unread * bool(layout.packs or layout.css))

    @command
    def save_layout(self) -> None:
        self.session.download(f"{self._file_name()}.toml", self.draft.file_text().encode(), "application/toml")

    @command
    def download(self, pages: list[int]) -> None:
        """With no `pages`, all."""
        plan, rendered = self.renderer.plan, self.renderer.rendered
        if not plan or not rendered:
            raise InputError("The pages are not ready yet.")
        if not rendered.is_pdf:
            self.session.download(f"{self._file_name()}.html", rendered.data, "text/html")
            return
        if not set(pages) <= set(range(len(plan.pages))) or (pages and plan.fold):
            raise InputError("Those pages cannot be downloaded alone.")
        key = f"{self.draft.key}.printed"
        printed = {plan.pages[n].name: rendered.fingerprints[n] for n in pages or range(len(plan.pages))}
        self.session.save(key, self.session.setting(key, {}) | printed)
        name = "-".join([self._file_name(), *(str(number + 1) for number in pages[:12])]) + ".pdf"
        self.session.background(
            lambda: _pages_of(rendered.data, pages), lambda data: self.session.download(name, data, "application/pdf")
        )

    def _file_name(self) -> str:
        return f"{self.draft.layout.system}-{self.draft.product}"


def _pages_of(pdf: bytes, pages: list[int]) -> bytes:
    from gmkit.printing.pdf_pages import only

    return only(pdf, pages) if pages else pdf
