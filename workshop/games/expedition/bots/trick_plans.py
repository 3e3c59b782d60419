"""Tricks planned with as little decided as possible, which is what keeps the search small.

A plan names a trick's suit, its winning card and its task cards. It leaves open which of the other
coloured cards (the *fillers*) each player puts in:

- To follow under the winner, a player gives up their highest filler that fits, which leaves them the
  most room to duck again. That card becomes *spare*: it can still win a later trick, in exchange for
  a lower card of the same hand and suit, which would have fitted wherever it did.
- To discard, a player gives up nothing yet and runs up a *debt*. They count as out of a suit as soon
  as the debt covers their cards in it.

Every plan can be played with real cards (lines.py picks them), and every real game has a plan.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import ABOVE, BELOW, ROCKETS, SUIT_OF, SUITS, each, highest


class Problem(NamedTuple):
    """What stays the same through a search."""

    hands: Sequence[int]
    unplayed: Sequence[int]  # by seat, the cards that outlast the last trick: 1 in a hand of 14
    goal: Goal


# Between two tricks: the cards that are free to be played, the spare ones, the leader, the tricks
# left, and whether one task may still go to another seat because no hand-over has been made.
Node = tuple[int, int, int, int, bool]
# One trick: its suit, its winning card, and the free cards that it uses up.
TrickPlan = tuple[int, int, int]


def debts(problem: Problem, free: int, left: int) -> list[int]:
    return [
        (hand & free).bit_count() - left - kept
        for hand, kept in zip(problem.hands, problem.unplayed, strict=True)
    ]


def beaten_by(card: int, suit: int) -> int:
    """Returns the cards of the suit led, and the rockets, that lose to `card`."""
    return BELOW[card] if card & suit else suit | BELOW[card]


def usable(problem: Problem, free: int, spare: int) -> int:
    """Returns the spare cards for which a lower one is left to exchange."""
    fillers = free & ~problem.goal.tasks
    return sum(card for hand in problem.hands for card in each(hand & spare) if hand & fillers & BELOW[card])


def next_tricks(problem: Problem, node: Node) -> Iterator[tuple[TrickPlan, Node]]:
    """Yields each way to play one more trick without failing, and the position after it."""
    free, spare, leader, left, may_hand_over = node
    hands, unplayed, goal = problem
    undone = free & goal.tasks
    named = undone | free & ROCKETS  # a debt is never paid with these
    owing = debts(problem, free, left)
    # A hand that has only tasks and rockets left to play has no filler, whatever is free.
    fillers = [
        hand & free & ~named if (hand & named).bit_count() < left + kept else 0
        for hand, kept in zip(hands, unplayed, strict=True)
    ]
    for suit in SUITS:
        if not suit & (fillers[leader] | hands[leader] & named):
            continue
        held = [hand & free & suit for hand in hands]
        can_void = [
            not cards & named and cards.bit_count() <= debt for cards, debt in zip(held, owing, strict=True)
        ]
        can_void[leader] = False
        for winner, card, cost in _winning_cards(problem, node, suit, fillers, can_void):
            wanted = undone if may_hand_over else undone & goal.owned[winner]
            if cost & undone & ~wanted:
                continue
            under = beaten_by(card, suit)
            # Each way is the cards that the trick uses up, and above them the ones that become spare.
            ways = [cost]
            for seat, hand in enumerate(hands):
                if seat == winner:
                    continue
                duck = (fillers[seat] | hand & free & ROCKETS) & suit & under
                if duck:
                    top = 1 << duck.bit_length() - 1
                    options = [top if top == duck else top | top << 40]
                elif can_void[seat] and fillers[seat]:
                    options = [held[seat]]
                else:
                    options = []
                if can_void[seat]:
                    if hand & wanted:
                        options += [held[seat] | task for task in each(hand & wanted)]
                    if suit != ROCKETS and (rocket := highest(hand & free & ROCKETS & under)):
                        options.append(held[seat] | rocket | rocket << 40)
                elif hand & wanted & under:
                    options += each(hand & wanted & under)
                if not options:
                    break
                ways = [way | option for way in ways for option in options]
            else:
                for way in ways:
                    used = way & free
                    done = used & undone
                    handed = done & ~goal.owned[winner]
                    if done and (handed & (handed - 1) or not goal.in_order(done, undone)):
                        continue
                    after = (spare | way >> 40) & ~card
                    yield (
                        (suit, card, used),
                        (free ^ used, after, winner, left - 1, may_hand_over and not handed),
                    )


def _winning_cards(
    problem: Problem, node: Node, suit: int, fillers: Sequence[int], can_void: Sequence[bool]
) -> Iterator[tuple[int, int, int]]:
    """Yields who might win a trick in `suit`, with which card, and what that uses up and makes spare."""
    free, spare = node[:2]
    live, tasks = free | spare, problem.goal.tasks
    for seat, hand in enumerate(problem.hands):
        if seat == problem.goal.sidelined:
            continue
        cards = hand & live & (suit | ROCKETS if can_void[seat] else suit)
        if not fillers[seat]:
            cards &= tasks | ROCKETS
        plain = cards & ~tasks
        for card in each(cards):
            above = live & ABOVE[card]
            if card & plain and above & -above & plain:
                continue  # the next card up does all that this one does
            cost = card
            if card & spare:
                exchanged = highest(hand & free & BELOW[card] & ~tasks)
                cost = exchanged | exchanged << 40
            if not SUIT_OF[card] & suit:
                cost |= hand & free & suit
            if cost:
                yield seat, card, cost
