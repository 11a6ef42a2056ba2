"""The address of the gmkit that is running, so that starting it a second time opens the same page."""

import http.client
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from gmkit.files import data_folder

ROUTE = "/gmkit/running"
ANSWER = "gmkit"
_LOADING_SECONDS = 30
"""A gmkit that has only just started holds its port, but answers once it has loaded."""


def running_address() -> str:
    """Empty unless the gmkit that last started still answers to its token."""
    with suppress(OSError, ValueError, http.client.HTTPException):
        address = _file().read_text("utf-8")
        parts = urlsplit(address)
        if parts.hostname == "127.0.0.1":
            with closing(http.client.HTTPConnection(parts.netloc, timeout=_LOADING_SECONDS)) as connection:
                connection.request("GET", f"{ROUTE}?{parts.query}")
                if connection.getresponse().read(100) == ANSWER.encode():
                    return address
    return ""


@contextmanager
def announced(address: str) -> Iterator[None]:
    file = _file()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)  # the address holds the token
        file.write_text(address, "utf-8")
    try:
        yield
    finally:
        with suppress(OSError, ValueError):
            if file.read_text("utf-8") == address:
                file.unlink()


def _file() -> Path:
    return data_folder() / "running.txt"
