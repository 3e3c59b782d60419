"""The backups' page: what is damaged and the way back, and everything in one file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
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
from workshop.storage.copies.backups import Copy
from workshop.storage.copies.restoring import Restored
from workshop.storage.waiting import pause
from workshop.web import replies
from workshop.web.console import access
from workshop.web.contexts import Context
from workshop.web.guards import status_of, worded
from workshop.web.services import services
from workshop.web.urls import urls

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
        return redirect(urls.data(), 303)
    return None


@dataclass(frozen=True, kw_only=True)
class DataPage(Context):
    damage: Mapping[str, object] | None
    standing_by: bool
    file: Path | str
    folder: Path | str
    megabytes: int | None
    used: int
    most: int
    backups: list[Copy]
    set_aside: list[Copy]
    earlier: list[Copy]
    restored: Restored | None
    opened: saved_files.Opened | None
    trouble: str | None
    erasing: str | None
    failed: str | None


@routes.get("")
def page(failed: Refused | None = None) -> Response:
    server, words = services(), WORDS[replies.language()]
    store, erasing = server.lessons.store, server.lessons.eraser.trouble
    trouble = server.feature(DataUpkeep).schedule.trouble
    return replies.page(
        "console/data.html",
        DataPage(
            damage=store.damage.details if store.damage else None,
            standing_by=store.standing_by,
            file="" if server.hosted else store.path.resolve(),
            folder="" if server.hosted else store.backups.folder.resolve(),
            megabytes=store.megabytes,
            used=ceil(store.used() / 2**20) if store.megabytes and not store.damage else 0,
            most=_swap().most_megabytes,
            backups=store.backups.good(),
            set_aside=store.backups.damaged(),
            earlier=store.backups.earlier(),
            restored=_swap().restored,
            opened=_swap().opened,
            trouble=worded(trouble) if trouble else None,
            erasing=worded(erasing) if erasing else None,
            failed=worded(failed) if failed else None,
        ),
        status=status_of(failed) if failed else 200,
        title=words("data.title"),
    )


def _done_or_explained(work: Callable[[], None]) -> Response:
    try:
        work()
    except Refused as refused:
        return page(refused)
    return redirect(urls.data(), 303)


@routes.post("")
def restore() -> Response:
    return _done_or_explained(_swap().restore)


@routes.post("/damaged/delete")
def delete_damaged() -> Response:
    _swap().delete_damaged()
    return redirect(urls.data(), 303)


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
    """Yields a file in pieces with pauses, since a browser on the laptop never makes the server wait."""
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
        _, form, files = parse_form_data(
            request.environ,
            lambda *_, **__: written,
            max_form_memory_size=PIECE,
            max_content_length=most,
            max_form_parts=2,  # the file, and whose console sent it
        )
    access.check_own(form)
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
    return redirect(urls.data(), 303)
