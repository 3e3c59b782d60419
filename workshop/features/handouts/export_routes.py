"""A lesson's exports and printables."""

from dataclasses import dataclass
from functools import partial
from io import BytesIO
from math import ceil

from flask import Blueprint, request, send_file
from werkzeug import Response

from workshop.exports import files
from workshop.exports.rows import results_csv
from workshop.exports.run_sheets import run_sheet
from workshop.exports.snapshot import Snapshot, snapshot
from workshop.exports.students import students
from workshop.features.handouts import print_names
from workshop.features.network import wifi
from workshop.features.questions.worksheet import print_answer_key, print_worksheet, worksheet
from workshop.language import WORDS
from workshop.lesson.outcomes.standings import full_results, lesson_results
from workshop.lesson.room import Room
from workshop.model.lesson import Lesson
from workshop.print.fonts.lettering import plain
from workshop.print.handouts.certificates import honours, print_certificates
from workshop.print.handouts.handout import Job
from workshop.print.handouts.names import Name, names_in
from workshop.print.handouts.report import print_report
from workshop.print.handouts.run_sheet import print_run_sheet
from workshop.print.handouts.signs import Invitation, print_poster, print_tents
from workshop.print.handouts.take_home import print_take_home
from workshop.print.handouts.teaching_plans import print_teaching_plan
from workshop.print.options import MOST_TABLES, Options
from workshop.rules.refusal import Refused
from workshop.web import print_jobs, replies, visitor
from workshop.web.addresses import Network
from workshop.web.console import job_routes
from workshop.web.console.lesson import room
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

USUAL_CLASS = 30

routes = Blueprint("exports", __name__, url_prefix="/lesson/<code>/exports")
routes.register_blueprint(print_names.routes)


@dataclass(frozen=True, kw_only=True)
class ExportsPage(Context):
    lesson: Lesson
    snapshot: Snapshot
    names_to_check: bool  # their list follows by itself, so no busy worker keeps the results waiting
    certificates: int
    options: Options
    chosen: str | None
    most_tables: int
    network: Network


@routes.get("")
def page(code: str) -> Response:
    lesson, taken = room(code).lesson, snapshot(room(code))
    # Tables that fill by themselves are not there yet when their tents are printed.
    to_come = lesson.settings.seats_automatically and not lesson.clock.reached("play")
    tables = max(*lesson.tables, 1, ceil(USUAL_CLASS / lesson.settings.table_size) if to_come else 1)
    return replies.page(
        "console/exports.html",
        ExportsPage(
            lesson=lesson,
            snapshot=taken,
            names_to_check=bool(lesson.spellings)
            or not all(plain(name.typed) for name in print_names.every(room(code))),
            certificates=len(list(honours(taken.results))),
            options=Options(lang=lesson.settings.language, tables=min(tables, MOST_TABLES)),
            chosen="worksheet" if "worksheet" in request.args else None,
            most_tables=MOST_TABLES,
            network=services().network,
        ),
        title=WORDS[replies.language()]("console.exports"),
    )


def _download(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)


@routes.get("/results.csv")
def csv(code: str) -> Response:
    data = BytesIO(results_csv(snapshot(room(code))))
    # Named, because Windows takes a .csv file for an Excel workbook.
    return send_file(data, "text/csv", as_attachment=True, download_name="results.csv")


@routes.get("/results.xlsx")
def xlsx(code: str) -> Response:
    arguments = snapshot(room(code)), replies.language()
    data = services().background_workers.run(files.results_xlsx, *arguments, seconds=print_jobs.LONGEST_JOB)
    return _download(data, "results.xlsx")


@routes.get("/report.pdf")
def report(code: str) -> Response:
    print_names.insist(room(code), _names_on("report", room(code)))
    arguments = snapshot(room(code)), Options(lang=replies.language())
    with services().print_jobs.scratch() as scratch:
        name, data = services().background_workers.run(
            files.report, *arguments, scratch, seconds=print_jobs.LONGEST_JOB
        )
    return _download(data, name) if name.endswith(".pdf") else job_routes.as_page(data)


@routes.get("/records.zip")
def records(code: str) -> Response:
    found = files.records(snapshot(room(code)))
    if not found:
        raise Refused("exports.no_records")
    return _download(
        services().background_workers.run(files.zipped, found, seconds=print_jobs.LONGEST_JOB), "records.zip"
    )


@routes.get("/all.zip")
def everything(code: str) -> Response:
    print_names.insist(room(code), _names_on("report", room(code)))
    arguments = snapshot(room(code)), Options(lang=replies.language())
    with services().print_jobs.scratch() as scratch:
        data = services().background_workers.run(
            files.everything, *arguments, scratch, seconds=print_jobs.LONGEST_JOB
        )
    return _download(data, f"lesson-{code}.zip")


@routes.post("/handouts")
def make_handout(code: str) -> Response:
    name, options = visitor.field("handout"), job_routes.form_options()
    print_names.insist(room(code), _names_on(name, room(code)))
    return job_routes.start(_handout(name, room(code), options.tables), options, name.replace("_", "-"))


def _names_on(handout: str, room: Room) -> list[Name]:
    match handout:
        case "take_home":
            return print_names.of_take_home(room)
        case "certificates" | "report":
            return names_in(full_results(room))
        case "plan_weeks" | "plan_adults":
            return []
    return [Name(room.lesson.settings.name, "lesson")]


def _handout(name: str, room: Room, tables: int) -> Job:
    match name:
        case "run_sheet":
            return partial(print_run_sheet, run_sheet(room.lesson.settings, room))
        case "take_home":
            return partial(print_take_home, room.boxes, lesson_results(room), students(room))
        case "plan_weeks" | "plan_adults":
            return partial(print_teaching_plan, name.removeprefix("plan_"))
        case "poster":
            return partial(print_poster, _invitation(room, 0))
        case "tents":
            return partial(print_tents, _invitation(room, tables))
        case "worksheet":
            return partial(print_worksheet, worksheet(room.lesson))
        case "answer_key":
            return partial(print_answer_key, worksheet(room.lesson))
        case "certificates":
            return partial(print_certificates, full_results(room))
        case "report":
            return partial(print_report, room.boxes, full_results(room))
    raise Refused("guard.not_found")


def _invitation(room: Room, tables: int) -> Invitation:
    network, join = services().network, urls.join(room.code)
    tents = {table: network.scan_url(urls.join(room.code, table=table)) for table in range(1, tables + 1)}
    name = room.lesson.settings.name
    name = room.lesson.spellings.get(name, name)
    return Invitation(
        name,
        room.code,
        network.url,
        network.scan_url(join),
        tents,
        wifi=wifi.given(room.store),
        by_number=room.lesson.settings.school_class is not None,
        hosted=services().hosted,
    )
