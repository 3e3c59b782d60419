"""What happens on a scoreboard."""

from typing import ClassVar

from workshop.rules.game import Fact


class Scored(Fact, frozen=True, tag="scored"):
    seat: int | None  # none for a team
    points: int


class RoundBegan(Fact, frozen=True, tag="round_began"):
    round: int


class EventRevealed(Fact, frozen=True, tag="event_revealed"):
    headline: ClassVar[bool] = True
    round: int
    event: int  # its place in the pack


class LastRoundCalled(Fact, frozen=True, tag="last_round_called"):
    pass


class GameEnded(Fact, frozen=True, tag="game_ended"):
    pass


AnyFact = Scored | RoundBegan | EventRevealed | LastRoundCalled | GameEnded
