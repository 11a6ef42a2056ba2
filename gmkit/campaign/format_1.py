"""What campaign format 1 stored, brought into today's shape. Campaign files and JSON exports both pass through here."""

from typing import Any


def upgrade_state(data: dict[str, Any]) -> dict[str, Any]:
    """One state as plain JSON values, with the TOML text of each pack. It may be changed in place.

    An export can have been edited by hand, so a key may be missing or hold anything.
    """
    return data


def upgrade_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """The pins, form values and other settings, by their keys."""
    return settings
