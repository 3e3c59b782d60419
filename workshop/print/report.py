"""The report of a lesson: every table's results, and the class's charts."""

from pathlib import Path

from workshop.print.handouts import NO_GLYPH, document, handout_press, printable, write_handout
from workshop.print.job import Printed, Progress
from workshop.print.options import Options
from workshop.results import LessonResults


def print_report(results: LessonResults, options: Options, path: Path, progress: Progress) -> Printed:
    press = handout_press(options)
    names = [name for table in results.tables for game in table.games for name in game.names]
    boxes = NO_GLYPH in printable(" ".join([results.name, *names]))
    texts = [
        press.face("report", "handouts/report.html:report", results, boxes, language=language)
        for language in options.languages
    ]
    return write_handout(document("handout.report.name", texts), press, path, progress, ["results.css"])
