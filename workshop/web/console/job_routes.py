"""A print job's progress, and then its preview and its file."""

from dataclasses import dataclass

from flask import Blueprint, jsonify, request, send_file
from werkzeug import Response

from workshop.print import background, browser
from workshop.print.handouts.handout import Job
from workshop.print.job import Printed
from workshop.print.options import Format, Options, read_options
from workshop.rules.refusal import Refused
from workshop.web import replies
from workshop.web.contexts import Context
from workshop.web.drawing_ahead import KitOrder
from workshop.web.services import services
from workshop.web.urls import urls

routes = Blueprint("jobs", __name__, url_prefix="/jobs")


def form_options() -> Options:
    return read_options({**request.form.to_dict(), "parts": request.form.getlist("parts")})


def start(job: Job, options: Options, name: str, kit: KitOrder | None = None) -> Response:
    """Starts a print job, and answers with the address of its progress.

    `name` is the file's, with no suffix.
    """
    return replies.message(urls.print_job(services().print_jobs.start(job, options, name, kit)), 202)


def as_page(html: bytes) -> Response:
    """Sends a printable as a web page, with a security policy of its own."""
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": browser.POLICY})


def _printed(id: str) -> Printed:
    outcome = services().print_jobs.order(id).outcome
    if not isinstance(outcome, Printed) or not outcome.path.is_file():
        raise Refused("shop.gone")
    return outcome


@dataclass(frozen=True, kw_only=True)
class FinishedJob(Context):
    printed: Printed
    asked: Format
    url: str


@routes.get("/<id>")
def status(id: str) -> Response:
    order = services().print_jobs.order(id)
    if order.outcome is None:
        return jsonify(progress=services().print_jobs.percent_done(order))
    if isinstance(order.outcome, Refused):
        raise order.outcome
    context = FinishedJob(printed=order.outcome, asked=order.format, url=urls.print_job(id))
    return jsonify(progress=100, html=replies.pages().render("console/printed.html", context))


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
    if number not in (previews := services().print_jobs.order(id).previews):
        workers = services().background_workers
        previews[number] = workers.run(background.picture, printed, number - 1, seconds=60)
    return Response(previews[number], mimetype="image/png")
