"""The browsers on this machine, and one run of one of them."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import psutil

from gmkit.errors import GmkitError

BROWSER_VARIABLE = "GMKIT_PDF_BROWSER"
_ON_THE_PATH = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "msedge")
_ON_WINDOWS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium", "Brave Browser")
_OPTIONS = (
    "--headless",
    "--disable-gpu",
    "--no-pdf-header-footer",
    "--disable-pdf-tagging",
    "--font-render-hinting=none",
    "--no-first-run",
    "--disable-extensions",
    "--use-mock-keychain",
    "--password-store=basic",
    # No name or address resolves, and no proxy could resolve one instead, so nothing leaves the machine.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-features=MediaRouter",
)
_FOLDER_PREFIX = "gmkit-printing-"
_MOST_SECONDS = 300
_SECONDS_AFTER_EXIT = 10
"""On Windows the program that was started may hand the work to another, and end at once."""


class BrowserError(GmkitError):
    """A browser that did not print."""


def find_browsers() -> list[Path]:
    """The best first. The variable names the only one to use."""
    if named := os.environ.get(BROWSER_VARIABLE):
        return [Path(shutil.which(named) or named)]
    places = [Path(found) for name in _ON_THE_PATH if (found := shutil.which(name))]
    if sys.platform == "win32":
        roots = filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")))
        places = [Path(root, name) for root in roots for name in _ON_WINDOWS] + places
    elif sys.platform == "darwin":
        folders = (Path("/Applications"), Path.home() / "Applications")
        places = [folder / f"{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS for folder in folders] + places
    return [place for place in dict.fromkeys(places) if place.is_file()]


def print_to_pdf(browser: Path, html: str) -> bytes:
    """In a profile of its own, so that the GM's open windows and settings play no part."""
    parent = _temporary_folders(browser)
    _sweep(parent)
    with TemporaryDirectory(prefix=_FOLDER_PREFIX, dir=parent, ignore_cleanup_errors=True) as folder:
        page, pdf = Path(folder, "pages.html"), Path(folder, "pages.pdf")
        page.write_text(html, "utf-8", "replace")
        words = [str(browser), *_OPTIONS, f"--user-data-dir={Path(folder, 'profile')}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            words.append("--no-sandbox")  # it does not start as root otherwise
        quiet = subprocess.DEVNULL
        try:
            process = subprocess.Popen([*words, page.as_uri()], stdin=quiet, stdout=quiet, stderr=quiet)
        except OSError as error:
            raise BrowserError(f"{browser} does not start ({error.strerror}).") from error
        try:
            return _wait_for(pdf, process, browser)
        finally:
            _end(process)


def _temporary_folders(browser: Path) -> Path:
    """Ubuntu's Chromium is a snap, which has a /tmp of its own and cannot see ours."""
    if browser.name.startswith("chromium") and Path("/snap/bin/chromium").exists():
        folder = Path.home() / "snap/chromium/common"
        folder.mkdir(parents=True, exist_ok=True)
        return folder
    return Path(gettempdir())


def _sweep(parent: Path) -> None:
    """The Print view kills a rendering that is out of date, and that leaves its folder behind."""
    for folder in parent.glob(f"{_FOLDER_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > 2 * _MOST_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _wait_for(pdf: Path, process: "subprocess.Popen[bytes]", browser: Path) -> bytes:
    """The finished file is the sign, since a browser may linger long after it."""
    deadline = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < deadline:
        code = process.poll()
        with suppress(OSError):
            if (data := pdf.read_bytes()).rstrip().endswith(b"%%EOF"):
                return data
        if code:
            raise BrowserError(f"{browser} stopped with the error code {code}.")
        if code is not None:
            deadline = min(deadline, time.monotonic() + _SECONDS_AFTER_EXIT)
        time.sleep(0.05)
    raise BrowserError(f"{browser} made no PDF.")


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(2)
        return
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
    process.kill()
    process.wait()
