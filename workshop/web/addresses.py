"""The address at which phones can reach this laptop."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil
from msgspec import Struct

_VIRTUAL = re.compile(
    r"docker|^br-|veth|virbr|vmnet|vmware|vbox|virtualbox|hyper-v|wsl|^u?tun|^tap|^wg|^ppp|^zt|ipsec|vpn"
    r"|tailscale|zerotier|wireguard|anyconnect|warp|bluetooth|藍牙",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wlan|wireless|無線|^en0$", re.IGNORECASE)
_VPN_RANGE = IPv4Network("100.64.0.0/10")


class Address(Struct, frozen=True):
    ip: str
    interface: str


def _unlikelihood(address: Address) -> tuple[bool, ...]:
    ip = IPv4Address(address.ip)
    virtual = bool(_VIRTUAL.search(address.interface)) or ip in _VPN_RANGE
    return (
        ip.is_loopback,
        ip.is_link_local,
        virtual,
        not _WIRELESS.search(address.interface),
        not ip.is_private,
    )


def ranked(addresses: list[Address]) -> list[Address]:
    """The Wi-Fi first. A laptop's first address is often a VPN's or Docker's."""
    return sorted(addresses, key=_unlikelihood)


def own_addresses() -> list[Address]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return ranked(
        [
            Address(entry.address, name)
            for name, entries in psutil.net_if_addrs().items()
            for entry in entries
            if name in up and entry.family == socket.AF_INET
        ]
    )


class Network:
    """Where the QR code points: the public URL, the facilitator's choice, or the best guess."""

    def __init__(self, host: str, port: int, public_url: str | None) -> None:
        self.host, self.port, self.public_url = host, port, public_url
        self.addresses: list[Address] = []
        self.chosen: str | None = None
        self.moved = False  # the address changed by itself, so phones that joined have lost us
        self.refresh(own_addresses())
        self.moved = False

    @property
    def listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def refresh(self, addresses: list[Address]) -> bool:
        """True if anything changed."""
        if not self.listens_everywhere:
            addresses = [Address(self.host, "")]
        before, self.addresses = (self.addresses, self.url), addresses
        self.moved |= before[1] != self.url
        return before[0] != addresses

    def choose(self, ip: str) -> None:
        self.chosen, self.moved = ip, False

    @property
    def ip(self) -> str:
        ips = [address.ip for address in self.addresses]
        return self.chosen if self.chosen and self.chosen in ips else next(iter(ips), "127.0.0.1")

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

    def scan_url(self, path: str) -> str:
        # LINE's scanner would otherwise open its own browser, whose cookies are lost when it closes.
        return f"{self.url}{path}{'&' if '?' in path else '?'}openExternalBrowser=1"

    def is_own(self, ip: str) -> bool:
        return self.public_url is None and (
            ip.startswith("127.") or any(ip == own.ip for own in self.addresses)
        )
