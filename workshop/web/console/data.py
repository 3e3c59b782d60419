"""The backups' page: what is damaged, and the way back."""

from math import ceil

from flask import Blueprint, redirect, request
from werkzeug import Response

from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.guards import DATA_PAGE, worded
from workshop.web.services import services

routes = Blueprint("data", __name__, url_prefix="/data")


@routes.before_app_request
def _damage_comes_first() -> Response | None:
    if (
        request.endpoint == "console.home.lessons"
        and services().lessons.store.damage
        and "later" not in request.args
    ):
        return redirect(DATA_PAGE, 303)
    return None


@routes.get("")
def page(failed: Refused | None = None) -> Response:
    store, keeper, words = services().lessons.store, services().keeper, WORDS[replies.language()]
    return replies.page(
        "console/data.html",
        title=words("data.title"),
        damage=store.damage and store.damage.details,
        standing_by=store.standing_by,
        file="" if services().hosted else store.path.resolve(),
        folder="" if services().hosted else store.backups.folder.resolve(),
        megabytes=store.megabytes,
        used=store.megabytes and not store.damage and ceil(store.used() / 2**20),
        backups=store.backups.good(),
        set_aside=store.backups.damaged(),
        restored=keeper.restored,
        trouble=keeper.trouble and worded(keeper.trouble),
        failed=failed and worded(failed),
    )


@routes.post("")
def restore() -> Response:
    try:
        services().keeper.restore()
    except Refused as refused:
        return page(refused)
    return redirect(DATA_PAGE, 303)


@routes.post("/damaged/delete")
def delete_damaged() -> Response:
    services().lessons.store.backups.drop_damaged()
    return redirect(DATA_PAGE, 303)
