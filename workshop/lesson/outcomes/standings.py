"""The room's results so far."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from workshop.box import renaming_of
from workshop.ids import TableNumber
from workshop.lesson.outcomes import credit, honours
from workshop.lesson.players import avatars
from workshop.lesson.playing import posts
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.lesson import Lineup, Table
from workshop.results import Entrant, GameResults, LessonResults, TableResults
from workshop.rules.game import Result


class Contest(NamedTuple):
    """Games that can be set side by side: one table's, of one game, by one crew, and scored in one way."""

    table: TableNumber
    game: str
    crew: str | None
    team: bool


class _Played(NamedTuple):
    number: int  # among the table's games of this kind, from 1
    lineup: Lineup
    result: Result


class Standings:
    """Ranks the tables once, for as many of their results as are wanted."""

    def __init__(self, room: Room, in_full: bool = False) -> None:
        """Ranks the tables. `in_full` gives students' full names, which are not for shared screens."""
        self._room, self._in_full = room, in_full
        self._played: dict[Contest, list[_Played]] = defaultdict(list)
        for table in room.lesson.tables.values():
            games: Counter[str] = Counter()
            for lineup, result in zip(table.lineups, room.results(table), strict=True):
                game = room.matches[lineup.match].game
                games[game] += 1
                contest = Contest(table.number, game, lineup.crew, result.team)
                self._played[contest].append(_Played(games[game], lineup, result))
        self._ranks = {
            contest: room.rules(contest.game).rank(counted)
            for contest, played in self._played.items()
            # A crew that the bell cut short must not rank below one that did not try.
            if (counted := [(p.lineup.level, p.result) for p in played if not p.lineup.abandoned])
            or contest.crew
        }

    @property
    def contests(self) -> list[Contest]:
        return list(self._played)

    def _rivals(self, contest: Contest) -> list[tuple[int, ...]]:
        return [
            rank
            for other, rank in self._ranks.items()
            if (other.game, other.team) == (contest.game, contest.team)
        ]

    def without_honours(self, contest: Contest) -> TableResults:
        """Returns a contest's results without honours, which is quicker since it reads no facts."""
        rank, rivals = self._ranks.get(contest), self._rivals(contest)
        games = []
        for number, lineup, result in self._played[contest]:
            game = replace(game_results(self._room, lineup, result, self._in_full), number=number)
            # A team wins with the best game of all the teams'.
            if contest.team and rivals and self._room.rules(contest.game).rank([(0, result)]) < max(rivals):
                game = replace(game, result=replace(game.result, winners=()))
            games.append(game)
        place = 0 if rank is None else 1 + sum(other > rank for other in rivals)
        return TableResults(contest.table, contest.game, contest.crew, place, tuple(games))

    def of(self, contest: Contest) -> TableResults:
        results = self.without_honours(contest)
        return replace(results, honours=honours.given(self._room.boxes[contest.game], results.games))

    def at(self, table: Table) -> list[TableResults]:
        return [self.of(contest) for contest in self._played if contest.table == table.number]


def game_results(room: Room, lineup: Lineup, result: Result, in_full: bool = False) -> GameResults:
    """Builds one game's results. Where nobody scored, nobody is champion, however the rules break the tie."""
    match = room.matches[lineup.match]
    entrants, seat_names, bot_seats = [], [], []
    for seat in range(match.seats):
        holders, moves = credit.holders(room, match, seat), credit.moves(room, match, seat)
        for player in holders:
            own = sum(n for people, n in moves if player.id in people)
            earned = not player.bot and (match.mode == "paper" or 2 * own >= sum(n for _, n in moves))
            played = match.mode == "paper" or own > 0
            name = names.full(player) if in_full else player.name
            entrants.append(Entrant(player.id, name, seat, player.bot, avatars.of(player), earned, played))
        seat_names.append(credit.name_of(room, holders, seat, in_full))
        if any(player.bot for player in holders) or not all(people for people, _ in moves):
            bot_seats.append(seat)
    return GameResults(
        match.game,
        match.mode,
        lineup.level,
        tuple(entrants),
        tuple(seat_names),
        result if any(result.scores) else replace(result, winners=()),
        match.moments,
        posts=len(lineup.posts),
        offers=sum(posts.answers(room, match, post) for post in lineup.posts),
        stretches=credit.stretches(room, match),
        bot_seats=tuple(bot_seats),
    )


def lesson_results(room: Room, in_full: bool = False) -> LessonResults:
    lesson, standings = room.lesson, Standings(room, in_full)
    return LessonResults(
        lesson.code,
        lesson.settings.name,
        lesson.settings.language,
        lesson.created,
        lesson.clock.played,
        dict(room.packs),
        tuple(map(standings.of, standings.contests)),
        lesson.played_on,
        dict(lesson.spellings),
        renaming_of(room.boxes, room.packs),
    )


def full_results(room: Room) -> LessonResults:
    """Returns the results with full names, for the console, exports and certificates."""
    return lesson_results(room, in_full=True)
