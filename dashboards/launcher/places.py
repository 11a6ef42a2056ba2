"""Which campaign is open: remembered for the next start, and shared between a server and its kernels."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from gmkit.errors import FileError
from gmkit.files import write_whole

DESK_VARIABLE = "GMKIT_DESK"


def campaigns_folder() -> Path:
    """Where campaigns go unless the GM names a place."""
    return user_data_path("gmkit", appauthor=False) / "campaigns"


def recent_campaigns() -> list[Path]:
    """Those opened before, the last first. Some may be gone."""
    try:
        return [Path(os.fsdecode(line)) for line in _recent_file().read_bytes().splitlines() if line]
    except OSError:
        return []


def _recent_file() -> Path:
    return campaigns_folder().with_name("recent.txt")


class Desk:
    """A private folder through which one server and its kernels agree on the campaign."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def campaign(self) -> Path:
        try:
            return Path(os.fsdecode((self.folder / "campaign").read_bytes()))
        except OSError as error:
            raise FileError("gmkit has lost its temporary folder. Start it again.") from error

    @campaign.setter
    def campaign(self, path: Path) -> None:
        write_whole(self.folder / "campaign", os.fsencode(path))
        recent = list(dict.fromkeys([path, *recent_campaigns()]))[:20]
        with suppress(OSError, FileError):  # a read-only home must not stop the game
            _recent_file().parent.mkdir(parents=True, exist_ok=True)
            write_whole(_recent_file(), b"\n".join(map(os.fsencode, recent)))

    @property
    def players_address(self) -> str:
        file = self.folder / "players"
        return file.read_text("utf-8") if file.exists() else ""

    @players_address.setter
    def players_address(self, address: str) -> None:
        write_whole(self.folder / "players", address.encode())
