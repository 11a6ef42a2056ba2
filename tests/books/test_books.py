"""The GM's own books: how they are read, searched, cited and kept."""

import pytest
from PIL import Image

from gmkit import systems
from gmkit.books import shelf
from gmkit.books.citations import citations, cited_names, likely_name
from gmkit.books.passages import read_book
from gmkit.books.picture import page_picture
from gmkit.books.search import search
from gmkit.errors import FileError, InputError
from tests.books.made_up import COLUMNS, SECTIONS, write_book


@pytest.fixture
def pdf(tmp_path):
    return write_book(tmp_path / "Sprawl_Companion.pdf")


@pytest.fixture
def book(pdf):
    return shelf.add(shelf.read(pdf))


@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_are_read_one_after_the_other_without_the_running_head(tmp_path, row_by_row):
    text = read_book(write_book(tmp_path / "book.pdf", row_by_row=row_by_row))
    passages = [passage for passage in text.passages if passage.page > 2]
    assert passages[0] == (3, "Grapple guns", " ".join(words for _, words in SECTIONS[0]).strip())
    assert [(each.heading, each.text) for each in passages[1:]] == [
        (heading, words.strip()) for page in SECTIONS[1:] for heading, words in page
    ]
    assert text.printed == [None, None, 1, 2, 3]


def test_a_typeset_book_is_read_across_its_columns_with_broken_words_whole(tmp_path):
    from weasyprint import HTML

    paragraphs = [
        f"Rule {number} concerns the extraordinarily uncharacteristic responsibilities of counterintelligence "
        "representatives, and notwithstanding misunderstandings it applies internationally."
        for number in range(30)
    ]
    style = "body { font: 10pt serif; hyphens: auto; text-align: justify } div { columns: 3 } h1 { font-size: 30pt }"
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    html = f"<html lang=en><style>{style}</style><h1>A title over all three columns</h1><div>{body}</div>"
    HTML(string=html).write_pdf(tmp_path / "book.pdf")
    passages = read_book(tmp_path / "book.pdf").passages
    assert " ".join(passage.text for passage in passages) == " ".join(paragraphs)
    assert {passage.heading for passage in passages} == {"A title over all three columns"}


@pytest.mark.parametrize(
    ("question", "heading"),
    [
        ("how many runners can the line carry", "Grapple guns"),
        ("what does a taxi cost after midnight", "Taxis"),
        ("selenofobia", "Moon madness"),
        ("polishing armor", "Armour polish"),
        ("ferry", "Ferries"),
    ],
)
def test_a_question_finds_its_passage(book, question, heading):
    assert search([book], question)[0].heading == heading


@pytest.mark.parametrize(
    "question", ["dumpshock", "can a taxi be possessed by a sprite", '" OR *', "", "NEAR(", "日本"]
)
def test_what_the_book_lacks_finds_nothing(book, question):
    assert search([book], question) == []


def test_the_page_is_shown_with_the_words_marked_where_they_stand(book):
    [hit] = search([book], "ferry")
    assert (hit.page, hit.place, hit.pieces()[1::2]) == (5, "Sprawl Companion, p. 3", ["ferry"] * 3)
    picture = page_picture(book, hit.page, hit.marked)
    assert picture.jpeg.startswith(b"\xff\xd8")
    assert len(picture.marks) == 4
    left, top, width, _ = picture.marks[0]
    assert (612 * left, 792 * top, 612 * width) == pytest.approx((COLUMNS[1], 63, 39), abs=3)


def test_a_cited_page_allows_for_the_printed_numbers_and_for_the_gms_word(book):
    first, second = citations("SR2 p. 2-3, 9; Fields of Fire p. 79; gear lists")
    book = book._replace(cited_as="SR2")
    assert (first.find([book]), second.find([book])) == (book, None)
    assert (first.page_in(book), first.page_in(book._replace(first_page=2))) == (4, 3)
    assert citations("Sprawl_Companion.pdf, page 2")[0].page_in(book) == 2
    assert citations("CP:R 128-130")[0][:2] == ("CP:R", 128)
    with pytest.raises(InputError, match="has no page 79"):
        second.page_in(book)


@pytest.mark.parametrize(
    ("file", "name"),
    [("Shadowrun 2nd Edition.pdf", "SR2"), ("7114_Fields-of-Fire.pdf", "Fields of Fire"), ("x.pdf", "")],
)
def test_a_files_name_suggests_how_entries_cite_it(file, name):
    game = systems.game("sr2")
    assert likely_name(shelf.Book("id", file), cited_names(game.entries), game.title) == name


def test_a_moved_book_is_still_searched_and_keeps_its_settings_when_added_again(book, pdf):
    shelf.save(book._replace(cited_as="SR2"))
    moved = pdf.rename(pdf.with_name("moved.pdf"))
    assert search(shelf.books(), "taxi") and "no longer in" in book.problem()
    with pytest.raises(FileError, match=r"Sprawl_Companion\.pdf is no longer in"):
        page_picture(book, 1, frozenset())
    shelf.add(shelf.read(moved))
    assert [(each.name, each.cited_as, each.problem()) for each in shelf.books()] == [("moved.pdf", "SR2", "")]


def test_a_changed_file_is_noticed_and_replaces_the_old_when_added_again(book, pdf):
    write_book(pdf, SECTIONS[:1])
    with pytest.raises(FileError, match="has changed"):
        book.file()
    shelf.add(shelf.read(pdf))
    assert (len(shelf.books()), search(shelf.books(), "taxi"), book.index_file.exists()) == (1, [], False)


def test_a_damaged_index_is_named_and_made_again(book, pdf):
    book.index_file.write_bytes(b"nonsense" * 100)
    assert (search([book], "taxi"), book.problem()) == ([], "Its index is missing or damaged. Add the book again.")
    assert search([shelf.add(shelf.read(pdf))], "taxi")


def test_removing_deletes_gmkits_copy_and_never_the_gms_file(book, pdf):
    copy = write_book(shelf.new_copy("dropped.pdf"), SECTIONS[:2])
    for each in (shelf.add(shelf.read(copy)), book):
        shelf.remove(each)
    assert (shelf.books(), pdf.exists(), copy.exists(), book.index_file.exists()) == ([], True, False, False)


def test_the_command_gives_our_entries_and_then_the_books_passages(command, pdf):
    found = command.json("lookup", "armor", "--system", "sr4", "--book", pdf)
    assert "file" not in found[0] and set(found[0]) - {"steps"} <= set(found[-1])
    assert (found[-1]["file"], found[-1]["page"], found[-1]["printed_page"]) == (str(pdf), 4, 2)
    assert "Moon madness  (Sprawl Companion, p. 2)" in command.text("lookup", "selenophobia", "--book", pdf)
    assert command.json("lookup", "selenophobia") == []


def test_the_command_searches_the_shelfs_books_for_the_game(command, book):
    shelf.save(book._replace(system="sr2"))
    assert [len(command.json("lookup", "selenophobia", "--system", game)) for game in ("sr2", "cpr")] == [1, 0]


def test_a_file_that_cannot_be_searched_says_why(command, tmp_path, pdf):
    Image.new("RGB", (600, 800), "white").save(tmp_path / "scan.pdf")
    write_book(tmp_path / "locked.pdf", password="secret")
    (tmp_path / "notes.txt").write_text("Not a book")
    (tmp_path / "cut.pdf").write_bytes(pdf.read_bytes()[:300])
    causes = {"scan.pdf": "is a scan", "locked.pdf": "locked with a password", "notes.txt": "not a PDF"}
    for name, cause in (causes | {"gone.pdf": "No such file", "cut.pdf": "damaged"}).items():
        assert cause in command.error("lookup", "taxi", "--book", tmp_path / name)


def test_a_damaged_list_of_books_is_named_and_lookup_goes_on(command, book):
    (shelf.folder() / "shelf.json").write_text("{")
    code, out, err = command.run("lookup", "armor", "--system", "sr4")
    assert (code, "Armor" in out, "shelf.json, is damaged" in err) == (0, True, True)
