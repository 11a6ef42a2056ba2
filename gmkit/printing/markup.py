"""A plan as HTML, through the Jinja templates. Everything that a pack wrote is escaped."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gmkit.printing import cards, measure, metrics, packing, plan
from gmkit.printing.block import Text
from gmkit.printing.plan import Page, Plan
from gmkit.printing.source import Source

INKS = ("#22577a", "#8c2f39", "#a4500f", "#2b6a4f", "#5b3f8c", "#106a73", "#8a3668", "#5c6420", "#6b4a32", "#454b54")
"""One for each subject in turn; each is dark enough to carry white type."""
FONT_SCHEME = "gmkit:"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(metrics.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"pt": lambda n: f"{n:.3f}pt", "em": lambda n: f"{n:.4f}em", "tint": _tint}
    environment.filters["clean"] = lambda text: " ".join(Text.of(text).words.split())
    environment.globals |= {"packing": packing, "cards": cards, "measure": measure, "metrics": metrics, "parts": plan}
    environment.globals |= {"ems": measure.EMS, "inks": INKS, "zip": zip, "marks_on": _marks_on}
    return environment


def _tint(ink: str, share: float) -> str:
    return "#" + "".join(f"{round(255 - (255 - int(ink[at : at + 2], 16)) * share):02x}" for at in (1, 3, 5))


def _marks_on(page: Page) -> list[str]:
    found = {mark for placed in page.placed for mark in placed.shape.block.marks()}
    return [mark for mark in plan.LEGEND if mark in found]


class HtmlWriter:
    """`css` is the GM's own, with the files that it names already inside it."""

    def __init__(self, source: Source, css: str) -> None:
        self.source, self.css = source, css
        self.wider = 1.0

    def document(self, planned: Plan, *, alone: bool = False) -> str:
        """`alone` puts the fonts inside, for a browser."""
        fonts = {weight: _font_address(name, alone) for weight, name in metrics.FONTS.items()}
        return self._render("document.html.j2", planned, planned.pages, fonts=fonts, for_browser=alone)

    def fingerprint(self, planned: Plan, page: Page) -> str:
        """The same for as long as the page prints the same."""
        return sha256(
            self._render("document.html.j2", planned, [page], fonts={}, for_browser=False).encode()
        ).hexdigest()[:16]

    def probe(self, sample: str) -> str:
        """A page that sets the sample in each of the styles that the GM's CSS may have widened."""
        fonts = {weight: _font_address(name, False) for weight, name in metrics.FONTS.items()}
        return self._render("probe.html.j2", Plan("", [], []), [], fonts=fonts, sample=sample)

    def _render(self, template: str, planned: Plan, pages: Sequence[Page], **more: object) -> str:
        source = self.source
        return (
            _environment()
            .get_template(template)
            .render(
                title=planned.title,
                pages=pages,
                game=source.layout.title or source.title,
                notice=source.notice,
                theme=source.layout.theme,
                ink_of={subject: place % len(INKS) for place, subject in enumerate(source.subjects)},
                wider=self.wider,
                own_css=Markup(self.css.replace("</", "<\\/")),
                **more,
            )
        )


def _font_address(name: str, inside: bool) -> str:
    if not inside:
        return FONT_SCHEME + name
    return "data:font/ttf;base64," + b64encode((metrics.TEMPLATES / "fonts" / name).read_bytes()).decode()
