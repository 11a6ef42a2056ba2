"""Getting a file or text in, and reading it while the page stays alive."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from gmkit import extract, files, workbooks
from gmkit.dashboards.imports import arriving
from gmkit.dashboards.imports.adopting import RESERVED_PACKS
from gmkit.dashboards.imports.arriving import Characters, DataFiles
from gmkit.dashboards.imports.draft import Draft, with_left_out
from gmkit.dashboards.imports.library import LibraryChoice
from gmkit.dashboards.imports.people import People
from gmkit.dashboards.imports.work import Work, WorkPanel, earlier_lines
from gmkit.dashboards.kit import Upload, command
from gmkit.errors import FileError, GmkitError, InputError
from gmkit.extract.found import title_of_file
from gmkit.extract.pages import page_numbers, page_ranges

_READ_AT_ONCE = 12
"""A PDF with more pages than this is a book, and the GM is asked which."""
_SHOWN_TEXT = 40_000


@dataclass
class Waiting:
    """A PDF that needs its password or a choice of pages."""

    path: Path
    count: int = 0
    locked: bool = False
    only_tables: bool = False


Arrival = Draft | Waiting | Characters | DataFiles


@dataclass
class Job:
    name: str
    done: int = 0
    total: int = 0


class Opening(WorkPanel):
    script = Path(__file__).with_name("opening.js")

    def __init__(self, work: Work, people: People, library: LibraryChoice) -> None:
        self._people, self._library = people, library
        people.read_tables = self._read_tables
        self._data_files: dict[str, bytes] = {}
        self._news = ""
        """Why what is being read is taken for tables."""
        self._waiting: Waiting | None = None
        self._job: Job | None = None
        self._upload: Path | None = None
        self._problem = ""
        work.clear_uploads()
        super().__init__(work, "imp-opening")
        work.session.watch(self._open_asked_page)

    def _open_asked_page(self) -> None:
        """Lookup hands over a page of one of the GM's books."""
        if self.session.importing:
            (path, page), self.session.importing = self.session.importing, None
            self._open(path, str(page), only_tables=True)
            self.redraw()

    def draw(self) -> dict[str, Any]:
        waiting, draft = self._waiting, self.work.draft
        return {
            "open": draft is not None,
            "earlier": earlier_lines(self.work),
            "waiting": waiting and {"name": waiting.path.name, "count": waiting.count, "locked": waiting.locked},
            "job": self._job and dict(vars(self._job)),
            "problem": self._problem,
            "limits": {"megabytes": extract.MOST_PDF_MB, "pages": extract.MOST_PAGES},
        }

    @command
    def take_part(self, file: Upload, start: int, size: int) -> None:
        """A file comes in parts, since one message cannot hold a book."""
        try:
            if not start:
                self._upload = self.work.shelf.new_upload(file.name)
            if self._upload is None:
                return
            with self._upload.open("ab") as copy:
                copy.write(file.data)
        except (OSError, FileError) as error:
            self._upload, self._problem = None, f"Cannot keep a copy of {file.name}. {error}"
        end = start + len(file.data)
        self.tell("taken", end if self._upload and end < size else None)
        if self._upload and end >= size:
            self._open(self._upload)

    @command
    def open_path(self, path: str) -> None:
        try:
            file = files.typed_file(path, or_folder=True)
        except FileError as error:
            self._problem = str(error)
        else:
            self._open(file)

    @command
    def read_pasted(self, text: str) -> None:
        self._waiting = None
        text = text.encode(errors="replace").decode()
        campaign = self._campaign()

        def read(_: object) -> Draft | Characters:
            found = arriving.in_text(text, campaign)
            if not isinstance(found, str):
                return found
            self._news = found
            return _pasted_draft(text)

        self._run("the text", read)

    @command
    def take_data_file(self, file: Upload, folder: str, first: bool, last: bool) -> None:
        """The files of a folder come one by one."""
        self._data_files = ({} if first else self._data_files) | {file.name: file.data}
        if last:
            found, self._data_files = DataFiles(folder, self._data_files), {}
            self._run(folder, lambda _: found)

    def _read_tables(self, found: Characters) -> None:
        if found.path:
            self._open(found.path, found.pages, only_tables=True)
        else:
            self._run(found.name, lambda _: _pasted_draft(found.text))

    def _campaign(self) -> arriving.Campaign:
        party = frozenset(each.name.lower() for each in self.session.campaign.state.game.fight.combatants)
        return arriving.Campaign(self.session.rules, party)

    @command
    def go_on(self, pages: str, password: str) -> None:
        if self._waiting:
            if self._waiting.locked:
                self.work.passwords[str(self._waiting.path)] = password
            self._open(self._waiting.path, None if self._waiting.locked else pages)

    @command
    def cancel(self) -> None:
        if not self._job:
            self._waiting = None
        self._job, self._problem = None, ""

    @command
    def reopen(self, digest: str) -> None:
        self.work.reopen(digest)

    def read_pages(self, pages: str) -> None:
        """Change the draft's pages. Those that were mended or saved stay, whichever are chosen."""
        old = self.work.open_draft()
        wanted = tuple(page_numbers(pages, old.page_count, old.file))
        new, password = sorted(set(wanted) - set(old.pages)), self.work.passwords.get(old.pdf, "")

        def read(progress: Callable[[int, int], None]) -> Draft:
            if not new:
                return old._replace(items=())
            found = extract.read_file(old.pdf, new, password=password, progress=progress)
            return old._replace(items=old.new_items(with_left_out(found)), warnings=found.warnings)

        def join(more: Draft) -> None:
            now = self.work.open_draft()
            if now.pdf != old.pdf:
                return
            held = sorted(set(now.held_pages) & set(now.pages) - set(wanted))
            pages = tuple(sorted({*wanted, *held}))
            staying = [item for item in now.items if item.found.page in pages or item.found.page not in now.pages]
            items = tuple(sorted((*staying, *now.new_items(i.found for i in more.items)), key=lambda i: i.found.page))
            changed = now.changed or items != now.items
            self.work.change(
                "Choose pages", now._replace(items=items, pages=pages, warnings=more.warnings, changed=changed)
            )
            if held:
                which = f"Pages {page_ranges(held)} stay" if held[1:] else f"Page {held[0]} stays"
                self.session.toast(f"{which}, with what you mended or saved. Untick whatever you do not want.")

        self._run(old.file, read, join)

    def _open(self, path: Path, pages: str | None = None, *, only_tables: bool = False) -> None:
        password, campaign = self.work.passwords.get(str(path), ""), self._campaign()
        only_tables = only_tables or bool(self._waiting and self._waiting.path == path and self._waiting.only_tables)
        if self._waiting and self._waiting.path != path:
            self._waiting = None

        def read(progress: Callable[[int, int], None]) -> Arrival:
            name = title_of_file(path.name)
            if path.suffix.lower() == ".toml":
                raise FileError(f"{path.name} looks like a pack already. Add it in the House rules view.")
            if not only_tables:
                people = arriving.in_file(path, pages, password, campaign, progress)
                if not isinstance(people, str):
                    return people
                self._news = people
            if workbooks.is_workbook_file(path):
                return _text_draft(extract.read_file(path), "", name)
            if not extract.is_pdf(path):
                text = files.decode(files.read_bytes(path, extract.MOST_TEXT_MB), path.name)
                return _text_draft(extract.read_text(text, path.name), text, name)
            try:
                total = extract.page_count(path, password=password)
            except extract.PasswordError:
                if password and pages is None and self._waiting:
                    raise
                return Waiting(path, locked=True)
            if pages is None and total > _READ_AT_ONCE:
                return Waiting(path, total, only_tables=only_tables or bool(self._news))
            numbers = tuple(page_numbers(pages, total, path.name))
            found = extract.read_file(path, numbers, password=password, progress=progress)
            draft = Draft(name, path.name, warnings=found.warnings, pdf=str(path), page_count=total, pages=numbers)
            return draft._replace(items=draft.new_items(with_left_out(found)))

        self._run(path.name, read)

    def _run(
        self,
        name: str,
        read: Callable[[Callable[[int, int], None]], Arrival],
        finish: Callable[[Draft], None] | None = None,
    ) -> None:
        job, loop = Job(name), asyncio.get_running_loop()
        self._job, self._problem, self._news = job, "", ""

        def progress(done: int, total: int) -> None:
            if self._job is not job:
                raise InputError("Stopped.")
            job.done, job.total = done, total
            loop.call_soon_threadsafe(self.redraw)

        def work() -> Arrival | str:
            try:
                return read(progress)
            except extract.PasswordError:
                return f"That password does not open {name}." if self._waiting else f"{name} needs its password first."
            except GmkitError as error:
                return str(error)

        def done(result: Arrival | str) -> None:
            if self._job is not job:
                return
            self._job = None
            if isinstance(result, str):
                self._problem = f"{self._news} {result}".strip()
                return
            if self._news:
                self.session.toast(self._news)
            self._people.show(result if isinstance(result, Characters) else None)
            self._library.show(result if isinstance(result, DataFiles) else None)
            if isinstance(result, Characters | DataFiles):
                self._waiting = None
                self.tell("begun")
            elif isinstance(result, Waiting):
                self._waiting = result
            else:
                (finish or self._begin)(result)

        self.session.background(work, done, lambda: setattr(self, "_job", None))

    def _begin(self, draft: Draft) -> None:
        state = self.session.campaign.state
        names = (f"{draft.name or 'Imported tables'}{f' {number}' * (number > 1)}" for number in count(1))
        before = self.work.draft
        taken = [other.name for other in (before, *self.work.earlier.values()) if other and other.has_unsaved_mends]
        name = next(name for name in names if name not in (*state.packs, *RESERVED_PACKS, *taken))
        self._waiting = None
        self.work.switch(f"Open {draft.file}", draft._replace(name=name, system=state.system))
        if before and before.has_unsaved_mends:
            self.session.toast(f"Your mends to {before.file} are kept. You will find it under Earlier imports.")
        self.work.clear_uploads()
        self.tell("begun")


def _pasted_draft(text: str) -> Draft:
    return _text_draft(extract.read_text(text), text, "Pasted tables")


def _text_draft(extraction: extract.Extraction, text: str, name: str) -> Draft:
    if not extraction.found:
        raise InputError(" ".join(extraction.warnings))
    shown = text if len(text) <= _SHOWN_TEXT else f"{text[:_SHOWN_TEXT]}\n…"
    draft = Draft(name, extraction.file, warnings=extraction.warnings, text=shown)
    return draft._replace(items=draft.new_items(with_left_out(extraction)))
