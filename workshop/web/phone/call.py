"""The projector inside a player's own page, for a lesson on a video call."""

import time

from flask import Blueprint, Response
from msgspec.structs import replace

from workshop.ids import PlayerId
from workshop.language import Language
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.live.streams import LivePage
from workshop.web.phone.seat_page import me, own_player
from workshop.web.projector import projector_page
from workshop.web.projector.paging import SECONDS_A_PAGE
from workshop.web.services import Services, services

routes = Blueprint("call", __name__, url_prefix="/play/<code>/<int:id>/projector")


def _live_page(server: Services, code: str, id: PlayerId, device: str | None, language: Language) -> LivePage:
    """Builds the projector's page once for the whole class, until the lesson changes or a page turns."""
    room = server.lessons.room(code)
    if not room.lesson.settings.on_a_call:
        raise Refused("call.off")
    if (status := own_player(room, id, device).status) != "here":
        raise Refused(f"phone.{status}")
    drawn, turn = server.projection(code).on_a_call, int(time.monotonic() / SECONDS_A_PAGE)
    if language not in drawn or drawn[language][0] != turn:
        pages = server.pages[language].of(room.packs)
        shown = projector_page.showing(server, *projector_page.as_shown(server, room), pages)
        drawn[language] = turn, replace(shown, drawn=shown.regions())
    return drawn[language][1]


@routes.get("")
def page(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    shown = _live_page(services(), code, id, player.device, replies.language())
    shell, title = projector_page.ProjectorShell(preview=True), room.lesson.settings.name
    return projector_page.for_a_frame(replies.first_view("phone/projector.html", shown, shell, title=title))


@routes.get("/events")
def events(code: str, id: PlayerId) -> Response:
    server, device, language = services(), me(code, id)[1].device, replies.language()
    return replies.stream(code, lambda: _live_page(server, code, id, device, language))
