"""Serves the players' page and a stream of what it shows. This port has no other route."""

import asyncio
import json
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from socket import AF_INET, socket

from platformdirs import user_data_path
from tornado.httpserver import HTTPServer
from tornado.iostream import StreamClosedError
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from gmkit.campaign.audience import players_document
from gmkit.campaign.store import Campaign
from gmkit.errors import GmkitError

USUAL_PORT = 8867
_POLL_SECONDS = 0.05
_POLLS_BETWEEN_BEATS = 100
_FILES = {
    "": ("page.html", "text/html"),
    "page.js": ("page.js", "text/javascript"),
    "page.css": ("page.css", "text/css"),
}


class Feed:
    """The players' document of whichever campaign is open, built anew only when that has changed."""

    def __init__(self, current_path: Callable[[], Path]) -> None:
        self._current_path = current_path
        self._campaign: Campaign | None = None
        self._version = -1
        self._text = "null"

    def latest(self) -> str:
        """A campaign that cannot be read just now leaves the last picture standing."""
        try:
            path = self._current_path()
            if self._campaign is None or self._campaign.path != path:
                opened = Campaign.open(path, read_only=True)
                if self._campaign:
                    self._campaign.close()
                self._campaign, self._version = opened, -1
            self._campaign.refresh()
            if self._campaign.version != self._version:
                self._text = json.dumps(players_document(self._campaign.state))
                self._version = self._campaign.version
        except GmkitError:
            pass
        return self._text


class _Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", "default-src 'self'; img-src data:")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")


class _Page(_Guarded):
    def get(self, name: str) -> None:
        if name not in _FILES:
            self.send_error(404)
            return
        file, kind = _FILES[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.write(Path(__file__).with_name(file).read_bytes())


class _Events(_Guarded):
    def initialize(self, feed: Feed) -> None:
        self.feed = feed

    async def get(self) -> None:
        self.set_header("Content-Type", "text/event-stream")
        self.write("retry: 1000\n\n")
        sent, quiet = "", 0
        try:
            while True:
                text, quiet = self.feed.latest(), quiet + 1
                if text != sent or quiet > _POLLS_BETWEEN_BEATS:
                    # The beat finds out a phone that has gone, and so ends this loop.
                    self.write(f"data: {text}\n\n" if text != sent else ": beat\n\n")
                    await self.flush()
                    sent, quiet = text, 0
                await asyncio.sleep(_POLL_SECONDS)
        except (StreamClosedError, asyncio.CancelledError):
            return


def serve_players(current_path: Callable[[], Path], *, lan: bool) -> str:
    """Start serving in the running event loop, and return the address. Only `lan` lets other devices reach it.

    The address holds a secret, so that neither a neighbour on the network nor a web page can read the view.
    It is kept from start to start, so that the players' pages reconnect by themselves.
    """
    secret = _secret()
    routes = [(f"/{secret}/events", _Events, {"feed": Feed(current_path)}), (f"/{secret}/([a-z.]*)", _Page)]
    sockets = _bind("0.0.0.0" if lan else "127.0.0.1")
    HTTPServer(Application(routes, log_function=lambda _: None)).add_sockets(sockets)  # type: ignore[arg-type]
    return f"http://{_lan_address() if lan else '127.0.0.1'}:{sockets[0].getsockname()[1]}/{secret}/"


def _secret() -> str:
    file = user_data_path("gmkit") / "players-secret"
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{12}", kept := file.read_text()):
            return kept
    secret = secrets.token_hex(6)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        file.write_text(secret)
    return secret


def _bind(address: str) -> list[socket]:
    try:
        return bind_sockets(USUAL_PORT, address)
    except OSError:
        return bind_sockets(0, address)


def _lan_address() -> str:
    """This machine's address on a home network, if it has one."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    cards = psutil.net_if_addrs().items()
    found = [ip_address(each.address) for name, all_ in cards if name in up for each in all_ if each.family == AF_INET]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return min(
        usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")), default="127.0.0.1"
    )


def qr_code(address: str) -> str:
    """The address as an SVG picture in a `data:` address."""
    import segno

    return str(segno.make(address).svg_data_uri(scale=6, border=3, light="#fff"))
