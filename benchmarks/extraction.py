"""Accuracy and time of `gmkit extract` on labelled PDFs, beside PyMuPDF with its layout model.

    python benchmarks/extraction.py FOLDER SCORER.py [--peer PYTHON] [--generate N]

FOLDER holds NAME.pdf and NAME.truth.json. SCORER.py takes `--json TRUTH FOUND...`. PyMuPDF is AGPL and no
dependency of gmkit, so PYTHON is that of an environment of its own: `pip install pymupdf pymupdf-layout`.
The last two columns are the shares of wrong or false tables, and of right ones, that carry a doubt.
--generate first fills FOLDER with N screens of each family that the tests generate.
"""

import argparse
import json
import runpy
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean

RUNS = 3
FIRST_SEED = 1_000_000


def gmkit_reader():
    import pypdf  # noqa: F401  (imports are not timed)

    import gmkit.extract.pdf  # noqa: F401
    from gmkit.extract import read_file

    return lambda pdf, pages: read_file(pdf, pages).document()["tables"]


def peer_reader():
    import pymupdf
    import pymupdf.layout

    def read(pdf, pages):
        with pymupdf.open(pdf) as document:
            grids = [(n, table.extract()) for n in pages for table in document[n - 1].find_tables(union=True).tables]
        return [table for page, grid in grids if (table := tidied(page, grid))]

    return read


def tidied(page, grid):
    """In the peer's favour: no empty rows or columns, and a lone first cell as the title."""
    rows = [[cell or "" for cell in row] for row in grid if any(row)]
    rows = [list(row) for row in zip(*(column for column in zip(*rows, strict=True) if any(column)), strict=True)]
    title = rows.pop(0)[0] if rows and not any(rows[0][1:]) else ""
    return {"page": page, "title": title, "columns": [], "rows": rows} if len(rows) > 1 and len(rows[0]) > 1 else None


def work(reader, folder, out):
    """Reads each labelled page, from opening the file to having its tables, and keeps the best of the runs."""
    read = {"gmkit": gmkit_reader, "peer": peer_reader}[reader]()
    totals = {"pages": 0, "wall": 0.0, "cpu": 0.0}
    for truth in sorted(folder.glob("*.truth.json")):
        name, pages = truth.name.removesuffix(".truth.json"), json.loads(truth.read_bytes())["pages"]
        times = []
        for _ in range(RUNS):
            wall, cpu = time.perf_counter(), time.process_time()
            tables = read(folder / f"{name}.pdf", pages)
            times.append((time.perf_counter() - wall, time.process_time() - cpu))
        (out / truth.name).write_text(json.dumps({"tables": tables}))
        totals["pages"] += len(pages)
        totals["wall"] += min(wall for wall, _ in times)
        totals["cpu"] += min(cpu for _, cpu in times)
    (out / "times").write_text(json.dumps(totals))


def generate(folder, count):
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from tests.extract import producers
    from tests.extract.screens import screen

    folder.mkdir(parents=True, exist_ok=True)
    with producers.chromium() as printed:
        families = {
            "weasyprint": lambda made: producers.weasyprint_pdf(producers.html_of(made)),
            "chromium": lambda made: printed(producers.html_of(made)),
            "spreadsheet": lambda made: printed(producers.spreadsheet_html(made)),
            "gridlines": lambda made: printed(producers.spreadsheet_html(made, gridlines=True)),
        }
        for order in ("cells", "lines", "columns", "page", "shuffled"):
            families[order] = partial(producers.raw_pdf, order=order)
        quirks = list(producers.QUIRKS)
        for seed, (name, number) in enumerate(product(families, range(count)), FIRST_SEED):
            made = screen(seed, quirks=[quirks[number % len(quirks)]] if name == "chromium" else ())
            pdf = families[name](made)
            if tables := [{"page": 1, **table.truth()} for table in made.tables()]:
                (folder / f"{name}-{number}.pdf").write_bytes(pdf)
                (folder / f"{name}-{number}.truth.json").write_text(json.dumps({"pages": [1], "tables": tables}))


def doubted(scorer, pairs):
    """A table is right if the truth has one with the same cells, as the scorer's `grid` compares them."""
    grid = runpy.run_path(str(scorer))["grid"]
    doubts = {False: [], True: []}
    for truth, found in zip(pairs[::2], pairs[1::2], strict=True):
        wanted = Counter(map(grid, json.loads(truth.read_bytes())["tables"]))
        for table in json.loads(found.read_bytes())["tables"]:
            doubts[wanted[grid(table)] > 0].append(bool(table.get("doubts")))
            wanted[grid(table)] -= 1
    return [sum(marks) / max(1, len(marks)) for marks in doubts.values()]


def measure(python, reader, folder, scorer):
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        command = [python, __file__, folder, scorer, "--work", reader, "--out", out]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        pairs = [path for truth in sorted(folder.glob("*.truth.json")) for path in (truth, out / truth.name)]
        scores = json.loads(subprocess.check_output([sys.executable, scorer, "--json", *pairs]))
        scores["doubted"] = doubted(scorer, pairs)
        return scores, json.loads((out / "times").read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--generate", type=int, metavar="N")
    parser.add_argument("--work", help=argparse.SUPPRESS)
    parser.add_argument("--out", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.generate:
        generate(arguments.folder, arguments.generate)
    if not any(arguments.folder.glob("*.truth.json")):
        parser.error(f"{arguments.folder} holds no NAME.truth.json")
    if arguments.work:
        return work(arguments.work, arguments.folder, arguments.out)
    readers = {"gmkit": sys.executable} | ({"peer": arguments.peer} if arguments.peer else {})
    print(f"{'':8}{'mean F1':>9}{'exact':>9}{'titles':>9}{'s/page':>9}{'CPU s':>9}{'wrong ?':>9}{'right ?':>9}")
    times = {}
    for reader, python in readers.items():
        scores, times[reader] = measure(python, reader, arguments.folder, arguments.scorer)
        mean_f1 = fmean(file["f1"] for file in scores["files"] if file.get("tables"))  # a page with none has no F1
        figures = [mean_f1, scores["total"]["exact"], scores["total"]["titles"]]
        figures += [times[reader][clock] / times[reader]["pages"] for clock in ("wall", "cpu")]
        figures += scores["doubted"]
        print(f"{reader:8}" + "".join(f"{figure:9.3f}" for figure in figures))
    if arguments.peer:
        print(f"{'ratio':35}" + "".join(f"{times['gmkit'][c] / times['peer'][c]:9.3f}" for c in ("wall", "cpu")))


if __name__ == "__main__":
    main()
