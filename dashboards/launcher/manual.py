"""The manual, served beside the dashboard from the Markdown files in `docs`, so that it is there offline."""

from html import escape
from pathlib import Path

import mistune
from mistune.toc import add_toc_hook
from tornado import web

ROUTE = "/manual/"
_HERE = Path(__file__).resolve()
# In a checkout `docs` stands beside `dashboards`; both install inside `gmkit`.
DOCS = _HERE.parents[2] / "docs"
_FIRST_PAGE = "playing.md"
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · gmkit manual</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body><nav aria-label="Pages of the manual">{links}</nav><main>{body}</main></body>
</html>"""


class Manual(web.RequestHandler):
    """It holds nothing of the GM's, and so asks for no token."""

    def get(self, name: str) -> None:
        files = {file.relative_to(DOCS).as_posix(): file for file in DOCS.rglob("*") if file.suffix in (".md", ".png")}
        file = files.get(name or _FIRST_PAGE)
        if file is None:
            raise web.HTTPError(404)
        if file.suffix == ".png":
            self.set_header("Content-Type", "image/png")
            self.finish(file.read_bytes())
        else:
            self.finish(page(file))


def page(file: Path) -> str:
    markdown = mistune.create_markdown(plugins=["table"])
    add_toc_hook(markdown, max_level=4, heading_id=lambda token, _: _anchor(token["text"]))
    pages = sorted(DOCS.glob("*.md"), key=lambda each: (each.name != _FIRST_PAGE, _title(each)))
    links = "".join(_link(each, current=each == file) for each in pages)
    style = _HERE.with_suffix(".css").read_text("utf-8")
    return _PAGE.format(title=escape(_title(file)), style=style, links=links, body=markdown(file.read_text("utf-8")))


def _link(file: Path, *, current: bool) -> str:
    marked = ' aria-current="page"' if current else ""
    return f'<a href="{ROUTE}{file.name}"{marked}>{escape(_title(file))}</a>'


def _title(file: Path) -> str:
    return file.read_text("utf-8").partition("\n")[0].lstrip("# ")


def _anchor(heading: str) -> str:
    """As GitHub makes them, so that the same links work in both places."""
    kept = "".join(letter for letter in heading.lower() if letter.isalnum() or letter in " -_")
    return kept.replace(" ", "-")
