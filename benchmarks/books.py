"""How long the GM's own books take: indexing one beside PDFium's bare text pass, and a keystroke with five.

python benchmarks/books.py [--pdf BOOK.pdf]

Without a PDF it makes five books of 400 two-column pages, whose words are drawn from English and from gmkit's own
entries, each as often as it is used there. Times are CPU time.
"""

import argparse
import sys
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

import pypdfium2
from spellchecker import SpellChecker

from gmkit import systems
from gmkit.books import search, shelf
from gmkit.books.index import write_index
from gmkit.reference.search import Index
from gmkit.reference.wording import stem, words

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.books.made_up import write_book

PAGES, BOOKS, RUNS = 400, 5, 3
WORDS_A_COLUMN = 480
TYPED = [
    "how does suppressive fire work",
    "what is the damage of a heavy pistol",
    "can I hide a weapon under my coat",
    "dumpshock",
    "armour penetraton",
    "how long does it take to heal a wound",
]


def made_up_book(path: Path, seed: int) -> Path:
    english = SpellChecker().word_frequency.dictionary
    ours = words(" ".join(text for entry in systems.entries(None) for text in entry.texts()))
    vocabulary = [*english, *ours]
    weights = list(accumulate([*english.values(), *[sum(english.values()) / len(ours) / 2] * len(ours)]))
    random = Random(seed)

    def text(count: int) -> str:
        drawn = random.choices(vocabulary, cum_weights=weights, k=count)
        return " ".join(drawn).encode("ascii", "ignore").decode().capitalize()

    def column() -> tuple[str, str]:
        return text(2), " ".join(f"{text(16)}." for _ in range(WORDS_A_COLUMN // 16))

    return write_book(path, [(column(), column()) for _ in range(PAGES)], unnumbered=0)


def bare_pass(path: Path) -> int:
    document = pypdfium2.PdfDocument(path)
    letters = 0
    for page in document:
        text = page.get_textpage()
        letters += len(text.get_text_range())
        text.close()
        page.close()
    document.close()
    return letters


def time_indexing(path: Path, folder: Path) -> None:
    bare, indexed = [], []
    for _ in range(RUNS):
        started = process_time()
        letters = bare_pass(path)
        bare.append(process_time() - started)
        stem.cache_clear()
        started = process_time()
        write_index(path, folder / "timed.index")
        indexed.append(process_time() - started)
    ratio = median(indexed) / median(bare)
    print(f"{letters:,} letters: bare pass {median(bare):.2f} s, indexing {median(indexed):.2f} s, {ratio:.1f}x")


def time_keystrokes(books: list[shelf.Book]) -> None:
    entries = Index(systems.entries("sr4")).ready()
    search.search(books, "warm up")
    times = []
    for text in (question[:end] for question in TYPED for end in range(1, len(question) + 1)):
        started = process_time()
        entries.search(text, typing=True)
        search.search(books, text, typing=True)
        times.append(1000 * (process_time() - started))
    print(
        f"{len(times)} keystrokes with {len(books)} books: median {median(times):.0f} ms, "
        f"95% under {quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pdf", type=Path, help="time the indexing of this book instead")
    given = parser.parse_args().pdf
    with TemporaryDirectory() as name:
        folder = Path(name)
        if given:
            time_indexing(given, folder)
            return
        files = [made_up_book(folder / f"book-{seed}.pdf", seed) for seed in range(BOOKS)]
        time_indexing(files[0], folder)
        time_keystrokes([shelf.read(file, index_folder=name) for file in files])


if __name__ == "__main__":
    main()
