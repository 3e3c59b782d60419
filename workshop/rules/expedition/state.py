"""One attempt at a mission, secrets and all."""

from operator import attrgetter
from typing import Literal, TypeVar

from msgspec import Struct

from workshop.rules.expedition.cards import winning_card
from workshop.rules.expedition.facts import Ending, Kind
from workshop.rules.expedition.marks import Task
from workshop.rules.refusal import Refused

T = TypeVar("T")
Phase = Literal["sideline", "pick", "assign", "solo", "play", "over"]

_owner = attrgetter("owner")


class Shown(Struct, frozen=True):
    """A signal. In a view, `kind` is None where static hides it."""

    card: str
    kind: Kind | None


class Trick(Struct, frozen=True):
    leader: int
    cards: tuple[str, ...] = ()

    def card_of(self, seat: int, seats: int) -> str | None:
        place = (seat - self.leader) % seats
        return self.cards[place] if place < len(self.cards) else None

    @property
    def winner(self) -> int:
        """Returns the seat that won a finished trick."""
        return (self.leader + self.cards.index(winning_card(self.cards))) % len(self.cards)


class State(Struct, frozen=True):
    mission: int
    rules: tuple[str, ...]
    commander: int
    hands: tuple[tuple[str, ...], ...]  # each in `cards.in_order`
    tasks: tuple[Task, ...]  # in the order drawn
    answers: tuple[bool | None, ...]
    signals: tuple[Shown | None, ...]
    tricks_won: tuple[int, ...]
    trick: Trick
    previous: Trick | None = None
    sidelined: int | None = None
    handed_over: bool = False
    ending: Ending | None = None

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def phase(self) -> Phase:
        if self.ending is not None:
            return "over"
        if "sideline" in self.rules and self.sidelined is None:
            return "sideline"
        if None not in map(_owner, self.tasks):
            return "play"
        return "assign" if "assign" in self.rules else "solo" if "solo" in self.rules else "pick"

    @property
    def trick_number(self) -> int:
        return sum(self.tricks_won) + 1

    @property
    def tasks_owned(self) -> int:
        return sum(task.owner is not None for task in self.tasks)

    @property
    def able(self) -> list[int]:
        """Returns the seats that may own tasks, from the commander on."""
        seats = ((self.commander + step) % self.seats for step in range(self.seats))
        return [seat for seat in seats if seat != self.sidelined]

    @property
    def turn(self) -> int:
        """Returns the seat that the table is waiting for."""
        phase = self.phase
        if phase == "play":
            return (self.trick.leader + len(self.trick.cards)) % self.seats
        if phase == "pick":
            able = self.able
            return able[self.tasks_owned % len(able)]
        return self.commander

    def expect(self, *phases: Phase, seat: int | None = None) -> None:
        """Refuses unless the mission is in one of these phases and, given a seat, it is that seat's turn."""
        if self.phase not in phases or seat not in (None, self.turn):
            reason = "first" if seat == self.turn else "waiting"
            raise Refused(f"expedition.{reason}.{self.phase}", seat=self.turn)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
