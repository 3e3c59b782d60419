"""The remote's pages, the few of the console's orders that it may give, and the console's say over it."""

import secrets
from dataclasses import dataclass

from flask import Blueprint, g, redirect, request
from werkzeug import Response

from workshop.language import Language
from workshop.lesson.room import Room
from workshop.model.clock import WARNING
from workshop.model.lesson import Lesson, Remote
from workshop.rules.refusal import Refused
from workshop.web import cookies, replies, visitor
from workshop.web.console import access, calls, lesson, people, requests, tables
from workshop.web.contexts import Context
from workshop.web.live.streams import LivePage
from workshop.web.remote import pairing
from workshop.web.services import Services, services
from workshop.web.steps import walk
from workshop.web.urls import urls

routes = Blueprint("remote", __name__, url_prefix="/remote/<code>")
console_routes = Blueprint("remote", __name__, url_prefix="/lesson/<code>/remote")

# All that a remote can do. Its cookie opens nothing under /console.
_orders = Blueprint("orders", __name__)
_orders.post("/next")(lesson.press_yellow)
_orders.post("/back")(lesson.go_back)
_orders.post("/pause")(lesson.pause)
_orders.post("/players/<int:id>/lower-hand")(people.lower_hand)
_orders.post("/players/<int:id>/moved")(people.note_the_move)
_orders.post("/tables/<int:number>/end-turn")(tables.end_turn)
_orders.post("/requests")(requests.approve_all)
_orders.post("/requests/<int:id>/approve")(requests.approve)
_orders.post("/requests/<int:id>/refuse")(requests.refuse)
_orders.after_request(access.show_at_once)
routes.register_blueprint(_orders)


@dataclass(frozen=True, kw_only=True)
class Unconfirmed(Context):
    """The context of remote/unconfirmed.html. Without a number, the phone is no longer the remote."""

    number: str | None


@dataclass(frozen=True, kw_only=True)
class RemotePage(Context):
    """The context of remote/page.html, which also takes a `walk.Shown`."""

    lesson: Lesson
    warning: int  # seconds
    guidance: walk.Guidance
    calls: calls.Calls


def _cookie() -> str:
    return request.cookies.get(cookies.REMOTE, "")


def _open(code: str) -> Room:
    g.room = room = visitor.find_room(code)
    return room


def _own_remote(code: str) -> Remote:
    if (remote := pairing.held_by(services(), _open(code), _cookie())) is None:
        raise Refused("remote.over")
    return remote


@_orders.before_request
def _confirmed_remote_only() -> None:
    request.form  # noqa: B018 (read first, since she may cut the phone off while its form arrives)
    if not _own_remote((request.view_args or {})["code"]).confirmed:
        raise Refused("remote.unconfirmed")


@routes.get("/take/<token>")
def invitation(code: str, token: str) -> Response:
    """Shows the page that offers a phone the remote.

    A link's preview fetches this, so it uses nothing up. With the cookie, a repeated tap is one phone.
    """
    room = _open(code)
    if pairing.held_by(services(), room, _cookie()):
        return redirect(urls.remote(code), 303)
    pairing.check_offer(services(), room, token)
    return visitor.remember(replies.page("remote/take.html"), cookies.REMOTE, _cookie() or _new_cookie())


def _new_cookie() -> str:
    return secrets.token_urlsafe(18)


@routes.post("/take/<token>")
def take(code: str, token: str) -> Response:
    room, cookie = _open(code), _cookie() or _new_cookie()
    if not pairing.held_by(services(), room, cookie):
        pairing.take(services(), room, token, cookie)
    return visitor.remember(redirect(urls.remote(code), 303), cookies.REMOTE, cookie)


def _live_page(server: Services, code: str, cookie: str, language: Language) -> LivePage:
    """Builds the remote's page, checking each time that the phone is still the remote."""
    room, kinds = server.lessons.room(code), server.step_kinds
    pages = server.pages[language].of(room.packs)
    if (remote := pairing.held_by(server, room, cookie)) is None:
        return LivePage(pages, "remote/unconfirmed.html", [Unconfirmed(number=None)], table=None)
    if not remote.confirmed:
        return LivePage(pages, "remote/unconfirmed.html", [Unconfirmed(number=remote.number)])
    context = RemotePage(
        lesson=room.lesson, warning=WARNING, guidance=walk.guidance(kinds, room, pages), calls=calls.of(room)
    )
    return LivePage(pages, "remote/page.html", [context, walk.shown(kinds, room, pages)], room)


@routes.get("")
def page(code: str) -> Response:
    _own_remote(code)
    shown = _live_page(services(), code, _cookie(), replies.language())
    return replies.first_view("remote/shell.html", shown, title=shown.pages.words("remote.title"))


@routes.get("/events")
def events(code: str) -> Response:
    _own_remote(code)
    server, cookie, language = services(), _cookie(), replies.language()
    return replies.stream(code, lambda: _live_page(server, code, cookie, language))


@console_routes.post("")
def offer(code: str) -> Response:
    pairing.offer(services(), lesson.room(code))
    return replies.done()


@console_routes.post("/confirm")
def confirm(code: str) -> Response:
    pairing.confirm(services(), lesson.room(code), visitor.field("number"))
    return replies.done()


@console_routes.post("/cut-off")
def cut_off(code: str) -> Response:
    pairing.cut_off(lesson.room(code))
    return replies.done()
