"""The teacher's classes."""

from flask import Blueprint
from werkzeug import Response

from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.services import services

routes = Blueprint("classes", __name__, url_prefix="/classes")


@routes.get("")
def listing() -> Response:
    return replies.page("console/classes.html", classes=services().lessons.store.classes())


@routes.get("/<int(max=1000000000):id>")
def page(id: int) -> Response:
    if (school_class := services().lessons.store.school_class(id)) is None:
        raise Refused("classes.no_such_class")
    return replies.page("console/class.html", school_class=school_class)
