"""Giving the Wi-Fi's name and password, and reading them back for the projector."""

from flask import Blueprint, jsonify
from werkzeug import Response

from workshop.features.network import wifi
from workshop.templating import qr
from workshop.web import replies, visitor
from workshop.web.services import services

routes = Blueprint("wifi_sign", __name__)


@routes.get("/wifi")
def sign() -> Response:
    """Answers with the Wi-Fi's name, password and QR code, for a projector in the console's browser."""
    given = wifi.given(services().lessons.store)
    return jsonify(given and {"name": given.name, "password": given.password, "qr": qr(given.to_scan)})


@routes.post("/wifi")
def give_wifi() -> Response:
    wifi.give(services().lessons.store, visitor.field("name"), visitor.field("password"))
    return replies.done()


@routes.post("/wifi/forget")
def forget_wifi() -> Response:
    wifi.forget(services().lessons.store)
    return replies.done()
