"""What a game's screens may know of a table. Only `Viewer` can hold a secret."""

from typing import Any, Literal

from msgspec import Struct

from workshop.ids import MatchId, PlayerId, TableNumber
from workshop.rules.game import Fact, Move, Result

# Which tips a player gets: none in a tutorial, and after one only the extras that it left out.
Coaching = Literal["basics", "extras", "off"]


class Headline(Struct, frozen=True):
    id: str
    at: float
    fact: Fact


class Traced(Struct, frozen=True):
    move: Move
    happened: tuple[Fact, ...]
    undone: bool


class Person(Struct, frozen=True):
    id: PlayerId
    name: str
    seat: int | None
    bot: bool
    stand_in: bool
    offline: bool
    hand_raised: bool
    avatar: str | None = None


class Seat(Struct, frozen=True):
    number: int
    name: str
    bot: bool  # a bot is playing it
    offline: bool
    empty: bool
    avatar: str | None = None


class Timer(Struct, frozen=True):
    """A running timer, in seconds of play. A page shows it as a countdown or a stopwatch."""

    since: float
    until: float | None
    window_open: bool


class Campaign(Struct, frozen=True):
    crew: str | None  # None until its first game
    levels: int
    unlocked: int
    level: int  # being played, last played, or about to be
    offered: int
    tries: int  # at `level`, in this lesson
    won: tuple[int, ...]  # in this lesson
    ever_won: tuple[int, ...] = ()

    @property
    def is_new(self) -> bool:
        """Whether the crew has yet to get past its first mission, in this lesson or any other."""
        return self.unlocked == 1 and not self.ever_won


class Rematch(Struct, frozen=True):
    """Who wants another game."""

    ready: tuple[tuple[PlayerId, int], ...]  # each player, with the level that they asked for
    awaited: tuple[str, ...]
    level: int
    begins: float | None


class Seating(Struct, frozen=True, cache_hash=True):
    """A table and who is at it: the part of its scene that a move leaves alone."""

    number: TableNumber
    game: str
    mode: str
    pack: Any
    people: tuple[Person, ...]
    seats: tuple[Seat, ...]  # of its latest game
    names: tuple[str, ...]
    free_seats: tuple[int, ...]
    may_deal_in: bool
    places: int
    campaign: Campaign | None
    match: MatchId | None  # names its latest game
    live: bool
    abandoned: bool
    dealing: bool
    too_late: bool  # no new game may begin
    time_is_up: bool
    rematch: Rematch | None
    next_players: tuple[PlayerId, ...] = ()  # who will have a seat in its next game
    may_play_with_bots: bool = False  # one who only watches can have a new table
    of_a_class: bool = False  # only in the console
    stops_soon: bool = False  # its game will be cut short when the clock reaches zero
    timers_off: tuple[str, ...] = ()

    def is_a_bots(self, seat: int | None) -> bool:
        """Whether a bot plays the seat, as one does while it stands in for a student."""
        return seat is not None and self.seats[seat].bot

    @property
    def may_begin(self) -> bool:
        return bool(self.people) and not (self.live or self.dealing or self.too_late)


class TakenBack(Struct, frozen=True):
    """What the facilitator has just taken back."""

    id: str
    seat: int | None  # whose move it was
    happened: tuple[Fact, ...]
    later_moves: int  # that bots had made since


class Posted(Struct, frozen=True):
    topic: str
    seat: int
    helpers: tuple[int, ...]


class TableScene(Struct, frozen=True):
    """A table, as anyone in the room may see it. Without a game, `view` is None."""

    seating: Seating
    view: Any = None
    result: Result | None = None
    decision: str = ""
    awaited: tuple[int, ...] = ()
    timer: Timer | None = None
    last_round: bool = False
    latest: tuple[Fact, ...] = ()  # what the latest step made happen
    recent: tuple[Fact, ...] = ()  # oldest first, as are the headlines
    headlines: tuple[Headline, ...] = ()
    trace: tuple[Traced, ...] = ()  # all that a paper table entered, even what it then undid
    taken_back: TakenBack | None = None
    posts: tuple[Posted, ...] = ()

    @property
    def keeps_score(self) -> bool:
        """Whether it has a game on paper."""
        return self.view is not None and self.seating.mode == "paper"


class Viewer(Struct, frozen=True):
    """Whoever is looking at a table's screen. Without a seat they watch, or keep a paper table's score."""

    seat: int | None
    view: Any
    can_undo: bool
    hints: bool = False
    counted: str = ""  # the id of their latest tap that counted
    until: float | None = None  # when their own share of a device's time ends
    asking: bool = False  # for a window to speak up in, which the others are not told
    coaching: Coaching = "basics"
