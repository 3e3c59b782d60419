"""The opening position."""

from workshop.rules.expedition.campaign import MissionSetup
from workshop.rules.expedition.cards import CARDS, COMMANDER_CARD, TASK_CARDS, in_order, tricks_for
from workshop.rules.expedition.marks import Task
from workshop.rules.expedition.missions import Mission
from workshop.rules.expedition.state import State, Trick
from workshop.rules.refusal import Refused
from workshop.rules.shuffle import shuffled


class Setup(MissionSetup, frozen=True, kw_only=True, omit_defaults=True):
    hands: tuple[tuple[str, ...], ...] | None = None
    tasks: tuple[str, ...] | None = None


def deal(setup: Setup, mission: Mission) -> State:
    hands = tuple(in_order(hand) for hand in _hands(setup))
    commander = next(seat for seat, hand in enumerate(hands) if COMMANDER_CARD in hand)
    return State(
        mission=mission.number,
        rules=mission.rules,
        commander=commander,
        hands=hands,
        tasks=tuple(map(Task, _task_cards(setup, mission), mission.task_marks)),
        answers=(None,) * setup.seats,
        signals=(None,) * setup.seats,
        tricks_won=(0,) * setup.seats,
        trick=Trick(commander),
    )


def _hands(setup: Setup) -> tuple[tuple[str, ...], ...]:
    seats = setup.seats
    if setup.hands is None:
        deck = shuffled(CARDS, setup.seed, 0)
        first = int(shuffled(map(str, range(seats)), setup.seed, 2)[0])
        return tuple(deck[(seat - first) % seats :: seats] for seat in range(seats))
    if len(setup.hands) != seats:
        raise Refused("expedition.setup.hand_count", n=len(setup.hands), players=seats)
    cards = [card for hand in setup.hands for card in hand]
    if wrong := sorted(card for card in {*cards, *CARDS} if card not in CARDS or cards.count(card) != 1):
        raise Refused("expedition.setup.hand_cards", ids=wrong)
    if any(len(hand) < tricks_for(seats) for hand in setup.hands):
        raise Refused("expedition.setup.hand_size", n=tricks_for(seats))
    return setup.hands


def _task_cards(setup: Setup, mission: Mission) -> tuple[str, ...]:
    if setup.tasks is None:
        return shuffled(TASK_CARDS, setup.seed, 1)[: mission.tasks]
    if not len(setup.tasks) == len(set(setup.tasks) & set(TASK_CARDS)) == mission.tasks:
        raise Refused("expedition.setup.tasks", mission=mission.number, n=mission.tasks)
    return setup.tasks
