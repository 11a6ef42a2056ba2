"""A screen beside WeasyPrint's bare render of the same final HTML, and the cost of ten times the tables.

Run from the project's root: python -m benchmarks.printing
"""

import time
from collections.abc import Callable
from statistics import median

from weasyprint import HTML

from gmkit import systems
from gmkit.printing.layout import Layout
from gmkit.printing.markup import FONT_SCHEME
from gmkit.printing.metrics import TEMPLATES, forget_text
from gmkit.printing.printer import Printer
from gmkit.printing.source import Source
from gmkit.reference import Pack
from tests.printing.made_up import made_up

RUNS = 3


def seconds(*works: Callable[[], object]) -> list[float]:
    """The median CPU time of each, taking turns."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(RUNS):
        for work, taken in zip(works, times, strict=True):
            forget_text()
            started = time.process_time()
            work()
            taken.append(time.process_time() - started)
    return [median(taken) for taken in times]


def against_bare(system: str) -> None:
    from weasyprint.text.fonts import FontConfiguration

    printer = Printer("screen", Source(Layout(system)))
    html = printer.writer.document(printer.pdf().plan).replace(FONT_SCHEME, (TEMPLATES / "fonts").as_uri() + "/")
    ours, bare = seconds(
        lambda: Printer("screen", Source(Layout(system))).pdf(),
        lambda: HTML(string=html).write_pdf(font_config=FontConfiguration()),
    )
    print(f"{system} screen: {ours:.2f} s; bare render {bare:.2f} s; {ours / bare:.2f}x (mark: 2x)")


def ten_times(product: str, few: int = 40) -> None:
    def printing(count: int) -> Callable[[], object]:
        pack = Pack("ours", entries=tuple(entry._replace(system="ours") for entry in made_up(count)))
        return lambda: Printer(product, Source(Layout("ours"), [pack])).pdf()

    small, large = seconds(printing(few), printing(10 * few))
    print(f"{product}: {few} tables {small:.2f} s; {10 * few} tables {large:.2f} s; {large / small:.1f}x (mark: 12x)")


if __name__ == "__main__":
    for each in systems.game_ids():
        against_bare(each)
    for each in ("screen", "sheet"):
        ten_times(each)
