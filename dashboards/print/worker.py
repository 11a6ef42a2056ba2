"""Renders one job in a process of its own: a pickled `Job` comes in, and pickled news goes out."""

import io
import os
import pickle
import sys
from collections.abc import Callable
from typing import NamedTuple

from gmkit.errors import GmkitError
from gmkit.printing.layout import Layout
from gmkit.printing.plan import Plan
from gmkit.printing.selection import NothingChosenError
from gmkit.reference import Entry, Pack
from gmkit.rules import Combatant

MOST_PREVIEWS = 40
_PREVIEW_PIXELS = 1500


class Job(NamedTuple):
    product: str
    layout: Layout
    packs: tuple[Pack, ...]
    extra: tuple[Entry, ...]
    people: tuple[Combatant, ...] = ()


class Rendered(NamedTuple):
    data: bytes
    notes: list[str]
    fingerprints: list[str]
    """One for each page of the plan."""
    previews: int
    is_pdf: bool = True


class Preview(NamedTuple):
    page: int
    png: bytes


class Failed(NamedTuple):
    message: str
    """Empty if there is only nothing to print yet."""


News = Plan | Rendered | Preview | Failed


def render(job: Job, tell: Callable[[News], None]) -> None:
    import pypdfium2

    from gmkit.printing.engine import NoEngineError
    from gmkit.printing.printer import Printer
    from gmkit.printing.source import Source

    printer = Printer(job.product, Source(job.layout, job.packs, job.extra, job.people))
    try:
        printed = printer.pdf(tell)
    except NoEngineError as error:
        printed = printer.html()
        tell(printed.plan)
        advice = f"{error.how_to_install}\nUntil then, download the pages as HTML and print them from your browser."
        tell(Rendered(printed.data, [advice, *printed.notes], [], 0, is_pdf=False))
        return
    fingerprints = [printer.writer.fingerprint(printed.plan, page) for page in printed.plan.pages]
    document = pypdfium2.PdfDocument(printed.data)
    count = min(len(document), MOST_PREVIEWS)
    tell(Rendered(printed.data, printed.notes, fingerprints, count))
    for number in range(count):
        page, png = document[number], io.BytesIO()
        page.render(scale=_PREVIEW_PIXELS / max(page.get_size())).to_pil().save(png, "PNG", compress_level=2)
        tell(Preview(number, png.getvalue()))


def main() -> None:
    # Whatever a library prints must not land among the pickles.
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def tell(news: News) -> None:
        try:
            out.write(pickle.dumps(news))
            out.flush()
        except OSError:  # the page has gone: a broken pipe, or on Windows an "invalid argument"
            os._exit(0)

    try:
        job = pickle.load(sys.stdin.buffer)
    except (OSError, EOFError, pickle.UnpicklingError):
        return  # the page went before it had sent the job
    try:
        render(job, tell)
    except NothingChosenError:
        tell(Failed(""))
    except GmkitError as error:
        tell(Failed(str(error)))
