"""The connection check, the laptop's address, and the note for the IT staff."""

import socket
import sys
from dataclasses import dataclass
from functools import partial

import psutil
from flask import Blueprint, request
from werkzeug import Response

from workshop.features.network import reaching, wifi, windows_firewall
from workshop.features.network.check_routes import ConnectionCheck, Visit
from workshop.features.network.firewall import Finding
from workshop.features.network.it_note import Laptop, print_it_note
from workshop.language import WORDS
from workshop.print.handouts.signs import Wifi
from workshop.print.options import Options
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.addresses import Network
from workshop.web.console import job_routes
from workshop.web.contexts import Context
from workshop.web.live.pages import Pages
from workshop.web.live.streams import LivePage
from workshop.web.services import Services, services

routes = Blueprint("connection", __name__)


@routes.before_app_request
def _recall_the_address() -> None:
    """Loads the saved address before the first page that could show it."""
    if (request.blueprint or "").startswith(("console.", "projector")):
        reaching.recall(services())


def _laptop_network() -> Network:
    if (network := services().network).public_url:
        raise Refused("connection.on_a_server")
    return network


@routes.post("/address")
def choose_address() -> Response:
    server = services()
    if server.network.public_url is None:
        if (address := server.network.find(visitor.field("ip"))) is None:
            raise Refused("connection.no_such_address")
        reaching.keep(server, address)
    return replies.done()


@dataclass(frozen=True, kw_only=True)
class CheckPage(Context):
    firewall: Finding | None
    network: Network
    visits: list[Visit]
    wifi: Wifi | None


def _check_page(server: Services, pages: Pages) -> LivePage:
    """Builds the connection check.

    It is drawn every few seconds, so a change to the firewall shows by itself.
    """
    network = server.network
    context = CheckPage(
        firewall=None if network.public_url else windows_firewall.look(network.port),
        network=network,
        visits=server.feature(ConnectionCheck).visits,
        wifi=wifi.given(server.lessons.store),
    )
    return LivePage(pages, "console/check.html", [context])


@routes.get("/check")
def check() -> Response:
    services().feature(ConnectionCheck).visits.clear()
    live_page = _check_page(services(), replies.pages())
    return replies.first_view("console/shell.html", live_page)


@routes.get("/check/events")
def check_events() -> Response:
    return replies.stream(reaching.CHECK, partial(_check_page, services(), replies.pages()))


@dataclass(frozen=True, kw_only=True)
class NotePage(Context):
    options: Options


@routes.get("/check/note")
def note_page() -> Response:
    if _laptop_network().unreachable:
        raise Refused("network.none")
    title = WORDS[replies.language()]("it_note.name")
    return replies.page(
        "console/it_note.html", NotePage(options=Options(lang=replies.language())), title=title
    )


@routes.post("/check/note")
def make_note() -> Response:
    network, options = _laptop_network(), job_routes.form_options()
    found = windows_firewall.look(network.port)
    laptop = Laptop(
        socket.gethostname(),
        psutil.Process().exe(),
        network.port,
        network.url,
        tuple((one.ip, one.interface, one.mac) for one in network.candidates if one.kind != "virtual"),
        sys.platform == "win32",
        tuple((name, said, name in found.active) for name, said in found.verdicts.items()) if found else (),
    )
    return job_routes.start(partial(print_it_note, laptop), options, "it-note")
