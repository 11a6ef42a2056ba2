"""The players' view: a read-only page on a port of its own, with no kernel behind it."""

from gmkit.dashboards.players.server import qr_code, serve_players

__all__ = ["qr_code", "serve_players"]
