"""The GM's own rulebooks: read once into an index, searched at each keystroke, and shown a page at a time.

    page_text       a page's lines, with where they stand
    reading_order   lines into blocks, and blocks into the order in which they are read
    passages        a whole book's blocks into passages, and its printed page numbers
    index           one book's passages in a SQLite file
    search          the passages that answer a question
    shelf           the books that the GM has added
    citations       the pages that entries cite
    picture         a page, with words marked

Nothing here is kept in a campaign, so no export and no players' page can carry a book's text.
"""
