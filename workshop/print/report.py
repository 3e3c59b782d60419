"""The report of a lesson: every table's results, and the class's charts."""

from importlib import import_module
from pathlib import Path

from workshop.packs.shelf import BOXES
from workshop.print.handouts import document, handout_press, write_handout
from workshop.print.job import Printed, Progress
from workshop.print.lettering import lacking
from workshop.print.names import names_in, spelt
from workshop.print.options import Options
from workshop.results import LessonResults

_STYLESHEETS = ("results.css", "charts.css", "print/report.css")


def print_report(results: LessonResults, options: Options, path: Path, progress: Progress) -> Printed:
    press, results = handout_press(options), spelt(results)
    boxes = any(lacking(name.typed) for name in names_in(results))
    games = dict.fromkeys(table.game for table in results.tables)
    debriefs = {game: import_module(f"workshop.print.debrief.{game}").debrief(results) for game in games}
    texts = []
    for words in press.words:
        wordings = {game: BOXES[game].wording(results.packs[game], words) for game in games}
        arguments = results, debriefs, wordings, boxes
        texts.append(press.face("report", "handouts/report.html:report", *arguments, language=words.language))
    return write_handout(document("handout.report.name", texts), press, path, progress, _STYLESHEETS)
