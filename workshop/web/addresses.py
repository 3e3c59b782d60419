"""The address at which phones can reach this laptop."""

import socket
from ipaddress import IPv4Address
from typing import Literal, get_args

import psutil
from msgspec import Struct

from workshop.web.adapters import Adapter, adapter

_WINDOWS_SHARES = "192.168.137.1"
_HOTSPOTS = (_WINDOWS_SHARES, "10.42.0.1")  # what Windows and NetworkManager give a laptop that shares

Kind = Literal["hotspot", "wifi", "wired", "virtual", "none"]  # the likeliest first


class Address(Struct, frozen=True):
    ip: str
    interface: str
    mac: str = ""
    adapter: Adapter = "wired"

    @property
    def kind(self) -> Kind:
        if self.ip.startswith(("127.", "169.254.")) or not self.interface:
            return "none"
        if self.ip in _HOTSPOTS or (self.ip, self.interface) == ("192.168.2.1", "bridge100"):  # macOS
            return "hotspot"
        return self.adapter

    @property
    def takes_only_eight(self) -> bool:
        """Whether it is Windows' own hotspot. Sharing over a cable has the same address, and no limit."""
        return self.ip == _WINDOWS_SHARES and self.adapter != "wired"


def _unlikelihood(address: Address) -> tuple[int, ...]:
    ip = IPv4Address(address.ip)
    return get_args(Kind).index(address.kind), ip.is_loopback, not ip.is_private


def ranked(addresses: list[Address]) -> list[Address]:
    """Sorts addresses by how likely devices are to reach them.

    Nobody switches a hotspot on by chance. A laptop's first address is often a VPN's or Docker's.
    """
    return sorted(addresses, key=_unlikelihood)


def own_addresses() -> list[Address]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        mac = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        ips = [entry.address for entry in entries if name in up and entry.family == socket.AF_INET]
        found += [Address(ip, name, mac, adapter(name, mac)) for ip in ips]
    return ranked(found)


class Network:
    """Where the QR code points: the public URL, the facilitator's choice, or the best guess."""

    def __init__(self, host: str, port: int, public_url: str | None) -> None:
        self.host, self.port, self.public_url = host, port, public_url
        self.addresses: list[Address] = []
        self.chosen: str | None = None
        self._chosen_interface = ""
        self.moved = False  # the address changed by itself, so phones that joined have lost us
        self.refresh(own_addresses())
        self.moved = False

    @property
    def listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def refresh(self, addresses: list[Address]) -> bool:
        """Takes the laptop's present addresses, and returns whether they changed."""
        if not self.listens_everywhere:
            addresses = [Address(self.host, "")]
        before, self.addresses = (self.addresses, self.url), addresses
        self.moved |= before[1] != self.url
        return before[0] != addresses

    def choose(self, ip: str, interface: str = "") -> None:
        """Points the QR code at an address. If the address goes, the choice stays with its adapter."""
        self.chosen, self.moved = ip, False
        self._chosen_interface = found.interface if (found := self.find(ip)) else interface

    def find(self, ip: str | None) -> Address | None:
        return next((address for address in self.addresses if address.ip == ip), None)

    def has_lost(self, ip: str) -> bool:
        """Whether devices that came in at this address no longer can."""
        return self.public_url is None and self.find(ip) is None

    @property
    def ip(self) -> str:
        renewed = (one for one in self.candidates if one.interface == self._chosen_interface)
        best = self.find(self.chosen) or next(renewed, None) or next(iter(self.addresses), None)
        return best.ip if best else "127.0.0.1"

    @property
    def candidates(self) -> list[Address]:
        """Returns the addresses that a device might reach."""
        return [address for address in self.addresses if address.kind != "none"]

    @property
    def unreachable(self) -> bool:
        return self.public_url is None and self.ip.startswith(("127.", "169.254.", "localhost", "::1"))

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def url(self) -> str:
        return self.public_url or self._url(self.ip)

    @property
    def local_url(self) -> str:
        return self._url("127.0.0.1" if self.listens_everywhere else self.host)

    def scan_url(self, path: str, ip: str | None = None) -> str:
        origin = self._url(ip) if ip else self.url
        # LINE's scanner would otherwise open its own browser, whose cookies are lost when it closes.
        return f"{origin}{path}{'&' if '?' in path else '?'}openExternalBrowser=1"

    def is_own(self, ip: str) -> bool:
        return self.public_url is None and (
            ip.startswith("127.") or any(ip == own.ip for own in self.addresses)
        )
