"""Which of this machine's addresses a phone in the same room is likely to reach."""

import re
from ipaddress import IPv4Address, IPv4Network
from socket import AF_INET
from typing import NamedTuple

import psutil

_VIRTUAL_NAME = re.compile(
    r"vbox|virtual|vmnet|vmware|vethernet|hyper-v|wsl|docker|virbr|^br-|^bridge|^veth|^lx[cd]|^vnic"
    r"|vpn|^u?tun|^tap|^wg|wireguard|tailscale|^zt|zerotier|hamachi|bluetooth",
    re.IGNORECASE,
)
_WIRELESS_NAME = re.compile(r"^wl|wi-?fi|wlan|wireless|^en0$", re.IGNORECASE)
# Windows calls these cards just "Ethernet 2", but their makers' numbers tell: VirtualBox, VMware and Hyper-V.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:15:5d")
_VIRTUALBOX_NETWORK = IPv4Network("192.168.56.0/24")


class Card(NamedTuple):
    name: str
    address: IPv4Address
    hardware: str


def lan_addresses() -> list[str]:
    """The likeliest first; empty if this machine is on no network."""
    return [str(card.address) for card in sorted(_cards(), key=_unlikeliness)]


def _cards() -> list[Card]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    cards = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        for address in (IPv4Address(entry.address) for entry in entries if entry.family == AF_INET):
            if name in up and not (address.is_loopback or address.is_link_local):
                cards.append(Card(name, address, hardware.lower().replace("-", ":")))
    return cards


def _unlikeliness(card: Card) -> tuple[bool, ...]:
    is_virtual = (
        bool(_VIRTUAL_NAME.search(card.name))
        or card.hardware.startswith(_VIRTUAL_HARDWARE)
        or card.address in _VIRTUALBOX_NETWORK
    )
    # At home the router has the first address; a laptop has it only on a network that it made itself.
    is_first_host = card.address.packed[-1] == 1
    return is_virtual, not card.address.is_private, is_first_host, not _WIRELESS_NAME.search(card.name)
