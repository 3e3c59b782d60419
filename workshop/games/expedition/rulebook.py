"""What the Expedition's rulebook takes from the pack, and the examples that the engine plays for it."""

from functools import lru_cache

from msgspec import Struct

from workshop.rules.expedition.cards import CARDS, COMMANDER_CARD, SUITS, of_suit, tricks_for
from workshop.rules.expedition.clocks import TIMERS
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.facts import Ending, Kind
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.marks import MARKS, Task
from workshop.rules.expedition.missions import HAND_OVER_FROM, RULES, SEATS, Mission, Pack, rule_name
from workshop.rules.expedition.moves import Play
from workshop.rules.expedition.signals import signal_kind
from workshop.rules.expedition.state import Trick
from workshop.rules.game import Timeout
from workshop.rules.text import Text

_SIGNAL_HAND = ("B2", "B5", "B8", "G6", "R3")


class Example(Struct, frozen=True):
    """A mission's first trick. Seat 0 leads, and seat 1 owns every task."""

    trick: Trick
    tasks: tuple[Task, ...]
    ending: Ending | None


class RulebookFacts(Struct, frozen=True):
    suits: dict[str, tuple[str, ...]]
    tricks: dict[int, int]  # by the number of players
    marks: tuple[str, ...]  # those that the pack uses
    rules: dict[str, tuple[int, ...]]  # those that the pack uses, each with its missions
    hand_over_from: int
    timers: dict[str, int]
    signals: dict[str, Kind | None]
    examples: dict[str, Example]


@lru_cache(maxsize=8)
def rulebook_facts(pack: Pack) -> RulebookFacts:
    missions_with = {
        rule: tuple(mission.number for mission in pack.missions if rule in map(rule_name, mission.rules))
        for rule in RULES
    }
    return RulebookFacts(
        suits={suit: of_suit(CARDS, suit) for suit in SUITS},
        tricks={seats: tricks_for(seats) for seats in SEATS},
        marks=tuple(mark for mark in MARKS if any(mark in mission.marks for mission in pack.missions)),
        rules={rule: numbers for rule, numbers in missions_with.items() if numbers},
        hand_over_from=HAND_OVER_FROM,
        timers=TIMERS,
        signals={card: signal_kind(_SIGNAL_HAND, card) for card in _SIGNAL_HAND},
        examples={
            "colour": _example("G5 G8 P9"),
            "rocket": _example("Y9 Y4 R1"),
            "done": _example("B3 B9 B1", tasks="B3"),
            "taken": _example("B3 B6 B7", tasks="B3"),
            "together": _example("G7 G9 G2", tasks="G2 G7", marks="1 2"),
            "early": _example("G7 G9 G4", tasks="G2 G7", marks="1 2"),
        },
    )


def _example(trick: str, tasks: str = "P1", marks: str = "") -> Example:
    cards, drawn, untitled = trick.split(), tuple(tasks.split()), Text("", "")
    game = Expedition(Pack((Mission(1, untitled, untitled, len(drawn), tuple(marks.split()), ("solo",)),)))
    state = game.begin(Setup(seats=len(cards), seed="", mission=1, hands=_hands(cards), tasks=drawn)).state
    for move in (Timeout(), *map(Play, range(len(cards)), cards)):
        state = game.play(state, move).state
    assert state.previous is not None
    return Example(state.previous, state.tasks, state.ending)


def _hands(trick: list[str]) -> tuple[tuple[str, ...], ...]:
    """Builds a deal that allows this trick: the leader commands, and holds the rest of the colour led."""
    hands = [[card] for card in trick]
    rest = [card for card in CARDS if card not in trick]
    leaders = [*of_suit(rest, trick[0][0]), COMMANDER_CARD]
    hands[0] += leaders
    for card in rest:
        if card not in leaders:
            min(hands, key=len).append(card)
    return tuple(map(tuple, hands))
