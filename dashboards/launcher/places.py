"""Which campaign is open: remembered for the next start, and shared between a server and its kernels."""

import os
from contextlib import suppress
from pathlib import Path

from gmkit.errors import FileError
from gmkit.files import data_folder, patiently, write_whole

SERVER_FOLDER_VARIABLE = "GMKIT_SERVER_FOLDER"


def campaigns_folder() -> Path:
    """Where campaigns go unless the GM names a place."""
    return data_folder() / "campaigns"


def recent_campaigns() -> list[Path]:
    """Those opened before, the last first. Some may be gone."""
    try:
        return [Path(os.fsdecode(line)) for line in patiently(_recent_file().read_bytes).splitlines() if line]
    except OSError:
        return []


def _recent_file() -> Path:
    return campaigns_folder().with_name("recent.txt")


class ServerFolder:
    """A private folder through which one server and its kernels agree on the campaign."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def campaign(self) -> Path:
        try:
            return Path(os.fsdecode(patiently((self.folder / "campaign").read_bytes)))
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
    def players_addresses(self) -> list[str]:
        """The likeliest to work first."""
        return self._read("players").split()

    @players_addresses.setter
    def players_addresses(self, addresses: list[str]) -> None:
        write_whole(self.folder / "players", " ".join(addresses).encode())

    @property
    def lan(self) -> bool:
        """Whether other devices are to reach the players' view."""
        return bool(self._read("lan"))

    @lan.setter
    def lan(self, wanted: bool) -> None:
        write_whole(self.folder / "lan", b"yes" if wanted else b"")

    def _read(self, name: str) -> str:
        try:
            return patiently((self.folder / name).read_bytes).decode()
        except OSError:
            return ""
