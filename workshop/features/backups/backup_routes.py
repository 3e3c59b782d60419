"""The backups' page: what is damaged and the way back, and everything in one file."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import date
from io import BufferedRandom, FileIO
from math import ceil
from pathlib import Path
from typing import Any

from flask import Blueprint, redirect, request
from werkzeug import Response
from werkzeug.formparser import parse_form_data

from workshop.features.backups.data_swap import DataSwap
from workshop.features.backups.upkeep import DataUpkeep
from workshop.language import WORDS
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.storage.copies import copying, saved_files
from workshop.storage.waiting import pause
from workshop.web import replies
from workshop.web.console import access
from workshop.web.guards import DATA_PAGE, status_of, worded
from workshop.web.services import services

PIECE = 2**20  # bytes of a saved file that are sent or taken at once
FORM_AROUND_A_FILE = 10_000  # bytes

routes = Blueprint("data", __name__, url_prefix="/data")


def _swap() -> DataSwap:
    return services().feature(DataUpkeep).swap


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
    server, words = services(), WORDS[replies.language()]
    store, erasing = server.lessons.store, server.lessons.eraser.trouble
    trouble = server.feature(DataUpkeep).schedule.trouble
    return replies.page(
        "console/data.html",
        status_of(failed) if failed else 200,
        title=words("data.title"),
        damage=store.damage and store.damage.details,
        standing_by=store.standing_by,
        file="" if server.hosted else store.path.resolve(),
        folder="" if server.hosted else store.backups.folder.resolve(),
        megabytes=store.megabytes,
        used=store.megabytes and not store.damage and ceil(store.used() / 2**20),
        most=_swap().most_megabytes,
        backups=store.backups.good(),
        set_aside=store.backups.damaged(),
        earlier=store.backups.earlier(),
        restored=_swap().restored,
        opened=_swap().opened,
        trouble=trouble and worded(trouble),
        erasing=erasing and worded(erasing),
        failed=failed and worded(failed),
    )


def _done_or_explained(work: Callable[[], None]) -> Response:
    try:
        work()
    except Refused as refused:
        return page(refused)
    return redirect(DATA_PAGE, 303)


@routes.post("")
def restore() -> Response:
    return _done_or_explained(_swap().restore)


@routes.post("/damaged/delete")
def delete_damaged() -> Response:
    _swap().delete_damaged()
    return redirect(DATA_PAGE, 303)


@routes.post("/save")
def save() -> Response:
    with ExitStack() as stack:
        try:
            file = _swap().save(stack.enter_context(services().print_jobs.scratch()))
        except Refused as refused:
            return page(refused)
        response = Response(_pieces(file), mimetype="application/octet-stream")
        response.content_length = file.stat().st_size
        name = f"workshop-{date.today()}{saved_files.SUFFIX}"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        response.call_on_close(stack.pop_all().close)
        return response


def _pieces(file: Path) -> Iterator[bytes]:
    """With pauses, since a browser on the laptop itself never makes the server wait."""
    with file.open("rb") as opened:
        while piece := opened.read(PIECE):
            yield piece
            pause()


class _Upload(FileIO):
    def write(self, data: Any) -> int:
        pause()
        return super().write(data)


def _receive(file: Path) -> None:
    """Writes the upload straight into the data folder: a temporary one may be small, or on another disk."""
    megabytes, size = _swap().most_megabytes, request.content_length or 0
    if size > (most := megabytes * 2**20 + FORM_AROUND_A_FILE):
        raise Refused("saved.too_large", megabytes=megabytes)
    copying.check_free(file.parent, size)
    with disk.writing(file), BufferedRandom(_Upload(file, "w+"), PIECE) as written:
        _, _, files = parse_form_data(
            request.environ,
            lambda *_, **__: written,
            max_form_memory_size=PIECE,
            max_content_length=most,
            max_form_parts=1,
        )
    if not files.get("file"):
        raise Refused("saved.no_file")


@routes.post("/open")
@access.uploads(None)  # it reads its own, larger file
def open_saved() -> Response:
    def work() -> None:
        with services().print_jobs.scratch() as scratch:
            _receive(scratch / "upload")
            _swap().open(scratch / "upload", scratch)

    return _done_or_explained(work)


@routes.post("/earlier/<name>")
def go_back(name: str) -> Response:
    def work() -> None:
        with services().print_jobs.scratch() as scratch:
            _swap().go_back(name, scratch)

    return _done_or_explained(work)


@routes.post("/earlier/<name>/delete")
def delete_earlier(name: str) -> Response:
    _swap().delete_earlier(name)
    return redirect(DATA_PAGE, 303)
