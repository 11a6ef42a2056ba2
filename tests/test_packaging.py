"""The wheel, and an install from git, each used from outside the checkout."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ("gmkit", "extract", "dashboards", "templates", "docs")


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for name in (*SOURCE, "scripts"):
        shutil.copytree(ROOT / name, copy / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", ".gitattributes"):
        shutil.copy(ROOT / name, copy)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=copy)
    return copy


def test_the_wheel_holds_every_source_file_under_one_import_name(checkout, tmp_path):
    files = [Path(name) for name in run("git", "ls-files", *SOURCE, cwd=checkout).splitlines()]
    wanted = {file if file.parts[0] == "gmkit" else "gmkit" / file for file in files if (checkout / file).is_file()}
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, checkout)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {Path(name) for name in wheel.namelist() if ".dist-info/" not in name} == wanted


def test_every_library_that_the_source_imports_is_declared():
    imported = set()
    for file in (file for name in SOURCE for file in (ROOT / name).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    names = {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in declared}
    providers = packages_distributions()
    libraries = imported - {"gmkit", *sys.stdlib_module_names}
    assert {providers[module][0].lower().replace("_", "-") for module in libraries} <= names


def test_a_checkout_without_links_runs(checkout, tmp_path):
    """Git on Windows, and a ZIP there, make a small text file of each link."""
    run("git", "clone", "-q", "-c", "core.symlinks=false", "-c", "core.autocrlf=true", checkout, tmp_path)
    assert (tmp_path / "gmkit" / "dashboards").is_file()
    assert b"\r" not in (tmp_path / "scripts" / "run").read_bytes()
    where = run(sys.executable, "-c", "import gmkit.dashboards as found; print(found.__file__)", cwd=tmp_path)
    assert where.startswith(str(tmp_path))
    run(sys.executable, "-m", "gmkit", "handout", "cpr", "--rules", "cpr-house", "-o", "handout.html", cwd=tmp_path)


def test_an_install_from_git_calculates_and_prints(checkout, tmp_path):
    site = tmp_path / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        site,
        f"git+{checkout.as_uri()}",
    )
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "import gmkit.dashboards as found; print(found.__file__)", **options)
    assert where.startswith(str(site))
    found = run(
        site / "bin" / "gmkit", "calc", "sr4.test", "--pool", 4, "--rolled", "test=1,1,5,3", "--json", **options
    )
    assert json.loads(found)["result"].items() >= {"hits": 1, "glitch": "glitch"}.items()
    run(site / "bin" / "gmkit", "handout", "cpr", "--rules", "cpr-house", "-o", "handout.pdf", **options)
    assert (tmp_path / "handout.pdf").read_bytes().startswith(b"%PDF")
