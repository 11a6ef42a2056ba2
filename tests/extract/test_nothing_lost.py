"""Every word of a page or a text ends in a table, a procedure or a note, or is named as left out."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmkit.errors import GmkitError
from gmkit.extract import read_text
from tests.extract import producers
from tests.extract.scoring import read
from tests.extract.screens import LOOKS, screen

WORD = re.compile(r"[a-z]+\d+q", re.I)
"""Each word that these tests write is unlike any other, so that none can stand in for a lost one."""


def kept(extraction):
    texts = []
    for item in extraction.found:
        texts += [item.title, *item.columns, *(cell for row in item.rows for cell in row), *item.steps, *item.notes]
    return " ".join(texts)


def accounted_for(extraction):
    return " ".join([kept(extraction), *(scrap.text for scrap in extraction.left_out)])


def words_of(text):
    return Counter(WORD.findall(text.lower()))


class Writer:
    def __init__(self, random):
        self.random, self.count = random, 0

    def words(self, least, most):
        words = []
        for _ in range(self.random.randint(least, most)):
            self.count += 1
            words.append(f"{self.random.choice(['a', 'ko', 'Mi', 'Sul', 'TA'])}{self.count}q")
        return " ".join(words)


def untidy_page(random):
    """Headings, prose, lists, tables and scraps, each column as a careless person might set it."""
    canvas, writer, written = producers.Canvas(), Writer(random), []

    def put(x, y, text, **style):
        written.append(text)
        canvas.text(x, y, text, **{"size": 6, **style})

    for left in (30, 310)[: random.randint(1, 2)]:
        y = 40
        while y < 400:
            kind, count = random.choice(["heading", "aside", "prose", "list", "table", "scrap"]), random.randint(1, 4)
            for number in range(1, count + 1 if kind in ("prose", "list", "table") else 2):
                y += random.choice([8, 8, 8, 11])
                if kind in ("heading", "aside"):
                    put(left, y, writer.words(1, 2), size=random.choice([6, 9]), bold=True)
                if kind in ("aside", "scrap"):
                    put(left + random.choice([120, 200]), y, writer.words(1, 1), size=random.choice([4, 6]))
                elif kind == "table":
                    for column in range(count):
                        if random.random() < 0.9:
                            put(left + 62 * column, y, writer.words(1, 2), bold=number == 1)
                elif kind != "heading":
                    put(left, y, f"{number}. " * (kind == "list") + writer.words(2, 8))
            y += random.choice([0, 4, 30])
    return canvas.pdf(random.choice(["cells", "lines", "page"])), " ".join(written)


@pytest.mark.parametrize("seed", range(40))
def test_every_word_of_an_untidy_page_ends_in_one_place(seed, tmp_path):
    pdf, written = untidy_page(Random(seed))
    assert words_of(accounted_for(read(pdf, tmp_path))) == words_of(written)


@pytest.mark.parametrize("seed", range(900_000, 900_000 + len(LOOKS)))
def test_no_word_of_a_screens_tables_is_even_left_out(seed, tmp_path):
    made = screen(seed)
    cells = " ".join(cell for table in made.tables() for row in table.truth()["rows"] for cell in row)
    letters = re.compile(r"[A-Za-z]+")
    extraction = read(producers.raw_pdf(made), tmp_path)
    assert not Counter(letters.findall(cells)) - Counter(letters.findall(kept(extraction)))


def test_slanted_text_is_named(tmp_path):
    content = "BT /F0 10 Tf 50 700 Td (Page nine) Tj 0.7 0.7 -0.7 0.7 200 300 Tm (Draft copy) Tj ET"
    left_out = read(producers.stream_pdf(content), tmp_path).left_out
    assert [scrap.text for scrap in left_out] == ["Page nine", "Draft copy"]


SHAPES = [
    "{0}",
    "{0} {1} {2}.",
    "{0} {1} {2} {3} {4} {5}, and so it goes on to the end of the line.",
    "# {0}",
    "1. {0} {1}",
    "2. {0}",
    "- {0} {1}",
    "| {0} | {1} |",
    "|---|---|",
    "{0}\t{1}\t{2}",
    "{0},{1}",
    "{0}      {1}    3",
    "{0} 4 5",
    "1-3 {0}",
    "[{0}]({1})",
    "<!-- {0} -->",
    "",
    "",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(SHAPES), max_size=25), st.sampled_from(["", "a.csv", "a.md"]), st.integers(0, 99))
def test_every_word_of_a_text_ends_somewhere(shapes, name, seed):
    writer = Writer(Random(seed))
    text = "\n".join(shape.format(*writer.words(6, 6).split()) for shape in shapes)
    try:
        extraction = read_text(text, name)
    except GmkitError:
        return
    assert words_of(text).keys() == words_of(accounted_for(extraction)).keys()


def test_prose_before_the_first_heading_is_a_note_and_not_left_out():
    extraction = read_text(
        "These rules add to the book, and may be used one at a time.\nDodging\nRoll your pool first."
    )
    assert [(item.title, len(item.notes)) for item in extraction.found] == [("", 1), ("Dodging", 1)]
    assert extraction.left_out == ()
