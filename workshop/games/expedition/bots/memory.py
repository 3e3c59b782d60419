"""What one seat knows, and the deals that it can imagine from that."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from workshop.games.expedition.bots import habits, traits
from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import BITS, each, mask
from workshop.games.expedition.bots.position import Position
from workshop.games.expedition.bots.traits import Choices
from workshop.rules.expedition.facts import CardPlayed, Signalled, TaskPicked
from workshop.rules.expedition.view import View
from workshop.rules.game import Fact

Hands = tuple[int, ...]
# People have other habits, so any choice may be a whim and none rules a hand out.
WHIM = 0.25


class Memory:
    def __init__(self, view: View, seat: int, happened: Sequence[Fact]) -> None:
        self.public, self.seat, self.hand = view.public, seat, mask(view.hand)
        self.seats = len(view.public.crew)
        self.happened = [fact for fact in happened if isinstance(fact, TaskPicked | Signalled | CardPlayed)]
        self.goal = Goal.of(view.public.tasks, self.seats, view.public.sidelined)
        self.tasks = mask(task.card for task in view.public.tasks if task.card)
        self.marks = {BITS[task.card]: task.mark for task in view.public.tasks if task.card and task.mark}
        self.played = [0] * self.seats
        self.position = self.opening(self.goal, [self.hand * (other == seat) for other in range(self.seats)])
        for fact in self.happened:
            _apply(self.position, fact)
            if isinstance(fact, CardPlayed):
                self.played[fact.seat] |= BITS[fact.card]

    def opening(self, goal: Goal, hands: Sequence[int]) -> Position:
        return Position.begin(goal, hands, self.public.commander, self.public.mission.rules)

    def imagine(self, deals: int, chance: Random) -> list[tuple[Hands, int]]:
        """Samples deals of the unseen cards, each with how often it was drawn.

        Those that explain the others' picks, signals and cards are drawn more often.
        """
        dealt = [self._deal(chance) for _ in range(deals)]
        return list(
            Counter(chance.choices(dealt, [self._likelihood(hands) for hands in dealt], k=deals)).items()
        )

    def _deal(self, chance: Random) -> Hands:
        """Deals the cards with the fewest possible holders first, and starts again at a dead end."""
        others = [seat for seat in range(self.seats) if seat != self.seat]
        possible = self.position.possible
        cards = [
            (card, [seat for seat in others if possible[seat] & card])
            for card in each(self.position.unplayed & ~self.hand)
        ]
        chance.shuffle(cards)
        cards.sort(key=lambda item: len(item[1]))
        while True:
            hands, room = [*self.position.hands], [member.cards for member in self.public.crew]
            for card, holders in cards:
                places = [seat for seat in holders for _ in range(room[seat])]
                if not places:
                    break
                seat = places[int(chance.random() * len(places))]
                hands[seat] |= card
                room[seat] -= 1
            else:
                return tuple(hands)

    def _likelihood(self, hands: Hands) -> float:
        dealt = [hand | played for hand, played in zip(hands, self.played, strict=True)]
        position, owned, likelihood = self.opening(self.goal, dealt), [0] * self.seats, 1.0
        for fact in self.happened:
            seat, card = fact.seat, BITS[fact.card]
            if seat != self.seat:
                likelihood *= self._chance_of(fact, position, owned)
            if isinstance(fact, TaskPicked):
                owned[seat] |= card
            _apply(position, fact)
        return likelihood

    def _chance_of(
        self, fact: TaskPicked | Signalled | CardPlayed, position: Position, owned: list[int]
    ) -> float:
        seat, card = fact.seat, BITS[fact.card]
        choices: Choices
        if isinstance(fact, TaskPicked):
            taken = sum(owned)
            choices = traits.picks(position.hands[seat], self.tasks & ~taken, owned[seat], taken, self.marks)
        elif isinstance(fact, Signalled):
            kind = dict(position.signals(seat)).get(card)
            if kind is None or fact.kind not in (None, kind):
                return 1e-6  # this hand could not have said that
            choices = traits.signals(position, seat)
        else:
            choices = habits.card_choices(position)
        return (1 - WHIM) * habits.odds(choices).get(card, 0) + WHIM / len(choices)


def _apply(position: Position, fact: Fact) -> None:
    if isinstance(fact, Signalled):
        position.signal(fact.seat, BITS[fact.card], fact.kind)
    elif isinstance(fact, CardPlayed):
        position.play(BITS[fact.card])
