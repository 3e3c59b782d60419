"""A certificate for each winner, each crew, and each player with an honour."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from workshop.print.drawing import Progress
from workshop.print.handouts.handout import handout_renderer, pages, write_handout
from workshop.print.handouts.names import spelt
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.results import Entrant, Honour, LessonResults, TableResults
from workshop.rules.refusal import Refused


class Award(Struct, frozen=True):
    """One certificate. A winner has a `score`, and a crew has `members`. Any player may have an `honour`."""

    name: str
    table: TableResults
    score: int | None = None
    members: tuple[str, ...] = ()
    entrant: Entrant | None = None
    honour: Honour | None = None


def honours(results: LessonResults) -> Iterator[Award]:
    """Yields one certificate a player from each table's games: for their best win, their honour, or both."""
    everyone = (each for table in results.tables for game in table.games for each in game.entrants)
    rehearsal = all(each.bot for each in everyone)  # where there is nobody else to show them with
    for table in results.tables:
        if (
            table.crew
            and any(rehearsal or not each.bot for each in table.members)
            and any(game.result.over for game in table.games)
        ):
            yield Award(table.crew, table, members=tuple(each.name for each in table.members))
        won = [] if table.crew else table.honoured
        winners = [(game, each) for game in won for each in game.winners if rehearsal or each.earned]
        wins = [(game.result.scores[each.seat], each.player) for game, each in winners]
        scores = {player: score for score, player in sorted(wins, key=lambda win: win[0])}
        given = {honour.player: honour for honour in table.honours}
        for player in dict.fromkeys([*scores, *given]):
            entrant = table.entrant(player)
            yield Award(entrant.name, table, scores.get(player), entrant=entrant, honour=given.get(player))


def print_certificates(results: LessonResults, options: Options, path: Path, progress: Progress) -> Printed:
    renderer, results = handout_renderer(options, results.renaming), spelt(results)
    faces = [
        renderer.face(award.name, "handouts/certificate.html:certificate", award, results, renderer)
        for award in honours(results)
    ]
    if not faces:
        raise Refused("handout.certificates.none")
    part = pages("handout.certificates.name", faces, renderer, landscape=True)
    return write_handout(part, renderer, path, progress)
