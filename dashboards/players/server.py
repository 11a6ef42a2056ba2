"""Serves the players' page and a stream of what it shows. This port has no other route."""

import asyncio
import json
import random
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from socket import socket
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import StreamClosedError
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from gmkit.campaign.fight.audience import players_document
from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.players.network import lan_addresses
from gmkit.errors import GmkitError
from gmkit.files import data_folder

USUAL_PORT = 8867
_SPARE_PORTS = range(20_000, 30_000)
"""Below those that systems hand out for outgoing connections, so one of these is likely to be free again next time."""
_LOOPBACK = "127.0.0.1"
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
        self.gone = False

    def on_connection_close(self) -> None:
        self.gone = True

    async def get(self) -> None:
        self.set_header("Content-Type", "text/event-stream")
        self.write("retry: 1000\n\n")
        sent, quiet = "", 0
        try:
            while not self.gone:
                text, quiet = self.feed.latest(), quiet + 1
                if text != sent or quiet > _POLLS_BETWEEN_BEATS:
                    # The beat finds out a phone that has gone, and so ends this loop.
                    self.write(f"data: {text}\n\n" if text != sent else ": beat\n\n")
                    await self.flush()
                    sent, quiet = text, 0
                await asyncio.sleep(_POLL_SECONDS)
        except (StreamClosedError, asyncio.CancelledError):
            return


class PlayersServer:
    """Serves in the running event loop.

    The address holds a secret, so that neither a neighbour on the network nor a web page can read the view.
    The secret and the port are kept from start to start, so that the players' pages reconnect by themselves.
    """

    def __init__(self, current_path: Callable[[], Path]) -> None:
        self._secret = _secret()
        routes: list[Any] = [
            (f"/{self._secret}/events", _Events, {"feed": Feed(current_path)}),
            (f"/{self._secret}/([a-z.]*)", _Page),
        ]
        self._application = Application(routes, log_function=lambda _: None)
        self._server: HTTPServer | None = None
        self._lan = False
        self._port = 0

    async def serve(self, *, lan: bool) -> list[str]:
        """Only `lan` lets other devices reach it. Returns its addresses, the likeliest first; call it again at will."""
        if self._server and lan != self._lan:
            self._server.stop()
            await self._server.close_all_connections()
            self._server = None
        if self._server is None:
            sockets = _bind("0.0.0.0" if lan else _LOOPBACK)
            self._server, self._lan, self._port = HTTPServer(self._application), lan, sockets[0].getsockname()[1]
            self._server.add_sockets(sockets)
        hosts = lan_addresses() if lan else []
        return [f"http://{host}:{self._port}/{self._secret}/" for host in hosts or [_LOOPBACK]]


def _secret() -> str:
    secret = _recall("players-secret", "[0-9a-f]{12}") or secrets.token_hex(6)
    _remember("players-secret", secret)
    return secret


def _bind(address: str) -> list[socket]:
    """The port of last time comes before the usual one, since that is where the phones will look."""
    last = _recall("players-port", "[1-5]?[0-9]{4}")
    spare = random.sample(_SPARE_PORTS, 20)
    for port in (int(last or USUAL_PORT), USUAL_PORT, *spare):
        with suppress(OSError):
            sockets = bind_sockets(port, address)
            _remember("players-port", str(port))
            return sockets
    return bind_sockets(0, address)


def _recall(name: str, pattern: str) -> str:
    with suppress(OSError, ValueError):
        if re.fullmatch(pattern, kept := (data_folder() / name).read_text("utf-8")):
            return kept
    return ""


def _remember(name: str, text: str) -> None:
    file = data_folder() / name
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        file.write_text(text, "utf-8")


def qr_code(address: str) -> str:
    """The address as an SVG picture in a `data:` address."""
    import segno

    return str(segno.make(address).svg_data_uri(scale=6, border=3, light="#fff"))
