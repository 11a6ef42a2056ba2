"""gmkit extract"""

import sys
from argparse import ArgumentParser, Namespace
from itertools import groupby
from pathlib import Path

from gmkit.cli.options import add_json, print_columns, print_json
from gmkit.errors import FileError
from gmkit.extract import Extraction, Found, read_file, to_pack
from gmkit.extract.found import title_of_file
from gmkit.files import write_whole
from gmkit.reference import pack_text
from gmkit.text import counted, slug


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a PDF, text, Markdown, CSV or TSV file")
    parser.add_argument("--pages", metavar="1,3-4", help="only these pages of a PDF")
    parser.add_argument("-o", "--output", type=Path, metavar="PACK.toml", help="save what is found as a pack")
    parser.add_argument("--system", default="", metavar="S", help="the pack's game; with none, it goes with any")
    parser.add_argument("--password", default="", help="opens a protected PDF")
    parser.add_argument(
        "--debug", nargs="?", const="", metavar="FOLDER", help="draw what each stage found (default: NAME-debug)"
    )
    add_json(parser)


def run(arguments: Namespace) -> None:
    file, output = arguments.file, arguments.output
    if output and output.exists() and file.exists() and output.samefile(file):
        raise FileError(f"The pack would overwrite {file} itself. Name another file after -o.")
    debug = None if arguments.debug is None else Path(arguments.debug or f"{file.stem}-debug")
    extraction = read_file(file, arguments.pages, password=arguments.password, debug=debug)
    if output:
        if not extraction.found:
            raise FileError(" ".join((*extraction.warnings, f"{output} was not written.")))
        pack = to_pack(extraction.found, title_of_file(file.name), slug(arguments.system))
        write_whole(output, pack_text(pack).encode(errors="replace"))
    if arguments.json:
        print_json(extraction.document())
    elif output:
        print(f"Saved {_summary(extraction)} in {output}. Use them with --pack {output}")
        for table in extraction.tables:
            _show_doubts(table, f"{table.name}: ")
    else:
        for item in extraction.found:
            _show(item)
        print(f"Found {_summary(extraction)}.")
    if extraction.left_out and not arguments.json:
        _show_left_out(extraction)
    for warning in extraction.warnings:
        print(f"gmkit: {warning}", file=sys.stderr)
    if debug:
        drawn = any(item.box for item in extraction.found) or debug.is_dir()
        print(f"gmkit: The pictures are in {debug}." if drawn else "gmkit: --debug draws only PDFs.", file=sys.stderr)


def _show_left_out(extraction: Extraction) -> None:
    paged = any(item.box for item in extraction.found)
    for page, scraps in groupby(extraction.left_out, lambda scrap: scrap.page):
        print(f"Left out{f' of page {page}' if paged else ''}: {' | '.join(scrap.text for scrap in scraps)}")


def _summary(extraction: Extraction) -> str:
    kinds = [item.kind for item in extraction.found]
    return ", ".join(counted(kinds.count(k), k) for k in ("table", "procedure", "note") if k in kinds) or "nothing"


def _show(item: Found) -> None:
    print(f"{item.name}  (page {item.page})" if item.box else item.name)
    print_columns([item.columns, *item.rows] if item.columns else item.rows, indent="   ")
    for number, step in enumerate(item.steps, 1):
        print(f"   {number}. {step}")
    for note in item.notes:
        print(f"   {note}")
    _show_doubts(item, "")
    print()


def _show_doubts(item: Found, prefix: str) -> None:
    for doubt in item.doubts:
        print(f"   (?) {prefix}{'' if doubt.row is None else f'Row {doubt.row + 1}: '}{doubt.message}")
