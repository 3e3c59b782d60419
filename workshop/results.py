"""What a lesson's tables did, as plain data for the ceremony, the debrief, exports and print."""

from bisect import bisect_right
from typing import Any

from msgspec import Struct

from workshop.ids import PlayerId, TableNumber
from workshop.language import STANDARD_NAMES, Language, Renaming
from workshop.rules.game import Fact, Result


class Entrant(Struct, frozen=True):
    """A player with a seat in one game. Players who shared a seat share its score."""

    player: PlayerId
    name: str
    seat: int
    bot: bool
    avatar: str | None = None
    earned: bool = True  # they made at least half of the seat's moves themselves
    played: bool = True  # they made any


class Stretch(Struct, frozen=True):
    """Who held a game's seats, from one of its steps until the next stretch."""

    first: int
    in_person: tuple[tuple[PlayerId, ...], ...]  # by seat
    others: tuple[tuple[PlayerId, ...], ...] = ()  # bots, and players who were not playing themselves

    def people(self, seat: int | None) -> tuple[PlayerId, ...]:
        """Returns those who were playing a seat in person, or with None, any seat."""
        return tuple(id for number, ids in enumerate(self.in_person) if seat in (None, number) for id in ids)

    def everyone(self, seat: int | None) -> tuple[PlayerId, ...]:
        return self.people(seat) + tuple(id for n, ids in enumerate(self.others) if n == seat for id in ids)


class Moment(Struct, frozen=True):
    at: float  # seconds of play
    scores: tuple[int, ...]
    happened: tuple[Fact, ...]


class GameResults(Struct, frozen=True):
    game: str
    mode: str
    level: int
    entrants: tuple[Entrant, ...]
    names: tuple[str, ...]  # by seat
    result: Result
    moments: tuple[Moment, ...]
    posts: int = 0  # that asked the table for help
    offers: int = 0  # of help, in answer
    number: int = 1  # among the table's games of this kind
    stretches: tuple[Stretch, ...] = ()
    bot_seats: tuple[int, ...] = ()  # those that a bot held, or made a move for

    @property
    def finished(self) -> bool:
        """Whether it was played to its end."""
        return self.result.over and self.result.cause != "abandoned"

    @property
    def facts(self) -> list[tuple[int, Fact]]:
        """Returns every fact with its step's index."""
        return [(step, fact) for step, moment in enumerate(self.moments) for fact in moment.happened]

    def was_playing(self, entrant: Entrant, step: int, seat: int) -> bool:
        """Whether a seat's deed at this step is this entrant's own."""
        return seat == entrant.seat and (entrant.bot or entrant.player in self.stretch_at(step).people(seat))

    def stretch_at(self, step: int) -> Stretch:
        index = bisect_right(self.stretches, step, key=lambda stretch: stretch.first)
        return self.stretches[index - 1] if index else Stretch(0, ())

    @property
    def winners(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.seat in self.result.winners)

    @property
    def runners_up(self) -> list[int]:
        """Returns the seats that did not win, highest score first."""
        scores = self.result.scores
        others = (seat for seat in range(len(scores)) if seat not in self.result.winners)
        return sorted(others, key=lambda seat: -scores[seat])

    @property
    def happened(self) -> list[Fact]:
        return [fact for moment in self.moments for fact in moment.happened]

    @property
    def podium(self) -> list[tuple[int, int]]:
        """Returns the place and seat of the winners, and of any others who scored in the first three."""
        scores, winners = self.result.scores, self.result.winners
        ranks = [(seat in winners, score) for seat, score in enumerate(scores)]
        places = sorted((1 + sum(other > rank for other in ranks), seat) for seat, rank in enumerate(ranks))
        return [(place, seat) for place, seat in places if place <= 3 and (scores[seat] or seat in winners)]

    @property
    def broke_a_tie(self) -> bool:
        """Whether a seat had the winner's score and did not win."""
        scores, winners = self.result.scores, self.result.winners
        return bool(winners) and scores.count(scores[winners[0]]) > len(winners)

    def avatar(self, seat: int) -> str | None:
        return next((entrant.avatar for entrant in self.entrants if entrant.seat == seat), None)

    def has_bot(self, seat: int) -> bool:
        return seat in self.bot_seats


class Honour(Struct, frozen=True):
    """Something that a player did `n` times. It is worded under `<game>.honour.<feat>`."""

    feat: str
    player: PlayerId
    n: int
    most: bool  # nobody else at the table did it as often


class TableResults(Struct, frozen=True):
    """The games of one kind that a table played, in order: with one crew, and scored in one way."""

    number: TableNumber
    game: str
    crew: str | None  # set for a campaign, where the table wins or loses together
    place: int  # among the tables that played this game in this way, from 1; 0 with nothing to go by
    games: tuple[GameResults, ...]
    honours: tuple[Honour, ...] = ()

    def entrant(self, player: PlayerId) -> Entrant:
        """Returns a player's entry in their latest game."""
        return next(each for game in reversed(self.games) for each in game.entrants if each.player == player)

    @property
    def members(self) -> list[Entrant]:
        """Returns everyone who had a seat in any of the games."""
        return list({each.player: each for game in self.games for each in game.entrants}.values())

    @property
    def team_score(self) -> int | None:
        """Returns the table's best score, where it plays as a team."""
        counted = (game.result for game in self.games if game.result.cause != "abandoned")
        return max((result.scores[0] for result in counted if result.team), default=None)

    @property
    def together(self) -> bool:
        """Whether the table has a place as a whole: as a crew, or as a team."""
        return bool(self.crew) or self.team_score is not None

    @property
    def honoured(self) -> list[GameResults]:
        return [game for game in self.games if game.result.winners]

    @property
    def earlier_winners(self) -> tuple[str, ...]:
        """Returns who won the games before the latest that anyone won, each named once."""
        return tuple(dict.fromkeys(winner.name for game in self.honoured[:-1] for winner in game.winners))

    @property
    def levels_won(self) -> list[int]:
        return sorted({game.level for game in self.games if game.result.winners})


class LessonResults(Struct, frozen=True):
    code: str
    name: str
    language: Language
    created: str  # ISO date and time
    seconds_played: float
    packs: dict[str, Any]
    tables: tuple[TableResults, ...]
    played_on: str = ""  # ISO date
    spellings: dict[str, str] = {}  # what to print for a name that no font can draw
    renaming: Renaming = STANDARD_NAMES  # of its packs

    @property
    def day(self) -> str:
        return self.played_on or self.created[:10]

    def playing(self, game: str) -> tuple[TableResults, ...]:
        return tuple(table for table in self.tables if table.game == game)
