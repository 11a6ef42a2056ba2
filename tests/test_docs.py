"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import shlex
from pathlib import Path

import pytest

from scripts import reference_docs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:^`([\w.-]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)


def examples(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, command, tmp_path, monkeypatch):
    """A block under a file's name is that file. Python blocks run, and so does each `gmkit` line of a shell block."""
    monkeypatch.chdir(tmp_path)
    ran = 0
    for file, language, text in examples(page):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(text, {})
            ran += 1
        elif language == "sh":
            for words in (shlex.split(line, comments=True) for line in text.replace("\\\n", " ").splitlines()):
                if words[:1] == ["gmkit"] and words[1:2] not in ([], ["serve"]):
                    command.text(*words[1:])
                    ran += 1
    assert ran


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_generated_pages_are_current():
    stored = {file.name: file.read_text("utf-8") for file in reference_docs.FOLDER.iterdir()}
    assert stored == reference_docs.pages(), "run scripts/reference_docs.py"
