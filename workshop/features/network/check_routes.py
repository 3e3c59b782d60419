"""The connection check, as a device sees it."""

from flask import Blueprint
from msgspec import Struct
from werkzeug import Response

from workshop.features.network import reaching
from workshop.web import replies, visitor
from workshop.web.services import FeatureState, Services, services

MOST_VISITS = 50

routes = Blueprint("check", __name__, url_prefix="/check")


class Visit(Struct, frozen=True):
    """A device that got through to the connection check."""

    address: str
    own: bool


class ConnectionCheck(FeatureState):
    def __init__(self, server: Services) -> None:
        self.visits: list[Visit] = []


@routes.get("")
def page() -> Response:
    return replies.page("door/check.html")


@routes.post("")
def visit() -> Response:
    server, address = services(), visitor.address()
    check = server.feature(ConnectionCheck)
    check.visits = [*check.visits[-MOST_VISITS:], Visit(address, server.network.is_own(address))]
    reaching.note_a_visit()
    server.live.wake_overviews()
    return replies.done()
