"""Print jobs: each runs in a worker while its page shows the progress, then a preview and the file."""

import atexit
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import cast

import gevent
from flask import Blueprint, current_app, jsonify, request, send_file
from flask.blueprints import BlueprintSetupState
from werkzeug import Response

from workshop.print import background, browser
from workshop.print.handouts.handout import Job
from workshop.print.job import Printed, Progress
from workshop.print.options import Format, Options, read_options
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.storage.waiting import in_thread
from workshop.web import replies
from workshop.web.console.drawing_ahead import DrawingAhead, KitOrder
from workshop.web.services import services
from workshop.web.workers import Workers

LONGEST_JOB = 300  # seconds
KEPT_FOR = 3600
MOST_KEPT = 6
TRY_AGAIN = 30  # seconds
_SUFFIXES: dict[Format, str] = {"pdf": ".pdf", "html": ".html", "png": ".zip"}

log = logging.getLogger(__name__)
routes = Blueprint("jobs", __name__, url_prefix="/jobs")


@dataclass
class _Order:
    folder: Path
    format: Format  # as it was asked for
    kit: KitOrder | None
    percent: int = 0
    outcome: Printed | Refused | None = None
    running: gevent.Greenlet | None = None
    previews: dict[int, bytes] = field(default_factory=dict)  # by page, so that leafing back draws nothing

    @property
    def gauge(self) -> Path:
        return self.folder / "progress"


class Tray:
    """Finished files. Their folder is emptied at the start too, since a server can be killed."""

    def __init__(self, folder: Path, background_workers: Workers) -> None:
        self.folder = folder
        self._printers = background_workers
        self._orders: dict[str, _Order] = {}
        self.ahead = DrawingAhead(background_workers, self.scratch)
        _remove(folder)
        atexit.register(_remove, folder)

    def start(self, job: Job, options: Options, name: str, kit: KitOrder | None = None) -> str:
        oldest = next((id for id, order in self._orders.items() if order.outcome), None)
        if (is_full := len(self._orders) >= MOST_KEPT) and oldest is None:
            raise Refused("shop.busy")
        id = secrets.token_hex(8)
        order = self._orders[id] = _Order(self._new_folder(id), options.format, kit)
        path = order.folder / f"{name}{_SUFFIXES[order.format]}"
        order.running = gevent.spawn(self._run, id, order, partial(job, options, path))
        if is_full and oldest:
            self._discard(oldest)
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
            self._remove_soon(folder)

    def _new_folder(self, name: str) -> Path:
        with disk.writing(self.folder):
            (self.folder / name).mkdir(parents=True)
        return self.folder / name

    def _run(self, id: str, order: _Order, job: Callable[[Progress], Printed]) -> None:
        try:
            self.ahead.make_way(order.kit)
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
            if order.running:
                order.running.kill()
            self._remove_soon(order.folder)

    def discard_all(self) -> None:
        """Any job may hold a student who is being deleted, even one that is still running."""
        self.ahead.give_up()
        for id in reversed(list(self._orders)):  # or stopping one would start the next
            self._discard(id)

    def _remove_soon(self, folder: Path) -> None:
        """It is gone on return, unless a file in it stays locked."""
        if not in_thread(_remove, folder):
            gevent.spawn_later(TRY_AGAIN, self._remove_soon, folder)


def _remove(folder: Path) -> bool:
    with suppress(OSError):
        disk.remove(folder)
    return not folder.exists()


@routes.record_once
def _add_tray(state: BlueprintSetupState) -> None:
    server = state.app.extensions["workshop"]
    # The data folder may be one of the user's own, so this name must be nobody else's.
    folder = server.lessons.store.path.resolve().with_name("workshop-print-jobs")
    jobs = state.app.extensions["tray"] = Tray(folder, server.background_workers)
    server.lessons.eraser.listeners.append(jobs.discard_all)


def tray() -> Tray:
    return cast(Tray, current_app.extensions["tray"])


def form_options() -> Options:
    return read_options({**request.form.to_dict(), "parts": request.form.getlist("parts")})


def start(job: Job, options: Options, name: str, kit: KitOrder | None = None) -> Response:
    """Answers with the address at which to ask how it is going. `name` is the file's, without a suffix."""
    return replies.message(f"/console/jobs/{tray().start(job, options, name, kit)}", 202)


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
        ahead = tray().ahead.percent_done(order.kit) * 4 // 5  # drawing's share of a job
        order.percent = max(order.percent, ahead, background.percent_done(order.gauge))
        return jsonify(progress=order.percent)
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
    # Kept here and not by the browser, whose cache no deletion could reach.
    if number not in (previews := tray().order(id).previews):
        workers = services().background_workers
        previews[number] = workers.run(background.picture, printed, number - 1, seconds=60)
    return Response(previews[number], mimetype="image/png")
