"""Who sent this request, and what they sent."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hmac import compare_digest
from ipaddress import ip_address, ip_network
from typing import Any, TypeVar

import msgspec
from flask import g, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from workshop.language import LANGUAGES, Language
from workshop.lesson.room import Room
from workshop.rules.refusal import Refused
from workshop.web import cookies
from workshop.web.addresses import Address
from workshop.web.services import services

T = TypeVar("T")
A_YEAR = 365 * 24 * 3600
DEEPEST_FIELD = 8


def remember(response: Response, name: str, value: str, lasting: bool = True) -> Response:
    """Sets a cookie. One that is not `lasting` goes when the browser is closed."""
    https = request.headers.get("X-Forwarded-Proto") == "https"
    response.set_cookie(
        name, value, max_age=A_YEAR if lasting else None, httponly=True, samesite="Lax", secure=https
    )
    return response


def device() -> str | None:
    cookie = request.cookies.get("device")
    return cookies.digest(cookie) if cookie else None


def with_device(response: Response) -> Response:
    return response if device() else remember(response, "device", secrets.token_urlsafe(18))


def device_entering(code: str) -> str | None:
    """Returns the id that the device will have in this lesson."""
    cookie = _cookie_for(code)
    return cookies.digest(cookie) if cookie else None


def has_entered(response: Response, code: str) -> Response:
    return remember(remember(response, "device", _cookie_for(code)), "lesson", code)


def _cookie_for(code: str) -> str:
    """Returns a device's cookie, renewed for each new lesson so that the next class cannot read old answers.

    The new cookie is worked out from the old, so that a double tap is still one device.
    """
    cookie = request.cookies.get("device", "")
    has_moved_on = cookie and request.cookies.get("lesson", code) != code
    return cookies.digest(f"{cookie} {code}") if has_moved_on else cookie


def chosen_language() -> Language | None:
    cookie = request.cookies.get("language")
    return next((language for language in LANGUAGES if language == cookie), None)


def language(room: Room | None = None) -> Language:
    """Returns the visitor's chosen language, or else the lesson's, or else their browser's."""
    if chosen := chosen_language():
        return chosen
    if room:
        return room.lesson.settings.language
    return "zh-Hant" if (request.accept_languages.best or "").lower().startswith("zh") else "en"


def address() -> str:
    """Returns the visitor's IP address.

    Only a trusted proxy is believed, and only in the last entry, which it wrote itself.
    """
    peer = request.remote_addr or ""
    if proxies := services().resources.proxies:
        with suppress(ValueError):
            if any(ip_address(peer.removeprefix("::ffff:")) in proxy for proxy in proxies):
                return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
    return peer


def reached() -> Address | None:
    """Returns the laptop's address that the visitor used. None if they came by a name, or through a proxy."""
    network = services().network
    return None if network.public_url else network.find(request.host.partition(":")[0])


def _neighbourhood() -> str:
    """Returns the visitor's address, or its IPv6 network, since one household has countless addresses."""
    own = address().removeprefix("::ffff:")
    return str(ip_network((own.partition("%")[0], 64), strict=False)) if ":" in own else own


def is_key(text: str) -> bool:
    return compare_digest(text.encode(), services().console_key.encode())


def is_the_teacher() -> bool:
    return cookies.opens(request.cookies.get(cookies.CONSOLE, ""), services().console_key)


@contextmanager
def guessing() -> Iterator[None]:
    """Counts a refusal as a wrong guess. After too many, a device is refused and an address is slowed."""
    server, source = services(), _neighbourhood()
    server.limits.check("guesses", source)
    if (room := g.get("room")) and server.lessons.rooms.get(room.code) is not room:
        raise Refused("lesson.no_such_code")  # it went while this request waited
    try:
        yield
    except Refused:
        if not device():
            g.new_device = secrets.token_urlsafe(18)  # so that its guesses count against it alone
        server.limits.count("guesses", source)
        raise


def find_room(code: str, own: str | None = None) -> Room:
    """Finds a lesson by code, counting a stranger's miss as a guess.

    `own` is their device, if already read.
    """
    room, own = services().lessons.rooms.get(code), own or device()
    if room and own and room.players_on(own):
        return room
    if is_the_teacher():
        return services().lessons.room(code)
    with guessing():
        return services().lessons.room(code)


def _converted(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("form.invalid", cause=str(error)) from error


def field(name: str, kind: Any = str, source: MultiDict[str, str] | None = None) -> Any:
    """Reads one form field. Where `kind` allows None, a blank field is None."""
    value = (request.form if source is None else source).get(name, "")
    return _converted(value if value or kind is str else None, kind)


def form(kind: type[T], source: MultiDict[str, str] | None = None) -> T:
    """Reads the whole form. `a.b` names a nested field, and the last of a name counts, as checkboxes need."""
    fields: dict[str, Any] = {}
    for name, values in (request.form if source is None else source).lists():
        *path, last = name.split(".")
        if len(path) >= DEEPEST_FIELD:
            raise Refused("visitor.too_deep", most=DEEPEST_FIELD)
        inner = fields
        for part in path:
            if not isinstance(inner.get(part), dict):
                inner[part] = {}
            inner = inner[part]
        inner[last] = values[-1]
    return _converted(fields, kind)
