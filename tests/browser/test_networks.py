"""The players' view from another device, and across a restart. Each network is a namespace that the test makes."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gmkit.campaign.fight import roster
from gmkit.campaign.storage.store import Campaign
from gmkit.dashboards.players.server import USUAL_PORT
from tests.acting import do
from tests.browser.driver import Server, until

FETCH = "import sys, urllib.request as r; print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1], None, 30).read())"


class Machine:
    """A network namespace, held open by a process that only waits. It needs no root where users may make one."""

    def __init__(self, beside=None):
        as_root = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
        command = [*beside.prefix, "unshare", "--net"] if beside else ["unshare", *as_root, "--net"]
        self.holder = subprocess.Popen([*command, "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.holder.stdin.write(b"ready\n")
        assert self.holder.stdout.readline(), "this machine lets the tests make no network namespace"
        as_user = ["--user", "--preserve-credentials"] if as_root else []
        self.prefix = ["nsenter", f"--target={self.holder.pid}", *as_user, "--net"]
        self.ip("link set lo up")

    def ip(self, *commands):
        subprocess.run([*self.prefix, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def fetch(self, address):
        return subprocess.run([*self.prefix, sys.executable, "-c", FETCH, address], capture_output=True, text=True)


@pytest.fixture
def laptop_and_phone():
    """The laptop also has the cards of VirtualBox and Docker, which lead nowhere."""
    laptop = Machine()
    phone = Machine(beside=laptop)
    laptop.ip(
        "link add vboxnet0 type veth peer name docker0",
        "address add 192.168.56.1/24 dev vboxnet0",
        "address add 172.17.0.1/16 dev docker0",
        f"link add wlan0 type veth peer name phone0 netns {phone.holder.pid}",
        "address add 10.0.0.23/24 dev wlan0",
        *(f"link set {card} up" for card in ("vboxnet0", "docker0", "wlan0")),
    )
    phone.ip("address add 10.0.0.42/24 dev phone0", "link set phone0 up")
    yield laptop, phone
    for machine in (phone, laptop):
        machine.holder.communicate()


def test_a_phone_reaches_the_players_view_on_the_wifi_address_and_nothing_else(laptop_and_phone, tmp_path):
    laptop, phone = laptop_and_phone
    server = Server(tmp_path, tmp_path / "night.gmkit", "--lan", prefix=laptop.prefix)
    try:
        assert urlsplit(server.players_address).hostname == "10.0.0.23"
        assert 'id="order"' in phone.fetch(server.players_address).stdout
        assert "refused" in phone.fetch(server.address.replace("127.0.0.1", "10.0.0.23")).stderr
        laptop.ip("address flush dev wlan0", "address add 10.0.0.77/24 dev wlan0")
        moved = server.players_address.replace("10.0.0.23", "10.0.0.77")
        until(lambda: f"Players:   {moved}" in server.output)
        assert 'id="order"' in phone.fetch(moved).stdout
    finally:
        server.stop()


def test_the_players_page_reconnects_after_a_restart_though_the_usual_port_was_taken(serve, visit, tmp_path):
    visit.expected += ["Failed to load resource"]
    with ExitStack() as held:
        with suppress(OSError):  # another test has it, which serves as well
            held.enter_context(socket.create_server(("127.0.0.1", USUAL_PORT)))
        first = serve(tmp_path / "night.gmkit")
        page = visit(first.players_address)
    expect(page.locator("#campaign")).to_have_text("night")
    first.stop()
    expect(page.locator("#lost")).to_be_visible()
    do(Campaign.open(first.path), roster.add, "Kestrel")
    assert serve(first.path).players_address == first.players_address
    expect(page.locator("body")).to_contain_text("Kestrel")
    expect(page.locator("#lost")).to_be_hidden()
