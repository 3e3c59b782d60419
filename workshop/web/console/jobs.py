"""Print jobs: each runs in a worker while its page shows the progress, then a preview and the file."""

import atexit
import logging
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

import gevent
from flask import Blueprint, current_app, jsonify, request, send_file
from flask.blueprints import BlueprintSetupState
from werkzeug import Response

from workshop.lesson import disk
from workshop.print import background, browser
from workshop.print.handouts import Job
from workshop.print.job import Printed, Progress
from workshop.print.options import Format, Options, read_options
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.services import services
from workshop.web.workers import Workers

LONGEST_JOB = 300  # seconds
KEPT_FOR = 3600
MOST_KEPT = 6
_SUFFIXES: dict[Format, str] = {"pdf": ".pdf", "html": ".html", "png": ".zip"}

log = logging.getLogger(__name__)
routes = Blueprint("jobs", __name__, url_prefix="/jobs")


@dataclass
class _Order:
    folder: Path
    format: Format  # as it was asked for
    outcome: Printed | Refused | None = None

    @property
    def gauge(self) -> Path:
        return self.folder / "progress"


class Tray:
    """Finished files. Their folder is emptied at the start too, since a server can be killed."""

    def __init__(self, folder: Path, background_workers: Workers) -> None:
        self.folder = folder
        self._printers = background_workers
        self._orders: dict[str, _Order] = {}
        empty = partial(shutil.rmtree, folder, ignore_errors=True)
        empty()
        atexit.register(empty)

    def start(self, job: Job, options: Options, name: str) -> str:
        if len(self._orders) >= MOST_KEPT:
            oldest = next((id for id, order in self._orders.items() if order.outcome), None)
            if oldest is None:
                raise Refused("shop.busy")
            self._discard(oldest)
        id = secrets.token_hex(8)
        order = self._orders[id] = _Order(self._new_folder(id), options.format)
        path = order.folder / f"{name}{_SUFFIXES[order.format]}"
        gevent.spawn(self._run, id, order, partial(job, options, path))
        return id

    def order(self, id: str) -> _Order:
        if id not in self._orders:
            raise Refused("shop.gone")
        return self._orders[id]

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        folder = self._new_folder(secrets.token_hex(8))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _new_folder(self, name: str) -> Path:
        try:
            with disk.named_when_full():
                (self.folder / name).mkdir(parents=True)
        except OSError as error:
            raise Refused("file.unwritable", file=str(self.folder), cause=error.strerror) from error
        return self.folder / name

    def _run(self, id: str, order: _Order, job: Callable[[Progress], Printed]) -> None:
        try:
            order.outcome = self._printers.run(background.work, job, order.gauge, seconds=LONGEST_JOB)
        except Refused as refused:
            order.outcome = refused
        except Exception:
            # Or the page would wait for ever.
            log.exception("A print job failed")
            order.outcome = Refused("worker.failed")
        gevent.spawn_later(KEPT_FOR, self._discard, id)

    def _discard(self, id: str) -> None:
        if order := self._orders.pop(id, None):
            shutil.rmtree(order.folder, ignore_errors=True)


@routes.record_once
def _add_tray(state: BlueprintSetupState) -> None:
    server = state.app.extensions["workshop"]
    # The data folder may be one of the user's own, so this name must be nobody else's.
    folder = server.lessons.store.path.resolve().with_name("workshop-print-jobs")
    state.app.extensions["tray"] = Tray(folder, server.background_workers)


def tray() -> Tray:
    return cast(Tray, current_app.extensions["tray"])


def form_options() -> Options:
    return read_options({**request.form.to_dict(), "parts": request.form.getlist("parts")})


def start(job: Job, options: Options, name: str) -> Response:
    """Answers with the address at which to ask how it is going. `name` is the file's, without a suffix."""
    return replies.message(f"/console/jobs/{tray().start(job, options, name)}", 202)


def as_page(html: bytes) -> Response:
    """A printable for the browser, which has a policy of its own."""
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": browser.POLICY})


def _printed(id: str) -> Printed:
    outcome = tray().order(id).outcome
    if not isinstance(outcome, Printed) or not outcome.path.is_file():
        raise Refused("shop.gone")
    return outcome


@routes.get("/<id>")
def status(id: str) -> Response:
    order = tray().order(id)
    if order.outcome is None:
        return jsonify(progress=background.percent_done(order.gauge))
    if isinstance(order.outcome, Refused):
        raise order.outcome
    context = {"printed": order.outcome, "asked": order.format, "url": request.path}
    return jsonify(progress=100, html=replies.pages().render("console/printed.html", **context))


@routes.get("/<id>/file")
def file(id: str) -> Response:
    printed = _printed(id)
    if printed.format == "html":
        return as_page(printed.path.read_bytes())
    return send_file(printed.path, as_attachment=True)


@routes.get("/<id>/pages/<int:number>")
def preview(id: str, number: int) -> Response:
    printed = _printed(id)
    if printed.format == "html" or not 1 <= number <= printed.pages:
        raise Refused("shop.gone")
    picture = services().background_workers.run(background.picture, printed, number - 1, seconds=60)
    # A job's pages never change, so leafing back need not draw them again.
    return Response(picture, mimetype="image/png", headers={"Cache-Control": f"private, max-age={KEPT_FOR}"})
