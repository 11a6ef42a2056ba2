"""What Windows, old locales and other programs' leftovers do to gmkit."""

import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.players.network import lan_addresses
from gmkit.printing.layout import parse_layout
from gmkit.spreadsheet import read_rows

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def gmkit(*words, folder, **environment):
    command = [sys.executable, "-m", "gmkit", *words]
    done = subprocess.run(command, capture_output=True, cwd=folder, env=os.environ | environment)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_a_pipe_in_a_windows_code_page_keeps_its_minus_signs(tmp_path):
    (tmp_path / "p.toml").write_text("[[table]]\ntitle = 'Hangover'\nrows = [['Bad', '−2']]", "utf-8")
    assert "−2" in gmkit("lookup", "hangover", "--pack", "p.toml", folder=tmp_path, PYTHONIOENCODING="cp1252")


@pytest.mark.parametrize(("encoding", "locale"), [("utf-8", C_LOCALE), ("cp1252", {"LC_ALL": "C.UTF-8"})])
def test_file_names_with_umlauts_import_under_any_locale(tmp_path, encoding, locale):
    sheet, into = (os.fsdecode(name.encode(encoding)) for name in ("Grüppe.csv", "Köln.gmkit"))
    (tmp_path / sheet).write_text("Name,Bod,Agi\nJörg,4,5\n", "utf-8")
    assert "Jörg" in gmkit("import", sheet, "--system", "sr4", "--into", into, folder=tmp_path, **locale)
    campaign = Campaign.open(tmp_path / into)
    assert (campaign.state.name, campaign.undo_label()) == ("Köln", "Import Grüppe.csv")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\Users\Jörg\my.css"', r"C:\Users\Jörg\my.css"),
        (r'"C:\temp\new.css"', r"C:\temp\new.css"),
        (r'"\\nas\games\my.css"', r"\\nas\games\my.css"),
        (r'"C:\\Users\\J\u00f6rg\\my.css"', r"C:\Users\Jörg\my.css"),
        (r"'C:\Users\my.css'", r"C:\Users\my.css"),
    ],
)
def test_a_layout_takes_a_windows_path_as_it_is_pasted(typed, meant):
    assert parse_layout(f'system = "sr4"\ncss = {typed}', "layout.toml").css == meant


def test_a_very_long_csv_cell_is_read():
    assert read_rows(f"a,{'x' * 200_000}\nb,c", ",") == [["a", "x" * 200_000], ["b", "c"]]


def test_the_wifi_comes_before_cards_that_windows_does_not_name_as_virtual(monkeypatch):
    cards = {
        "Ethernet 2": ("192.168.99.5", "0A-00-27-00-00-0C"),
        "vEthernet (WSL)": ("172.20.16.1", "00-15-5D-01-02-03"),
        "Ethernet 3": ("169.254.3.4", "11-22-33-44-55-66"),
        "WLAN": ("10.0.0.23", "11-22-33-44-55-67"),
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip), SimpleNamespace(family=psutil.AF_LINK, address=mac)]
        for name, (ip, mac) in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True)))
    assert lan_addresses() == ["10.0.0.23", "192.168.99.5", "172.20.16.1"]
