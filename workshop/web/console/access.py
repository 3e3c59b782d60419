"""Signing in to the console. Each of its routes needs the secret link's cookie, even from loopback."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from flask import Blueprint, current_app, redirect, request
from flask import Response as FlaskResponse
from werkzeug import Response

from workshop.rules.refusal import Refused
from workshop.web import cookies, visitor
from workshop.web.services import services
from workshop.web.urls import urls

LARGEST_UPLOAD = 6 * 1024 * 1024  # bytes: a pack at its own limit still gets its own message

View = TypeVar("View", bound=Callable[..., Response])

routes = Blueprint("access", __name__)


class _Upload(NamedTuple):
    largest: int | None = LARGEST_UPLOAD
    long_text: bool = False


_uploads: dict[object, _Upload] = {}  # by view


def uploads(largest: int | None = LARGEST_UPLOAD, *, long_text: bool = False) -> Callable[[View], View]:
    """Sets how many bytes a route takes. With None, it reads and limits its own body."""

    def note(view: View) -> View:
        _uploads[view] = _Upload(largest, long_text)
        return view

    return note


def console_of(parts: Iterable[Blueprint]) -> Blueprint:
    """Puts these routes under /console, for the facilitator alone."""
    console = Blueprint("console", __name__, url_prefix="/console")
    console.before_request(_facilitator_only)
    console.after_request(show_at_once)
    for part in (routes, *parts):
        console.register_blueprint(part)
    return console


def _facilitator_only() -> None:
    view = current_app.view_functions[request.endpoint or ""]
    if view is not unlock and not visitor.is_the_teacher():
        raise Refused("console.locked")
    largest, long_text = _uploads.get(view, _Upload())
    if largest is None:
        return
    request.max_content_length = largest
    if long_text:
        request.max_form_memory_size = largest
    # Read now, since other requests run while a form arrives.
    check_own(request.form)
    if any(request.files.values()):
        services().lessons.store.check_room()


def check_own(form: Mapping[str, str]) -> None:
    """Refuses a form that was drawn for another teacher, or from another data file."""
    own = services().console_id
    if form.get("console", own) != own:
        raise Refused("console.other_data")


def show_at_once(response: FlaskResponse) -> FlaskResponse:
    if request.method == "POST" and response.status_code == 204:
        services().live.wake_overviews()
    return response


@routes.get("/key/<key>")
def unlock(key: str) -> Response:
    """Signs in, and leaves at once for an address without the secret, which a mirrored screen would show."""
    if not visitor.is_key(key):
        raise Refused("console.locked")
    was_kept = visitor.is_the_teacher() and cookies.is_lasting(request.cookies[cookies.CONSOLE])
    return _signed_in(lasting=was_kept or not services().hosted)


def _signed_in(lasting: bool) -> Response:
    cookie = cookies.for_console(services().console_key, lasting)
    return visitor.remember(redirect(urls.console(), 303), cookies.CONSOLE, cookie, lasting)


@routes.post("/stay-signed-in")
def stay_signed_in() -> Response:
    return _signed_in(lasting=True)


@routes.post("/sign-out")
def sign_out() -> Response:
    """Signs out. The teacher's other tabs lose their streams, and then find the console locked."""
    services().live.drop(phones_too=False)
    response = redirect(urls.home(), 303)
    response.delete_cookie(cookies.CONSOLE)
    return response
