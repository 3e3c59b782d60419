"""What differs on a hosted server: its health, and the laptop's pages, which are shut."""

from dataclasses import dataclass

from flask import Blueprint, request
from werkzeug import Response

from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.contexts import Context
from workshop.web.services import services

# They would show the server's own network, or change it or stop it for everyone.
_LAPTOPS_BLUEPRINTS = {"console.connection", "console.quitting"}
_LAPTOPS_PATHS = ("/check", "/console/check", "/console/address")

routes = Blueprint("hosting", __name__)


@routes.get("/health")
def health() -> Response:
    """Answers "ok". One thread does everything, so any answer shows that it is not stuck."""
    return replies.message("ok")


@dataclass(frozen=True, kw_only=True)
class HostedCheck(Context):
    url: str


@routes.before_app_request
def _shut_the_laptops_pages() -> Response | None:
    if not services().hosted:
        return None
    if not (request.path.startswith(_LAPTOPS_PATHS) or _LAPTOPS_BLUEPRINTS.intersection(request.blueprints)):
        return None
    if request.path.startswith("/console") and not visitor.is_the_teacher():
        raise Refused("console.locked")
    if (request.method, request.path) == ("GET", "/console/check"):
        return replies.page("console/hosted_check.html", HostedCheck(url=services().network.url))
    raise Refused("hosted.laptop_only")
