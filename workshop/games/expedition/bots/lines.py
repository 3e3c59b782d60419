"""Turns planned tricks into real cards."""

from collections.abc import Sequence

from workshop.games.expedition.bots.masks import ROCKETS, SUIT_OF, highest, lowest
from workshop.games.expedition.bots.trick_plans import TrickPlan, beaten_by


def cards_for(hand: int, tasks: int, plans: Sequence[TrickPlan]) -> list[int]:
    """Returns the card that this hand puts into each trick."""
    cards = [hand & winning or hand & used & tasks for _, winning, used in plans]
    fillers = hand & ~tasks & ~sum(cards)
    for trick, (suit, winning, used) in enumerate(plans):
        under = beaten_by(winning, suit)
        if not cards[trick] and (ducked := highest(hand & used & under)):
            cards[trick] = highest(fillers & under & SUIT_OF[ducked])
            fillers ^= cards[trick]
    # What is left are discards. They first empty the suits that the hand must soonest be out of.
    voids = [suit for card, (suit, _, _) in zip(cards, plans, strict=True) if not card & suit]
    for trick, card in enumerate(cards):
        if not card:
            cards[trick] = lowest(next(fillers & suit for suit in (*voids, ~ROCKETS) if fillers & suit))
            fillers ^= cards[trick]
    return cards
