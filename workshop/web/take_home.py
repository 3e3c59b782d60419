"""A student's take-home page: to read on their device, and to save as one file."""

import re
from base64 import b64encode
from io import BytesIO

from flask import Blueprint, send_file
from markupsafe import Markup
from werkzeug import Response

from workshop.debrief.take_home import Page, page
from workshop.exports.students import student
from workshop.language import WORDS
from workshop.lesson import standings
from workshop.rules.refusal import Refused
from workshop.templating import icon_files, static_files
from workshop.web import replies
from workshop.web.phone import me

_STYLESHEETS = ("theme.css", "take-home.css", "take-home-screen.css")
_ICON = re.compile(r'(?<=src=")/icons/([^"]+)')  # a student's own quotation marks are escaped

routes = Blueprint("take_home", __name__, url_prefix="/play/<code>/<int:id>/take-home")


def _page(code: str, id: int) -> Page:
    room, player = me(code, id)
    if player.status != "here":
        raise Refused("phone.not_you")
    if not (room.lesson.clock.reached("debrief") or room.lesson.status == "ended"):
        raise Refused("take_home.not_yet")
    own = student(room, player)
    return page(room.boxes, standings.lesson_results(room), own, WORDS[replies.language()])


@routes.get("")
def read(code: str, id: int) -> Response:
    return replies.page("phone/take_home.html", page=_page(code, id), back=f"/play/{code}/{id}")


def _embedded(icon: re.Match[str]) -> str:
    return "data:image/svg+xml;base64," + b64encode(icon_files()[icon[1]].read_bytes()).decode()


@routes.get("/file")
def save(code: str, id: int) -> Response:
    own = _page(code, id)
    css = "\n".join(static_files()[name].read_text(encoding="utf-8") for name in _STYLESHEETS)
    html = replies.pages().render("phone/take_home_file.html", page=own, css=Markup(css))
    data = BytesIO(_ICON.sub(_embedded, html).encode())
    name = f"{WORDS[replies.language()]('take_home.title')} {own.day} {own.student.number or id}.html"
    return send_file(data, "text/html", as_attachment=True, download_name=name.replace(" ", "-"))
