"""The players' view: a read-only page on a port of its own, with no kernel behind it."""

from gmkit.dashboards.players.server import PlayersServer, qr_code

__all__ = ["PlayersServer", "qr_code"]
