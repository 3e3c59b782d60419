"""The report of a lesson: every table's results, and the class's charts."""

from pathlib import Path

from workshop.box import Boxes, images_of
from workshop.print.drawing import Progress
from workshop.print.fonts.lettering import lacking
from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.handouts.names import names_in, spelt
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.results import LessonResults

_STYLESHEETS = ("results.css", "charts.css", "print/report.css")


def print_report(
    boxes: Boxes, results: LessonResults, options: Options, path: Path, progress: Progress
) -> Printed:
    renderer, results = handout_renderer(options, results.renaming), spelt(results)
    unprintable = any(lacking(name.typed) for name in names_in(results))
    games = dict.fromkeys(table.game for table in results.tables)
    debriefs = {game: load()(results) for game in games if (load := boxes[game].debrief)}
    texts = []
    for words in renderer.words:
        wordings = {game: boxes[game].wording(results.packs[game], words) for game in games}
        arguments = results, debriefs, wordings, unprintable
        texts.append(
            renderer.face("report", "handouts/report.html:report", *arguments, language=words.language)
        )
    part = document("handout.report.name", texts)
    return write_handout(part, renderer, path, progress, _STYLESHEETS, images_of(boxes, results.packs))
