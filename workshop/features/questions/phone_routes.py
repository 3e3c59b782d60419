"""A player's answer to a question."""

from flask import Blueprint
from werkzeug import Response

from workshop.features.questions import asking
from workshop.ids import PlayerId, QuestionId
from workshop.web import replies, visitor
from workshop.web.phone.seat_page import me

routes = Blueprint("answering", __name__, url_prefix="/play/<code>/<int:id>")


@routes.post("/answer")
def answer(code: str, id: PlayerId) -> Response:
    room, player = me(code, id)
    question, choice = visitor.field("question", QuestionId), visitor.field("choice", int | None)
    asking.answer(room, player, question, choice, visitor.field("text"))
    return replies.done()
