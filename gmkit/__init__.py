"""A game master's assistant. The names in `__all__` are the public API; all else is private."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gmkit.errors import GmkitError

if TYPE_CHECKING:
    from gmkit.api import calc, lookup, odds, roll, widget

__all__ = ["GmkitError", "calc", "lookup", "odds", "roll", "widget"]

# A checkout keeps three packages beside this one, and links to them from here. A ZIP on Windows has no links.
if not os.path.isdir(os.path.join(__path__[0], "dashboards")):
    _checkout = os.path.dirname(__path__[0])
    if os.path.isdir(os.path.join(_checkout, "dashboards")):
        __path__.append(_checkout)


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that each command imports only what it needs.
    if name in __all__:
        return getattr(import_module("gmkit.api"), name)
    raise AttributeError(f"module 'gmkit' has no attribute '{name}'")
