"""A mission in bit masks, light enough to play out a thousand times for one decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import (
    ABOVE,
    BELOW,
    COLOURS,
    DECK,
    ROCKETS,
    SUIT_OF,
    highest,
    lowest,
)
from workshop.rules.expedition.cards import tricks_for
from workshop.rules.expedition.missions import first_signal_trick


@dataclass(slots=True)
class Position:
    """A mission under way, in bit masks. Everything but `hands` is public."""

    goal: Goal
    hands: list[int]
    possible: list[int]  # by seat, the cards that signals and discards have not ruled out
    shown: list[int]  # by seat, the card that it signalled
    static: bool
    signals_from: int  # signals are allowed once no more than this many tricks are left
    left: int  # tricks, with the one under way
    turn: int
    undone: int
    unplayed: int = DECK
    to_play: int = 0  # seats yet to play in this trick, one bit each; 0 between tricks
    trick: int = 0
    led: int = 0
    best: int = 0
    winner: int = 0
    won: bool | None = None

    @classmethod
    def begin(cls, goal: Goal, hands: Sequence[int], commander: int, rules: tuple[str, ...]) -> Self:
        seats, tricks = len(hands), tricks_for(len(hands))
        possible = [DECK if seat == commander else DECK ^ highest(ROCKETS) for seat in range(seats)]
        signals_from = 0 if "silence" in rules else tricks + 1 - first_signal_trick(rules)
        static = "static" in rules
        return cls(goal, [*hands], possible, [0] * seats, static, signals_from, tricks, commander, goal.tasks)

    def with_hands(self, hands: Sequence[int]) -> Self:
        return replace(self, hands=[*hands], possible=[*self.possible], shown=[*self.shown])

    def signals(self, seat: int) -> Iterator[tuple[int, str]]:
        """Yields each card that a seat could show, and what it would say."""
        for colour in COLOURS:
            cards = self.hands[seat] & colour
            if cards & (cards - 1):
                yield highest(cards), "highest"
                yield lowest(cards), "lowest"
            elif cards:
                yield cards, "only"

    def signal(self, seat: int, card: int, kind: str | None) -> None:
        self.possible = [
            cards if other == seat else cards & ~card for other, cards in enumerate(self.possible)
        ]
        self.shown[seat] = card
        if not self.static:
            self.possible[seat] &= ~((kind != "lowest") * ABOVE[card] | (kind != "highest") * BELOW[card])

    def beats(self, card: int) -> bool:
        return card > self.best and bool(card & (ROCKETS | SUIT_OF[self.best]))

    def play(self, card: int) -> None:
        seat, seats = self.turn, len(self.hands)
        if not self.led:
            self.led, self.best, self.winner, self.to_play = card, card, seat, (1 << seats) - 1
        elif self.beats(card):
            self.best, self.winner = card, seat
        if not card & SUIT_OF[self.led]:
            self.possible[seat] &= ~SUIT_OF[self.led]
        self.hands[seat] &= ~card
        self.unplayed ^= card
        self.trick |= card
        self.to_play ^= 1 << seat
        self.turn = (seat + 1) % seats
        if not self.to_play:
            self._finish_trick()

    def _finish_trick(self) -> None:
        if not self.goal.allows(self.winner, self.trick, self.undone):
            self.won = False
            return
        self.undone &= ~self.trick
        self.left -= 1
        self.turn, self.trick, self.led = self.winner, 0, 0
        if not self.undone or not self.left:
            self.won = not self.undone
