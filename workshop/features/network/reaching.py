"""Which of the laptop's addresses a device reached, and keeping that one for the QR code."""

from contextlib import suppress

from workshop.rules.refusal import Refused
from workshop.web import visitor
from workshop.web.addresses import Address
from workshop.web.services import Services, services

CHECK = ""  # in place of a lesson's code, for the connection check's stream


def keep(server: Services, address: Address) -> None:
    server.network.choose(address.ip)
    with suppress(Refused):  # on a full disk, it still holds for this run
        server.lessons.store.remember("address", address)


def recall(server: Services) -> None:
    """Takes up the address that was kept in an earlier run."""
    network = server.network
    if network.public_url is None and network.chosen is None:
        network.chosen = ""
        with suppress(Refused):  # a damaged file has a page of its own
            if address := server.lessons.store.recall("address", Address):
                network.choose(address.ip, address.interface)


def note_a_visit() -> None:
    """Keeps the address that a device reached, only during the check, lest students move the QR code."""
    server, address = services(), visitor.reached()
    if address and server.live.watched(CHECK) and not server.network.is_own(visitor.address()):
        keep(server, address)
