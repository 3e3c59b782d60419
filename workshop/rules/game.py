"""The protocol through which a lesson runs any game, on phones or on paper.

States, moves, facts and views are frozen structs of tuples: they are stored as JSON, and screens
cache what they render by them.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from workshop.rules.refusal import Refused

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Move(Struct, frozen=True, tag_field="do", omit_defaults=True):
    """One decision. Unless it is a `SeatMove` or an `Entry`, only the room makes it."""


class SeatMove(Move, frozen=True):
    seat: int


class Entry(Move, frozen=True):
    """What a paper table tells its scorekeeper. Anyone at the table may enter it."""


class LastRound(Move, frozen=True, tag="last_round"):
    pass


class Stop(Move, frozen=True, tag="stop"):
    pass


class Timeout(Move, frozen=True, tag="timeout"):
    pass


class AddSeat(Move, frozen=True, tag="add_seat"):
    """The entry that a paper table has dealt a latecomer in. Every scorekeeper takes it, until it is full."""


class Fact(Struct, frozen=True, tag_field="fact"):
    """Something that happened. Facts are public: a secret travels only in a seat's view."""

    headline: ClassVar[bool] = False  # the projector announces it


class Outcome(Struct, Generic[StateT], frozen=True):
    state: StateT
    happened: tuple[Fact, ...] = ()
    revealed: bool = False  # something hidden was shown, so the player cannot undo the move


class Window(Struct, frozen=True):
    """A moment in which `seats` may speak up before play goes on, if they ask for it."""

    timer: str
    seats: tuple[int, ...]
    holds: type[Move]  # the room accepts no such move until the window closes


class Wait(Struct, frozen=True):
    """Whom a table is waiting for.

    `key` names the decision. When it changes, timers restart and moves chosen before it are
    stale, so it must stay the same while several seats may act at once.
    """

    key: str
    seats: tuple[int, ...]
    timer: str | None = None
    window: Window | None = None
    together: bool = (
        False  # the seats play at once: the game is `Simultaneous`, and the timer is for the slowest
    )


class Pace(Struct, frozen=True):
    """How far a game of equal turns has come, so that the clock can call its last round."""

    turns_done: int
    turns_left_in_round: int  # counting the turn under way
    at_once: int = 1  # how many turns run side by side


class Result(Struct, frozen=True):
    """A game's standing so far. A crew wins together, and scores 1 each when it does."""

    over: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    cause: str | None = None  # why a crew lost
    team: bool = False  # the table has one score, and plays against the other tables


class Deal(Struct, frozen=True):
    """What the room knows when a table begins a game."""

    seats: int
    seed: str
    shared_seed: str  # the same at every table, for options that make tables alike
    level: int = 0  # the campaign's mission, from 1
    endless: bool = False  # the game's own goal does not end it: only the room does
    first: tuple[str, ...] = ()  # the cards that the class made, which come before the others
    without: tuple[str, ...] = ()  # those of them that the teacher took out, which are not dealt


class Setup(Struct, frozen=True, kw_only=True):
    """A record's fields other than its moves. Each game adds its own."""

    seats: int
    seed: str


class Types(Struct, frozen=True):
    """What a game's JSON decodes to."""

    options: Any  # the facilitator's choices; every field has a default and fits a form field
    setup: Any
    state: Any
    move: Any
    fact: Any


class Game(Protocol[StateT, ViewT]):
    """One game's rules, bound to a pack."""

    types: ClassVar[Types]
    seats: ClassVar[range]
    undoable: ClassVar[bool]
    timers: ClassVar[Mapping[str, int]]  # default seconds, by the names that `Wait` uses

    @property
    def levels(self) -> int:
        """Returns how many missions its campaign has, or 0 for a game that has none."""

    def set_up(self, deal: Deal, options: Any) -> Setup: ...

    def begin(self, setup: Any) -> Outcome[StateT]:
        """Returns the opening position. Raises `Refused` for a setup that cannot be played."""

    def legal_moves(self, state: StateT) -> Sequence[SeatMove]: ...

    def room_moves(self, state: StateT) -> Sequence[Move]:
        """Returns what the room may do now, in an order that gives no secret away.

        Without `LastRound`, the call only means that no new game begins.
        Without `Stop`, stopping abandons the game.
        """

    def play(self, state: StateT, move: Move) -> Outcome[StateT]:
        """Applies a move. Raises `Refused` for an illegal one, with a reason that a player can act on."""

    def view(self, state: StateT, seat: int | None, onlooker: ViewT | None = None) -> ViewT:
        """Returns what a seat may see, with its legal `moves`. `None` is an onlooker.

        A caller who has the `onlooker`'s view of this state saves working out again what is public.
        """

    def awaited(self, state: StateT) -> Wait | None:
        """Returns whom the table is waiting for, or `None` once the game is over."""

    def pace(self, state: StateT) -> Pace | None: ...

    def result(self, state: StateT) -> Result: ...

    def rank(self, played: Sequence[tuple[int, Result]]) -> tuple[int, ...]:
        """Returns a table's standing from the level and result of each of its games. Higher is better."""

    def position(self, state: StateT) -> dict[str, object]:
        """Returns everything, secrets too, as `workshop replay --json` prints it."""


class Simultaneous(Protocol):
    """What a game adds, if its seats can play at once."""

    def conflict(self, seen: Any, state: Any, move: SeatMove) -> Refused | None:
        """Returns why a move chosen at `seen` is no longer what its player meant, if it is not."""

    def secrets(self, state: Any, seat: int) -> object:
        """Returns what only this seat has seen, which no other seat's undo may change."""


AnyGame = Game[Any, Any]
