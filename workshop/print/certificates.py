"""A certificate for each winner, and one for each crew."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from workshop.print.handouts import handout_renderer, pages, write_handout
from workshop.print.job import Printed, Progress
from workshop.print.names import spelt
from workshop.print.options import Options
from workshop.results import LessonResults, TableResults
from workshop.rules.refusal import Refused


class Honour(Struct, frozen=True):
    """A winner has a `score`, and a crew has `members`."""

    name: str
    table: TableResults
    score: int = 0
    members: tuple[str, ...] = ()


def honours(results: LessonResults) -> Iterator[Honour]:
    """A player who won twice at a table is honoured once, for the better score."""
    for table in results.tables:
        ended = [game for game in table.games if game.result.over]
        if table.crew and ended:
            members = {entrant.player: entrant.name for game in ended for entrant in game.entrants}
            yield Honour(table.crew, table, members=tuple(members.values()))
        elif not table.crew:
            wins = [(game.result.scores[each.seat], each) for game in table.honoured for each in game.winners]
            best = {each.player: (each.name, score) for score, each in sorted(wins, key=lambda win: win[0])}
            yield from (Honour(name, table, score) for name, score in best.values())


def print_certificates(results: LessonResults, options: Options, path: Path, progress: Progress) -> Printed:
    renderer, results = handout_renderer(options), spelt(results)
    faces = [
        renderer.face(honour.name, "handouts/certificate.html:certificate", honour, results, renderer)
        for honour in honours(results)
    ]
    if not faces:
        raise Refused("handout.certificates.none")
    part = pages("handout.certificates.name", faces, renderer, landscape=True)
    return write_handout(part, renderer, path, progress)
