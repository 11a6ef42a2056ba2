"""Installs gmkit into a Python environment of its own, once: `install.py run|dev FOLDER`.

Every starter calls this with whatever Python it found, so it uses only the standard library. It writes nothing to
standard output, which belongs to the command that follows.
"""

import hashlib
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_NO_NETWORK = re.compile(r"ConnectionError|ProxyError|SSLError|timed out|Retrying \(|name resolution", re.IGNORECASE)
_LONGEST_WAIT_SECONDS = 3600


class InstallError(Exception):
    """The message says what to do."""


def say(text: str) -> None:
    print(f"gmkit: {text}", file=sys.stderr, flush=True)


def python_in(folder: Path) -> Path:
    return folder / "Scripts" / "python.exe" if os.name == "nt" else folder / "bin" / "python"


def stamp(purpose: str) -> str:
    """Changes when something else has to be installed. The starters find gmkit itself wherever it has been moved."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    if purpose == "dev":
        wanted += os.fsencode(ROOT)
    return hashlib.sha256(wanted).hexdigest()


def is_installed(purpose: str, folder: Path) -> bool:
    record = folder / f"installed-{purpose}"
    return record.is_file() and record.read_text("utf-8", "replace") == stamp(purpose) and works(folder)


def works(folder: Path) -> bool:
    """False also when the Python that it was made from has since been removed, or upgraded to another version."""
    try:
        probe = [str(python_in(folder)), "-I", "-c", "import pip, sys; sys.exit(sys.prefix == sys.base_prefix)"]
        return subprocess.run(probe, capture_output=True).returncode == 0
    except OSError:
        return False


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    """A second double-click waits for the first. SQLite gives a lock on every system, which ends with its process."""
    name = f"gmkit-install-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]}.lock"
    with closing(sqlite3.connect(Path(tempfile.gettempdir(), name), timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            say("another window is installing gmkit. Waiting for it to finish.")
            lock.execute(f"PRAGMA busy_timeout = {_LONGEST_WAIT_SECONDS * 1000}")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def make_environment(folder: Path) -> None:
    base = getattr(sys, "_base_executable", sys.executable)  # this may be running in the environment that it replaces
    made = subprocess.run([base, "-m", "venv", "--clear", str(folder)], capture_output=True, errors="replace")
    if made.returncode:
        raise InstallError(
            f"Python could not set up {folder}:\n{(made.stdout + made.stderr).strip()}\n"
            "Check that the disk has 500 MB free and that you may write to that folder, then start gmkit again."
        )


def pip_install(folder: Path, *words: str) -> str:
    """Shows its progress. Returns what pip said if it failed, and nothing if it did not."""
    command = [str(python_in(folder)), "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    said, fetched = [], 0
    with subprocess.Popen(
        [*command, "--prefer-binary", "--retries", "2", *words],
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            said.append(line)
            if package := re.match(r"(?:Collecting |Processing .*[/\\])([A-Za-z0-9_.]+(?:-[A-Za-z]\w*)*)", line):
                fetched += 1
                print(f"  {fetched:3} {package[1]}", file=sys.stderr, flush=True)
            elif line.startswith("Installing collected"):
                say("step 3 of 3: unpacking them. This is the slowest step, and shows nothing until it is done.")
    if pip.returncode == 0:
        return ""
    return "".join(said) or "pip stopped without a word."


def install(purpose: str, folder: Path) -> None:
    say(f"installing into {folder}. This takes a few minutes and needs the internet, only this once.")
    say("step 1 of 3: setting up Python.")
    if not works(folder):
        make_environment(folder)
    say("step 2 of 3: fetching the packages that gmkit needs, about a hundred.")
    target = ("-e", ".[dev]" if purpose == "dev" else ".")
    failure = pip_install(folder, "-c", "constraints.txt", *target)
    if failure and purpose == "run" and not _NO_NETWORK.search(failure):
        say("the tested versions do not all fit this machine. Trying the nearest that do.")
        failure = pip_install(folder, *target)
    if failure:
        raise InstallError(advice(failure, folder / "install.log"))
    for done in {"run", purpose}:
        (folder / f"installed-{done}").write_text(stamp(done), "utf-8")
    say("installed. From now on it starts without the internet.")


def advice(failure: str, log: Path) -> str:
    try:
        log.write_text(failure, "utf-8")
    except OSError:
        print(failure, file=sys.stderr)
    if "No space left" in failure:
        return "the disk is full. Free 500 MB, then start gmkit again."
    if _NO_NETWORK.search(failure):
        return f"the packages could not be fetched. Connect to the internet, then start gmkit again. Details: {log}"
    last_lines = "\n".join(failure.strip().splitlines()[-8:])
    return (
        f"the install failed:\n{last_lines}\nStart gmkit again, with the internet connected and its folder in a place "
        f"that you may write to. If it fails again, report it with the file {log}."
    )


def main(purpose: str, folder: Path) -> int:
    try:
        if is_installed(purpose, folder):
            return 0
        with alone(folder):
            if not is_installed(purpose, folder):
                install(purpose, folder)
    except (InstallError, OSError, sqlite3.Error) as error:
        say(str(error))
        # A GM who unpacked a new version and then went offline may still get by with the old one's packages.
        if purpose == "run" and (folder / "installed-run").exists() and works(folder):
            say("trying to start with the packages that are installed already.")
            return 0
        return 1
    except KeyboardInterrupt:
        say("the install was stopped. Start gmkit again to finish it.")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).absolute()))
