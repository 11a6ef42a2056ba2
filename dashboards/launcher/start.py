"""Open the campaign and a port, give the address, and only then load the server, while the browser starts."""

import errno
import os
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from gmkit import systems
from gmkit.dashboards.launcher.first_campaign import last_campaign, named_campaign
from gmkit.dashboards.launcher.places import SERVER_FOLDER_VARIABLE, ServerFolder
from gmkit.dashboards.launcher.running import announced, running_address
from gmkit.errors import InputError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8866


def serve(campaign: Path | None, *, system: str | None, port: int | None, browser: bool, lan: bool) -> None:
    """Run until Ctrl+C."""
    if browser and not (campaign or system or lan or port is not None) and (address := running_address()):
        print(f"Dashboard: {address}\ngmkit is running already, so this only opens its page.", flush=True)
        webbrowser.open(address)
        return
    game = systems.game(system).id if system else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(port) as listener, TemporaryDirectory(prefix="gmkit-", ignore_cleanup_errors=True) as folder:
        path = named_campaign(campaign, game) if campaign else last_campaign(game)
        server_folder = ServerFolder(Path(folder))
        server_folder.campaign, server_folder.lan = path, lan
        os.environ[SERVER_FOLDER_VARIABLE] = folder
        token = secrets.token_hex(24)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={token}"
        with announced(address):
            print(f"Dashboard: {address}\nCampaign:  {path}", flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            # An optional format checker of jsonschema's, which takes longer to import than all of Voila.
            sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
            from gmkit.dashboards.launcher.server import run

            run(listener, token, server_folder)


def _listen(port: int | None) -> socket.socket:
    """On the port asked for; with none, on the usual one, or any that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"There is no port {port}. Choose one from 1024 to 65535.")
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise InputError(f"Port {port} {reason}. Choose another, or leave out --port.") from error
