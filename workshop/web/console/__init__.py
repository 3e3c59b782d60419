"""The facilitator's console. Every route here needs the secret link's cookie, even from loopback."""

from flask import Blueprint, redirect, request
from flask import Response as FlaskResponse
from werkzeug import Response

from workshop.features.backups import backup_routes
from workshop.features.cards import library_routes, picture_routes
from workshop.features.classes import attendance_routes, class_routes
from workshop.features.classes.lists import list_routes
from workshop.features.gradebook import gradebook_routes
from workshop.features.network import connection
from workshop.features.questions import console_routes
from workshop.rules.refusal import Refused
from workshop.web import cookies, visitor
from workshop.web.console import (
    bots,
    exports,
    home,
    lesson,
    people,
    plans,
    printing,
    quitting,
    requests,
    tables,
)
from workshop.web.services import services

LARGEST_UPLOAD = 6 * 1024 * 1024  # bytes: a pack at its own limit still gets its own message

routes = Blueprint("console", __name__, url_prefix="/console")
for _module in (
    home,
    lesson,
    console_routes,
    quitting,
    tables,
    people,
    requests,
    printing,
    library_routes,
    plans,
    exports,
    gradebook_routes,
    bots,
    backup_routes,
    class_routes,
    connection,
    picture_routes,
    list_routes,
    attendance_routes,
):
    routes.register_blueprint(_module.routes)


@routes.before_request
def _facilitator_only() -> None:
    if request.endpoint != "console.unlock" and not visitor.is_the_teacher():
        raise Refused("console.locked")
    if request.endpoint == "console.data.open_saved":  # it reads its own, larger file
        return
    is_image = request.endpoint == "console.pictures.choose"
    request.max_content_length = picture_routes.LARGEST_UPLOAD if is_image else LARGEST_UPLOAD
    if request.endpoint == "console.class_lists.read":  # a pasted list may be as large as a file
        request.max_form_memory_size = LARGEST_UPLOAD
    # Read now, since other requests run while a form arrives.
    request.form  # noqa: B018
    own = services().console_id
    if request.form.get("console", own) != own:
        raise Refused("console.other_data")
    if any(request.files.values()):
        services().lessons.store.check_room()


@routes.after_request
def _show_at_once(response: FlaskResponse) -> FlaskResponse:
    if request.method == "POST" and response.status_code == 204:
        services().live.wake_overviews()
    return response


@routes.get("/key/<key>")
def unlock(key: str) -> Response:
    """Leaves at once for an address without the secret, which a mirrored screen would show the class."""
    if not visitor.is_key(key):
        raise Refused("console.locked")
    was_kept = visitor.is_the_teacher() and cookies.is_lasting(request.cookies[cookies.CONSOLE])
    return _signed_in(lasting=was_kept or not services().hosted)


def _signed_in(lasting: bool) -> Response:
    cookie = cookies.for_console(services().console_key, lasting)
    return visitor.remember(redirect("/console", 303), cookies.CONSOLE, cookie, lasting)


@routes.post("/stay-signed-in")
def stay_signed_in() -> Response:
    return _signed_in(lasting=True)


@routes.post("/sign-out")
def sign_out() -> Response:
    """Her other tabs lose their streams, and then find the console locked."""
    services().live.drop(phones_too=False)
    response = redirect("/", 303)
    response.delete_cookie(cookies.CONSOLE)
    return response
