import json

import pytest
from hypothesis import settings

from gmkit.cli import main
from gmkit.dice.sources import seeded

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_user_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("user")
    for kind in ("DATA", "CACHE", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))


@pytest.fixture(autouse=True)
def same_dice_every_time():
    with seeded(1):
        yield


class Command:
    """Runs `gmkit` in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, *words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return code, *self.capsys.readouterr()

    def text(self, *words):
        code, out, err = self.run(*words)
        assert code == 0, err
        return out

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def error(self, *words):
        code, out, err = self.run(*words)
        assert (code, out) == (2, "")
        return err


@pytest.fixture
def command(capsys):
    return Command(capsys)
