"""What happens in a mission. Everyone may know all of it."""

from typing import ClassVar, Literal, get_args

from msgspec import Struct

from workshop.rules.game import Fact

Kind = Literal["highest", "lowest", "only"]
Cause = Literal["sidelined_won", "task_taken", "out_of_order", "out_of_cards"]
CAUSES: tuple[Cause, ...] = get_args(Cause)


class Slip(Struct, frozen=True, tag_field="slip"):
    """Exactly what lost a mission."""


class SidelinedWon(Slip, frozen=True, tag="sidelined_won"):
    seat: int


class TaskTaken(Slip, frozen=True, tag="task_taken"):
    card: str
    owner: int
    winner: int


class WrongPlace(Slip, frozen=True, tag="wrong_place"):
    card: str
    place: int
    mark: str


class PlaceTaken(Slip, frozen=True, tag="place_taken"):
    card: str
    place: int
    other: str


class TooSoon(Slip, frozen=True, tag="too_soon"):
    card: str
    other: str


class OutOfCards(Slip, frozen=True, tag="out_of_cards"):
    cards: tuple[str, ...]


Disorder = WrongPlace | PlaceTaken | TooSoon


class MissionBegan(Fact, frozen=True, tag="mission_began"):
    mission: int


class CommanderFound(Fact, frozen=True, tag="commander_found"):
    seat: int


class Sidelined(Fact, frozen=True, tag="sidelined"):
    seat: int


class TaskTurnedUp(Fact, frozen=True, tag="task_turned_up"):
    card: str


class TaskPicked(Fact, frozen=True, tag="task_picked"):
    seat: int
    card: str


class Answered(Fact, frozen=True, tag="answered"):
    seat: int
    yes: bool


class Assigned(Fact, frozen=True, tag="assigned"):
    seat: int
    cards: tuple[str, ...]


class HandedOver(Fact, frozen=True, tag="handed_over"):
    seat: int
    card: str
    to: int


class Signalled(Fact, frozen=True, tag="signalled"):
    seat: int
    card: str
    kind: Kind | None  # None under `static`


class CardPlayed(Fact, frozen=True, tag="card_played"):
    seat: int
    card: str


class TrickWon(Fact, frozen=True, tag="trick_won"):
    seat: int
    trick: int


class TaskDone(Fact, frozen=True, tag="task_done"):
    seat: int
    card: str


class TimedOut(Fact, frozen=True, tag="timed_out"):
    seat: int


class MissionWon(Fact, frozen=True, tag="mission_won"):
    headline: ClassVar[bool] = True
    mission: int


class MissionLost(Fact, frozen=True, tag="mission_lost"):
    """The mission was lost. A paper table may give no cause, and never gives the slip."""

    mission: int
    cause: Cause | None
    slip: SidelinedWon | TaskTaken | Disorder | OutOfCards | None = None


Ending = MissionWon | MissionLost
AnyFact = (
    MissionBegan
    | CommanderFound
    | Sidelined
    | TaskTurnedUp
    | TaskPicked
    | Answered
    | Assigned
    | HandedOver
    | Signalled
    | CardPlayed
    | TrickWon
    | TaskDone
    | TimedOut
    | Ending
)
