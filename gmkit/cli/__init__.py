"""The command line. Each command is a module with `configure(parser, words)` and `run(arguments)`."""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gmkit.errors import GmkitError

COMMANDS = {
    "serve": ("serve", "open the dashboard (the default)"),
    "roll": ("roll", "roll plain dice, such as 3d6+2"),
    "calc": ("calc", "run a calculator, or list them"),
    "odds": ("odds", "the exact odds of a calculation"),
    "forecast": ("forecast", "play a whole fight many times, and see who wins"),
    "rules": ("rules", "list the house rules"),
    "lookup": ("lookup", "find tables and rules"),
    "screen": ("screen", "print a GM screen"),
    "sheet": ("sheet", "print quick-reference sheets"),
    "cards": ("cards", "print cards"),
    "handout": ("handout", "print the house rules for the players"),
    "extract": ("extract", "read tables out of a PDF, text, Markdown or CSV file"),
    "import": ("characters", "read characters from Chummer or a spreadsheet"),
}
_QUICK = ("roll", "calc", "odds", "rules", "lookup")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None and sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        # Under the C locale Python can read no name with an umlaut, unless it is told so before it starts.
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})
    words = list(sys.argv[1:] if argv is None else argv)
    _write_unicode()
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    if words[0] in _QUICK:
        gc.disable()  # they end within a moment, and need not spend it looking for garbage
    try:
        if words[0] not in COMMANDS:
            _overview().parse_args(words)
        module, about = COMMANDS[words[0]]
        command = import_module(f"gmkit.cli.{module}")
        parser = argparse.ArgumentParser(prog=f"gmkit {words[0]}", description=about, allow_abbrev=False)
        command.run(parser.parse_args(command.configure(parser, words[1:]) or words[1:]))
        sys.stdout.flush()
    except GmkitError as error:
        print(f"gmkit: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not _is_closed_pipe(error):
            print(f"gmkit: {_in_words(error)}", file=sys.stderr)
            return 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.enable()
    return 0


def _write_unicode() -> None:
    """UTF-8 wherever the system's choice lacks a minus sign, as with a pipe on Windows or the C locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            has_minus = "−".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=None if has_minus else "utf-8", errors="replace")


def _in_words(error: OSError) -> str:
    """What the system refused, such as a folder that may not be read, or a full disk."""
    if error.filename:
        return f"Cannot use {error.filename}: {error.strerror}."
    return f"{error.strerror or error}."


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _overview() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(prog="gmkit", description="A game master's assistant.")
    parser.add_argument("--version", action="version", version=f"gmkit {version('gmkit')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (_, about) in COMMANDS.items():
        commands.add_parser(name, help=about)
    return parser
