"""Sets a screen as a PDF: through WeasyPrint, through Chromium, or as a content stream in any order of drawing."""

import shutil
from contextlib import contextmanager
from html import escape
from io import BytesIO
from random import Random

from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from tests.extract.screens import Prose, Table

WIDTH, HEIGHT, MARGIN = 792, 1100, 26
LOOKS = {
    "ruled": "td, th { border: .5pt solid }",
    "banded": "tbody tr:nth-child(odd) { background: #e4e0d0 }",
    "bare": "",
    "booktabs": "table { border-top: 1pt solid; border-bottom: 1pt solid } thead { border-bottom: .5pt solid }",
    "bars": "thead th { background: #222; color: white } tbody tr:nth-child(even) td { background: #ddd }"
    "h2 { color: #820 }",
    "lined": "td, th { border-bottom: .4pt solid #888 }",
    "framed": "section { border: 1pt solid; border-radius: 4pt; padding: .4em } h2 { background: #135; color: white }",
}


QUIRKS = {
    "dark": "@page { background: #111 } body, h2 { color: #eee } tbody tr { background: #111 !important }"
    "tbody tr:nth-child(odd) { background: #334 !important } td { background: none !important }",
    "panels": "section { background: #dde6ee; padding: .4em }",
    "tiles": "table { border-collapse: separate; border-spacing: 2pt } td { background: #eee } th { background: #bbb }",
    "stub": "td:first-child { font-weight: bold }",
    "plain-header": "thead th:not(.title) { font-weight: normal; font-style: italic }",
    "large-header": "thead th:not(.title) { font-size: 1.2em }",
    "capitals": "h2, th.title { font-variant: small-caps; letter-spacing: .12em; font-weight: normal; color: #700 }",
    "underlined": "h2 { border-bottom: 1pt solid #b90 }",
    "stripes": "td:nth-child(even) { background: #e8e8e8 }",
    "bottom": "td { vertical-align: bottom }",
    "hanging": "td.name, td.prose { padding-left: 1.2em; text-indent: -.8em }",
    "centred": "td, th { text-align: center !important }",
    "justified": "td.prose { text-align: justify !important }",
    "left-heads": "thead th:not([colspan]) { text-align: left !important }",
    "airy": "td, th { padding-top: .8em; padding-bottom: .8em }",
    "typewriter": "body { font-family: 'Liberation Mono', monospace; font-size: 5.5pt }",
    "painted": "thead th { background: linear-gradient(#246, #024); color: white }",
    "intro": "",
    "lower": "",
    "sentences": "",
}


def _align(screen, kind):
    return "left" if kind in ("name", "prose") else screen.figure_align


def _table_html(screen, table):
    def cells(tag, texts, start=0, more=""):
        return "".join(
            f'<{tag} {more} class="{kind}" style="text-align:{_align(screen, kind)}">{escape(text)}</{tag}>'
            for kind, text in zip(table.kinds[start:], texts, strict=False)
        )

    count, inside = len(table.kinds), screen.title_place == "inside"
    head = f'<tr><th class=title colspan="{count}">{table.title}</th></tr>' if inside else ""
    if table.span:
        first, text = table.span
        head += f'<tr>{cells("th", table.columns[:first], more="rowspan=2")}<th colspan="{count - first}" '
        head += f'style="text-align:center">{text}</th></tr><tr>{cells("th", table.columns[first:], first)}</tr>'
    elif table.columns:
        head += f"<tr>{cells('th', table.columns)}</tr>"
    body = "".join(
        f"<tr>{cells('td', row)}</tr>" if any(row[1:]) else f'<tr><td colspan="{count}"><b>{row[0]}</b></td></tr>'
        for row in table.rows
    )
    note = f"<p><small>{table.note}</small></p>" if table.note else ""
    heading = "" if inside else _heading_html(screen, table.title)
    heading += f"<p>{table.intro}</p>" if table.intro else ""
    return f"<section>{heading}<table><thead>{head}</thead><tbody>{body}</tbody></table>{note}</section>"


def _heading_html(screen, title):
    aside = "<span>p. 123</span>" if screen.page_references and screen.title_align == "left" else ""
    return f"<h2>{aside}{title}</h2>"


def _block_html(screen, block):
    if isinstance(block, Table):
        return _table_html(screen, block)
    if isinstance(block, tuple):
        return f"<div class=row>{''.join(f'<div>{_table_html(screen, table)}</div>' for table in block)}</div>"
    tag = "li" if block.marker else "p"
    text = "".join(f"<{tag}>{paragraph}</{tag}>" for paragraph in block.paragraphs)
    outer = block.marker or "div"
    return f"<section>{_heading_html(screen, block.title)}<{outer}>{text}</{outer}></section>"


def html_of(screen):
    columns = "".join(f"<div>{''.join(_block_html(screen, b) for b in blocks)}</div>" for blocks in screen.blocks)
    family = "Liberation Sans" if screen.family == "sans-serif" else "Liberation Serif"
    banner = "<h1>Game Master's Quick Reference</h1>" if screen.banner else ""
    return f"""<!doctype html><meta charset=utf-8><style>
    @page {{ size: {WIDTH}pt {HEIGHT}pt; margin: {MARGIN}pt }}
    body {{ margin: 0; font: {screen.size}pt/{screen.leading} "{family}", {screen.family} }}
    h1 {{ text-align: center; margin: 0 0 .4em }}
    .row {{ display: flex; gap: {screen.gutter}em; align-items: flex-start }}
    .row > div {{ flex: 1 1 0; min-width: 0 }}
    section {{ margin-bottom: {screen.spacing}em }}
    h2, th.title {{ font-size: {screen.title_scale}em; margin: 0 0 .15em; text-align: {screen.title_align} }}
    th.title {{ background: black; color: white }} h2 span {{ float: right; font: {screen.size * 0.9}pt "{family}" }}
    p, ol, ul {{ margin: .2em 0; text-align: {"justify" if screen.justified else "left"} }}
    ol, ul {{ padding-left: 1.8em }}
    table {{ border-collapse: collapse; font-size: 1em; {"width: 100%" if screen.full_width else ""} }}
    td, th {{ padding: {screen.padding[0]}em {screen.padding[1]}em; vertical-align: {screen.vertical_align} }}
    th {{ vertical-align: {"bottom" if screen.vertical_align == "top" else "middle"} }}
    td:not(.name, .prose) {{ white-space: nowrap }}
    {LOOKS[screen.look]} {" ".join(QUIRKS[quirk] for quirk in screen.quirks)}
    </style>{banner}<div class=row>{columns}</div>"""


def spreadsheet_html(screen, gridlines=False):
    """All the tables in one grid, as a spreadsheet holds them: side by side, with a narrow column between."""
    stacks = [[t for t in blocks if isinstance(t, Table)] for blocks in screen.blocks]
    screen.blocks = stacks = [stack for stack in stacks if stack]
    edge = "border: .5pt solid;" if screen.look in ("ruled", "lined", "framed") else ""
    sides = []
    for stack in stacks:
        width, rows = max(len(table.kinds) for table in stack), []
        for table in stack:
            table.span, count = None, len(table.kinds)
            rest = "<td></td>" * (width - count)
            bar = "background: #333; color: white;" if screen.look not in ("bare", "booktabs") else ""
            style = f"{bar} text-align: {screen.title_align}; font-size: {screen.title_scale}em"
            rows.append(f'<th colspan={count} style="{style}">{table.title}</th>{rest}')
            for number, row in enumerate([table.columns, *table.rows]):
                shade = "background: #ddd;" if screen.look in ("banded", "bars") and number % 2 == 0 else ""
                tag = "td" if number and any(row[1:]) else "th"
                cells = "".join(
                    f'<{tag} class={kind} style="{edge}{shade} text-align: {_align(screen, kind)}">{text}</{tag}>'
                    for kind, text in zip(table.kinds, row, strict=False)
                )
                rows += [cells + rest] if row else []
            rows.append("<td>&nbsp;</td>" * width)
        sides.append(rows)
    lines = ([rows[min(at, len(rows) - 1)] for rows in sides] for at in range(max(map(len, sides), default=0)))
    grid = "".join(f"<tr>{'<td style=min-width:.6em></td>'.join(line)}</tr>" for line in lines)
    return f"""<!doctype html><meta charset=utf-8><style>@page {{ size: {WIDTH}pt {HEIGHT}pt; margin: {MARGIN}pt }}
    table {{ border-collapse: collapse; font: {min(7, screen.size)}pt {screen.family} }}
    td, th {{ padding: .1em .3em; vertical-align: {screen.vertical_align} }} td:not(.prose) {{ white-space: nowrap }}
    {"td, th { border: .5pt solid #ccc }" if gridlines else ""}</style><table>{grid}</table>"""


def weasyprint_pdf(html):
    from weasyprint import HTML

    return HTML(string=html).write_pdf()


@contextmanager
def chromium():
    """Gives a function that prints HTML."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()

        def printed(html):
            page.set_content(html)
            return page.pdf(prefer_css_page_size=True, print_background=True)

        yield printed
        browser.close()


class Canvas:
    """A page in the standard fonts, with y running down."""

    def __init__(self, family="sans-serif"):
        self.fonts = ("Helvetica", "Helvetica-Bold") if family == "sans-serif" else ("Times-Roman", "Times-Bold")
        self.paint, self.texts = [], []

    def width(self, text, size, bold=False):
        return sum(_widths(self.fonts[bold])[letter] for letter in text) * size

    def text(self, x, y, text, size=9, bold=False, gray=0, group=(0, 0), mode=0):
        code = f"BT {gray} g {mode} Tr /F{int(bold)} {size} Tf {x:.2f} {HEIGHT - y:.2f} Td"
        code += f" <{text.encode('cp1252').hex()}> Tj ET"
        self.texts.append((x, y, group, code))

    def fill(self, x, y, width, height, gray):
        self.paint.append(f"{gray} g {x:.2f} {HEIGHT - y - height:.2f} {width:.2f} {height:.2f} re f")

    def rule(self, x0, y0, x1, y1):
        self.paint.append(f"0.5 w {x0:.2f} {HEIGHT - y0:.2f} m {x1:.2f} {HEIGHT - y1:.2f} l S")

    def wrapped(self, text, width, size, bold=False):
        lines = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= width + 0.01:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def pdf(self, order="cells"):
        """Cell by cell, as most programs draw; line by line in each block, as typed with tabs; by column, as with
        a text box for each; across the whole page, as a spreadsheet or OCR does; or in no order at all."""
        texts = list(self.texts)
        keys = {
            "lines": lambda t: (t[2][0], round(t[1], 1), t[0]),
            "columns": lambda t: t[2],
            "page": lambda t: (round(t[1], 1), t[0]),
        }
        if order == "shuffled":
            Random(0).shuffle(texts)
        elif order != "cells":
            texts.sort(key=keys[order])
        return stream_pdf("\n".join([*self.paint, *(text[3] for text in texts)]), self.fonts)


def stream_pdf(content, fonts=("Helvetica", "Helvetica-Bold")):
    def named(**values):
        return DictionaryObject(
            {NameObject(f"/{k}"): NameObject(f"/{v}") if isinstance(v, str) else v for k, v in values.items()}
        )

    writer = PdfWriter()
    page = writer.add_blank_page(WIDTH, HEIGHT)
    faces = {
        f"F{n}": named(Type="Font", Subtype="Type1", BaseFont=f, Encoding="WinAnsiEncoding")
        for n, f in enumerate(fonts)
    }
    page[NameObject("/Resources")] = named(Font=named(**faces))
    stream = DecodedStreamObject()
    stream.set_data(content.encode("latin-1"))
    page.replace_contents(stream)
    return saved(writer)


def saved(writer):
    data = BytesIO()
    writer.write(data)
    return data.getvalue()


_WIDTHS = {}


def _widths(font):
    if font not in _WIDTHS:
        import ctypes

        import pypdfium2

        document = pypdfium2.PdfDocument.new()
        face, width = pypdfium2.raw.FPDFText_LoadStandardFont(document, font.encode()), ctypes.c_float()
        _WIDTHS[font] = {"–": 0.556, "—": 1, "•": 0.35}
        for code in range(32, 127):
            pypdfium2.raw.FPDFFont_GetGlyphWidth(face, code, 1, width)
            _WIDTHS[font][chr(code)] = width.value
        pypdfium2.raw.FPDFFont_Close(face)
        document.close()
    return _WIDTHS[font]


class _Setter:
    def __init__(self, screen):
        self.screen, self.canvas, self.block = screen, Canvas(screen.family), 0
        self.size, self.step = screen.size, screen.size * screen.leading

    def lines(self, lines, x, y, width, align="left", column=-1, size=None, **style):
        size = size or self.size
        for line in lines:
            spare = width - self.canvas.width(line, size, style.get("bold", False))
            left = x + {"left": 0, "center": spare / 2, "right": spare}[align]
            y += size * self.screen.leading
            baseline = y - size * (self.screen.leading - 0.56) / 2
            self.canvas.text(left, baseline, line, size, group=(self.block, column), **style)
        return y

    def heading(self, text, x, y, width):
        self.block += 1
        size, dark = (
            self.size * self.screen.title_scale,
            self.screen.look == "framed" or self.screen.title_place == "inside",
        )
        if dark:
            self.canvas.fill(x, y, width, size * self.screen.leading, 0)
        return self.lines([text], x + dark, y, width, self.screen.title_align, size=size, bold=True, gray=int(dark)) + 1

    def prose(self, block, x, y, width):
        y = self.heading(block.title, x, y, width)
        indent = 1.6 * self.size * bool(block.marker)
        for number, paragraph in enumerate(block.paragraphs, 1):
            if block.marker:
                self.lines([f"{number}." if block.marker == "ol" else "•"], x, y, indent)
            y = self.lines(self.canvas.wrapped(paragraph, width - indent, self.size), x + indent, y, width) + 1
        return y

    def widths(self, table, room):
        pad = 2 * self.screen.padding[1] * self.size
        rows = [row for row in table.rows if any(row[1:])]
        least, most = [], []
        for at, kind in enumerate(table.kinds):
            cells, head = [row[at] for row in rows], table.columns[at] if table.columns else ""
            parts = " ".join(cells).split() if kind in ("name", "prose") else cells
            least.append(pad + max(self.canvas.width(text, self.size, True) for text in (*parts, *head.split())))
            most.append(pad + max(self.canvas.width(text, self.size, True) for text in (*cells, head)))
        if sum(most) < room:
            return [width * (room / sum(most) if self.screen.full_width else 1) for width in most]
        share = max(0, room - sum(least)) / (sum(most) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def table(self, table, x, y, room):
        screen, canvas, look = self.screen, self.canvas, self.screen.look
        widths = self.widths(table, room)
        sides, right = [x + sum(widths[:at]) for at in range(len(widths))], x + sum(widths)
        down, across = (part * self.size for part in screen.padding)
        top = y = self.heading(table.title, x, y, right - x)
        table.span = None
        for number, row in enumerate([table.columns, *table.rows]):
            if not row:
                continue
            head, section = number == 0, not any(row[1:])
            own = [right - x] if section else widths
            cells = [canvas.wrapped(text, w - 2 * across, self.size, head) for text, w in zip(row, own, strict=False)]
            height = max(map(len, cells)) * self.step + 2 * down
            dark = head and look == "bars"
            if dark or (look in ("banded", "bars") and number % 2):
                canvas.fill(x, y, right - x, height, 0.1 if dark else 0.88)
            for at, lines in enumerate(cells):
                drop = (height - 2 * down - len(lines) * self.step) * (
                    0.5 if screen.vertical_align == "middle" else head
                )
                place = sides[at] + across, y + down + drop, own[at] - 2 * across, _align(screen, table.kinds[at]), at
                self.lines(lines, *place, bold=head or section, gray=int(dark))
            for side in [*sides[: len(own)], right] if look == "ruled" else ():
                canvas.rule(side, y, side, y + height)
            y += height
            if look in ("ruled", "lined") or (look == "booktabs" and head):
                canvas.rule(x, y, right, y)
        for edge in (top, y) if look in ("ruled", "booktabs", "framed") else ():
            canvas.rule(x, edge, right, edge)
        for side in (x, right) if look == "framed" else ():
            canvas.rule(side, top, side, y)
        note = canvas.wrapped(table.note, room, 0.85 * self.size)
        return self.lines(note, x, y + 1, room, column=99, size=0.85 * self.size)


def raw_pdf(screen, order="cells"):
    """Spanning heads are left out, of the screen too."""
    setter = _Setter(screen)
    gutter = screen.gutter * screen.size
    width = (WIDTH - 2 * MARGIN + gutter) / screen.page_columns - gutter
    for place, blocks in enumerate(screen.blocks):
        x, y = MARGIN + place * (width + gutter), MARGIN
        for block in blocks:
            if isinstance(block, tuple):
                half = (width - gutter) / 2
                y = max(setter.table(table, x + at * (half + gutter), y, half) for at, table in enumerate(block))
            else:
                y = (setter.prose if isinstance(block, Prose) else setter.table)(block, x, y, width)
            y += screen.spacing * screen.size
    return setter.canvas.pdf(order)


def turned(pdf, content=0, shown=0):
    """With its content turned on the page, and the page turned by /Rotate."""
    writer = PdfWriter(clone_from=PdfReader(BytesIO(pdf)))
    page = writer.pages[0]
    if content % 90:
        page.add_transformation(Transformation().rotate(content))
    elif content:
        page.rotate(content).transfer_rotation_to_content()
    page.rotate(shown)
    return saved(writer)
