"""What holds for every request: where it may come from, its headers, and how a refusal is shown."""

import gzip
from pathlib import PurePath

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException, InternalServerError

from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.storage import damage, disk
from workshop.web import replies, visitor
from workshop.web.contexts import Explanation
from workshop.web.services import services
from workshop.web.urls import urls

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TEXT = ("text/html", "text/css", "text/javascript", "image/svg+xml")
_STATUSES = {
    "console.locked": 403,
    "console.other_data": 403,
    "form.changed_meanwhile": 409,
    "guard.other_site": 403,
    "phone.not_you": 403,
    "remote.over": 403,
    "remote.too_late": 403,
    "remote.unconfirmed": 403,
    "lesson.no_such_code": 404,
    "limit.too_often": 429,
    "limit.jobs": 429,
    "limit.streams": 503,
    "limit.storage": 507,
    "hosted.laptop_only": 404,
    "hosted.lesson_over": 404,
    "store.cannot_save": 507,
    "disk.full": 507,
    damage.REASON: 503,
    "store.being_replaced": 503,
    "saved.too_large": 413,
}
_NEEDS_NO_LESSONS = (
    "door.static",
    "door.icon",
    "door.switch_language",
    "console.access.unlock",
    "hosting.health",
)
_WHEN_HOSTED = {
    "console.locked": "hosted.locked",
    "store.cannot_save": "hosted.cannot_save",
    "disk.full": "hosted.disk_full",
    damage.REASON: "hosted.damaged",
}
_HTTP_REASONS = {404: "guard.not_found", 405: "guard.not_found", 413: "limit.too_large", 500: "guard.fault"}


def _refuse_other_sites() -> None:
    """Refuses a POST from another site.

    Browsers name the page that sent a POST, and no page can forge that.
    """
    origin = request.headers.get("Origin")
    if request.method != "POST" or origin is None:
        return
    if origin.partition("://")[2] != request.host and origin != services().network.public_url:
        raise Refused("guard.other_site")


def _refuse_without_the_file() -> None:
    if services().lessons.store.standing_by and not (
        request.endpoint in _NEEDS_NO_LESSONS
        or request.blueprint in ("console.data", "console.guide")
        or (services().hosted and request.endpoint == "door.type_a_code")  # it leads to every teacher
    ):
        services().lessons.store.check_open()


def _add_headers(response: Response) -> Response:
    if "new_device" in g:
        visitor.remember(response, "device", g.new_device)
    present = set(response.headers.keys())
    response.headers.extend((name, value) for name, value in _HEADERS.items() if name not in present)
    return response


def _compress(response: Response) -> Response:
    """Compresses a text response, since thirty phones load the same pages at once over one access point."""
    if request.method == "GET" and response.status_code == 200 and response.mimetype in _TEXT:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=4))
            response.content_encoding = "gzip"
    return response


def _explain(text: str, status: int) -> Response:
    if "text/html" in request.headers.get("Accept", ""):
        return replies.page("refused.html", Explanation(text), status=status)
    return replies.message(text, status)


def _opens_a_console_page() -> bool:
    return request.path.startswith("/console") and "text/html" in request.headers.get("Accept", "")


def worded(refused: Refused) -> str:
    """Words a refusal. A hosted server is not called a laptop, and does not show where it keeps its files."""
    words = replies.pages().words
    if not services().hosted:
        if refused.reason == "console.locked" and services().lessons.store.standing_by:
            return words("data.locked")
        return words.refusal(refused)
    details = {
        name: PurePath(value).name if name in ("file", "folder") and isinstance(value, str) else value
        for name, value in refused.details.items()
    }
    return words(_WHEN_HOSTED.get(refused.reason, refused.reason), **details)


def status_of(refused: Refused) -> int:
    return _STATUSES.get(refused.reason, 400)


def refusal(refused: Refused, text: str | None = None) -> Response:
    """Answers with a refusal.

    Its header lets a script tell a query, which it may confirm, from a plain no.
    """
    if refused.reason == damage.REASON and _opens_a_console_page():
        return Response(status=303, headers={"Location": urls.data()})
    response = _explain(text or worded(refused), status_of(refused))
    response.headers["Workshop-Reason"] = refused.reason
    return response


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, InternalServerError) and disk.is_full(error.original_exception):
        return refusal(Refused("disk.full"))
    status = error.code or 500
    return _explain(WORDS[replies.language()](_HTTP_REASONS.get(status, "guard.bad_request")), status)


def install(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.before_request(_refuse_without_the_file)
    app.after_request(_add_headers)
    app.after_request(_compress)
    app.register_error_handler(Refused, refusal)
    app.register_error_handler(HTTPException, _http_error)
