"""Shows the teacher's guide in the console's language."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, send_file
from werkzeug import Response

from workshop.features.guide import guide_pages
from workshop.features.guide.guide_pages import PAGE_NAMES, GuidePage
from workshop.web import replies
from workshop.web.contexts import Context

routes = Blueprint("guide", __name__, url_prefix="/guide")


@dataclass(frozen=True, kw_only=True)
class Guide(Context):
    shown: GuidePage
    contents: Sequence[GuidePage]


@routes.get("")
@routes.get("/<name>")
def page(name: str = PAGE_NAMES[0]) -> Response:
    pages = guide_pages.pages(replies.language())
    shown = pages.get(name) or abort(404)
    return replies.page(
        "guide/page.html", Guide(shown=shown, contents=list(pages.values())), title=shown.title
    )


@routes.get("/images/<name>")
def picture(name: str) -> Response:
    # Windows' registry may not know the type.
    return send_file(guide_pages.pictures().get(name) or abort(404), mimetype="image/webp")
