"""The moves of a game on phones, as records write them."""

from workshop.rules.game import SeatMove, Timeout


class Sideline(SeatMove, frozen=True, tag="sideline"):
    to: int


class Pick(SeatMove, frozen=True, tag="pick"):
    card: str


class Answer(SeatMove, frozen=True, tag="answer"):
    yes: bool


class Assign(SeatMove, frozen=True, tag="assign"):
    to: int


class HandOver(SeatMove, frozen=True, tag="hand_over"):
    card: str
    to: int


class Signal(SeatMove, frozen=True, tag="signal"):
    card: str


class Play(SeatMove, frozen=True, tag="play"):
    card: str


AnyMove = Sideline | Pick | Answer | Assign | HandOver | Signal | Play | Timeout
