"""Tries the committed gmkit where the test suite cannot: `python -m scripts.other_systems [wine] [webkit] [newest]`.

Each check unpacks the project's ZIP into a folder with spaces and umlauts, and installs it with a starter. The script
needs Debian, micromamba and these packages, and takes about a quarter of an hour:

    apt-get install wine wine64 binutils-mingw-w64-x86-64 webkit2gtk-driver xvfb xauth firefox-esr
"""

import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.request import urlopen

from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign
from tests.browser import smoke
from tests.browser.driver import until
from tests.browser.webdriver import ENTER, Firefox, WebKit

ROOT = Path(__file__).resolve().parents[1]
WINDOWS_PYTHON = "3.14"
SWITCHES = 300
_INSTALL_SECONDS = 1800
_OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}

Environment = dict[str, str]


def run(*words: object, env: Environment | None = None, cwd: Path | None = None) -> str:
    done = subprocess.run(list(map(str, words)), env=env, cwd=cwd, input=b"\n", capture_output=True)
    said = (done.stdout + done.stderr).decode("utf-8", "replace")
    assert done.returncode == 0 and "Traceback" not in said, said
    return done.stdout.decode("utf-8", "replace")


def unpacked(parent: Path) -> Path:
    """As Windows unpacks it: each link becomes a small text file, and nothing is marked as a program."""
    archive = subprocess.run(["git", "archive", "--format=zip", "HEAD"], cwd=ROOT, capture_output=True, check=True)
    folder = parent / "Jörgs Spiele" / "gmkit-main (1)"
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


@contextmanager
def serving(words: Sequence[object], env: Environment, cwd: Path) -> Iterator[str]:
    """The dashboard's address. Its output goes through a pipe, since Wine cannot give a program a file."""
    lines: list[str] = []
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(list(map(str, words)), env=env, cwd=cwd, start_new_session=True, **pipes)
    read = (line.decode("utf-8", "replace") for line in process.stdout or ())
    Thread(target=lambda: [lines.append(line) for line in read], daemon=True).start()
    try:
        until(lambda: "Players:" in "".join(lines) or process.poll() is not None, _INSTALL_SECONDS)
        found = re.search(r"Dashboard: (http://\S+)", "".join(lines))
        assert found, "it gave no address"
        yield found[1]
        assert "Traceback" not in "".join(lines)
    except BaseException:
        print(*lines, sep="")
        raise
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGINT)


def on_linux(folder: Path, path: str, browser: Callable[[Path], Firefox | WebKit]) -> str:
    checkout = unpacked(folder)
    env = os.environ | {"PATH": path, "XDG_DATA_HOME": str(folder / "data")}
    installed = subprocess.run(["bash", checkout / "scripts/run", "--version"], env=env, capture_output=True, text=True)
    assert installed.returncode == 0, installed.stderr
    checkout = checkout.rename(folder / "moved")
    words = ["bash", checkout / "Start on Mac.command", "--no-browser", "--port", 0, "--system", "sr4"]
    with serving(words, env | _OFFLINE, folder) as address, closing(browser(folder)) as opened:
        smoke.play(opened, address)
    run("bash", checkout / "scripts/run", "screen", "sr4", "-o", "screen.pdf", env=env | _OFFLINE, cwd=folder)
    python = run(checkout / ".venv/bin/python", "--version").strip()
    pins = "other than the tested" if "nearest that do" in installed.stderr else "the tested"
    return f"{python} with {pins} versions of the packages, in {type(opened).__name__} {opened.version}"


def webkit(folder: Path) -> str:
    return on_linux(folder, os.environ["PATH"], WebKit)


def newest(folder: Path) -> str:
    run("micromamba", "create", "--yes", "--prefix", folder / "python", "--channel", "conda-forge", "python")
    return on_linux(folder, f"{folder / 'python/bin'}:{os.environ['PATH']}", Firefox)


def make_windows(folder: Path) -> Environment:
    """A Wine prefix with Python where python.org's installer puts it, and a registry that calls scripts plain text."""
    ours = {key: value for key, value in os.environ.items() if not key.startswith(("PIP_", "XDG_", "SSL_", "PYTHON"))}
    env = ours | {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe,winebrowser.exe="
    run("wine", "winecfg", "-v", "win10", env=env)
    run("wine", "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f", env=env)
    (user,) = (each for each in (folder / "wine/drive_c/users").iterdir() if each.name != "Public")
    python = user / f"AppData/Local/Programs/Python/Python{WINDOWS_PYTHON.replace('.', '')}"
    conda = ["--platform", "win-64", "--channel", "conda-forge", f"python={WINDOWS_PYTHON}"]
    run("micromamba", "create", "--yes", "--prefix", python, *conda)
    for library in (python / "Library/bin").glob("*.dll"):  # python.org's build keeps them there
        shutil.copy(library, python / "DLLs")
    _bridge_gaps_in_wine(python, folder / "wine/drive_c/windows/system32")
    wheels = ["--dest", folder / "wheels", "--platform", "win_amd64", "--python-version", WINDOWS_PYTHON]
    wanted = [ROOT, "setuptools", "colorama", "pywinpty", "tzdata"]  # pip reads the markers as if for Linux
    run(
        sys.executable, "-m", "pip", "download", "--only-binary=:all:", *wheels, "-c", ROOT / "constraints.txt", *wanted
    )
    return env


def _bridge_gaps_in_wine(python: Path, system: Path) -> None:
    """Wine 8 lacks three things that Windows has. The last edit hides Linux's list of file types, which Wine shows."""
    (python / "DLLs/_wmi.pyd").unlink()
    for name, old, new in (("shutil", '"CopyFile2")', '"Nothing")'), ("mimetypes", '"/etc/mime.types",', "")):
        module = python / f"Lib/{name}.py"
        text = module.read_text("utf-8")
        module.unlink()  # micromamba may have linked it to its cache
        module.write_text(text.replace(old, new), "utf-8")
    exports = python / "bcryptprimitives.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", system / "bcryptprimitives.dll", exports)


def wine(folder: Path) -> str:
    env = make_windows(folder)
    checkout = unpacked(folder / "wine/drive_c")
    starter = ["wine", "cmd", "/c", "Start on Windows.bat"]
    try:
        _fail_in_each_way(
            starter, env | _OFFLINE, checkout, next(folder.glob("wine/drive_c/users/*/AppData/Local/Programs"))
        )
        run(*starter, "--version", env=env | _OFFLINE | {"PIP_FIND_LINKS": f"Z:{folder / 'wheels'}"}, cwd=checkout)
        env |= _OFFLINE
        with serving([*starter, "--no-browser", "--system", "sr4"], env, checkout) as address:
            assert address in run(*starter, env=env, cwd=checkout), "a second start gave another page"
            with closing(Firefox(folder)) as browser:
                smoke.play(browser, address)
                _switch_campaigns(browser, address, checkout)
                smoke.open_view(browser, "Print")
                until(lambda: "To make PDFs, install Chrome" in browser.text(".gm-view"))
        _import_and_print(starter, env, checkout)
    finally:
        subprocess.run(["wineserver", "--kill"], env=env)
    return f"Windows Python {WINDOWS_PYTHON} under {run('wine', '--version').strip()}, with {SWITCHES} switches"


def _fail_in_each_way(starter: list[str], env: Environment, checkout: Path, programs: Path) -> None:
    """Stand-ins play winget and curl: at first both fail, and then winget puts the hidden Python in its place."""

    def failure(folder: Path) -> str:
        done = subprocess.run(starter, env=env, cwd=folder, input=b"\n" * 9, capture_output=True)
        assert done.returncode and b"Press any key to close" in done.stdout, done
        return (done.stdout + done.stderr).decode("utf-8", "replace")

    shutil.copy(checkout / starter[-1], checkout.parent)
    assert "Extract All" in failure(checkout.parent)
    (programs / "Python").rename(programs / "Hidden")
    for name in ("winget", "curl"):
        (checkout / f"{name}.bat").write_text("@exit /b 1\r\n")
    assert "Python could not be installed" in failure(checkout)
    (checkout / "winget.bat").write_text(
        '@move "%LOCALAPPDATA%\\Programs\\Hidden" "%LOCALAPPDATA%\\Programs\\Python"\r\n'
    )
    assert "the install failed" in failure(checkout)  # with Python, but with no packages to be had


def _switch_campaigns(browser: Firefox, address: str, checkout: Path) -> None:
    """While the players' stream and the server poll the files that each switch replaces."""
    for name in ("Eins", "Zwölf"):
        Campaign.create(checkout / f"{name}.gmkit", State(name, "sr4")).close()
    smoke.open_page(browser, address)
    smoke.open_view(browser, "Campaign")
    with urlopen(browser.run("return document.querySelector('a.address').href") + "events"):
        for number in range(SWITCHES):
            name = ("Eins", "Zwölf")[number % 2]
            path = rf"C:\{checkout.parent.name}\{checkout.name}\{name}.gmkit"
            browser.type("input[placeholder^='Or the path']", path + ENTER)
            browser.settle()
            assert (browser.text("h1"), browser.text("[role=alert]")) == (name, ""), f"switch {number + 1} failed"


def _import_and_print(starter: list[str], env: Environment, checkout: Path) -> None:
    (checkout / "Grüppe.csv").write_text("Name;Bod;Agi\nJörg;4;5\n", "cp1252")
    assert "Jörg" in run(*starter, "import", "Grüppe.csv", "--into", "Eins.gmkit", env=env, cwd=checkout)
    assert Campaign.open(checkout / "Eins.gmkit", read_only=True).state.game.fight.combatants[0].name == "Jörg"
    run(sys.executable, "-m", "gmkit", "screen", "sr4", "--panels", 1, "-o", checkout / "screen.pdf", cwd=ROOT)
    assert json.loads(run(*starter, "extract", "screen.pdf", "--json", env=env, cwd=checkout))["tables"]
    run(*starter, "screen", "sr4", "-o", "screen.html", env=env, cwd=checkout)
    shutil.copy(ROOT / "tests/released/format-1/campaign.gmkit", checkout / "old.gmkit")
    run(*starter, "import", "Grüppe.csv", "--into", "old.gmkit", env=env, cwd=checkout)


CHECKS = {"wine": wine, "webkit": webkit, "newest": newest}

if __name__ == "__main__":
    for check in sys.argv[1:] or CHECKS:
        with TemporaryDirectory(prefix="gmkit-", ignore_cleanup_errors=True) as scratch:
            os.environ["XDG_DATA_HOME"] = str(Path(scratch, "data"))
            print(f"{check} passed: {CHECKS[check](Path(scratch))}", flush=True)
