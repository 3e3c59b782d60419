"""Quick play by habit: the choice whose traits weigh most. Bots imagine whole missions this way."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import repeat

from workshop.games.expedition.bots import traits
from workshop.games.expedition.bots.masks import playable
from workshop.games.expedition.bots.position import Position
from workshop.games.expedition.bots.traits import Choices, Trait

Chooser = Callable[[Choices], int]
_NOTHING = repeat(0.0)


@cache
def weights() -> dict[Trait, float]:
    rows = json.loads(files(__package__).joinpath("habits.json").read_bytes())
    return {tuple(trait): weight for *trait, weight in rows}


def scores(choices: Choices) -> dict[int, float]:
    weight = weights().get
    return {card: sum(map(weight, noticed, _NOTHING)) for card, noticed in choices.items()}


def odds(choices: Choices) -> dict[int, float]:
    """Returns how likely a player of these habits is to make each choice."""
    scored = scores(choices)
    top = max(scored.values())
    powers = {card: math.exp(score - top) for card, score in scored.items()}
    total = sum(powers.values())
    return {card: power / total for card, power in powers.items()}


def by_habit(choices: Choices) -> int:
    scored = scores(choices)
    return max(scored, key=scored.__getitem__)


def card_choices(position: Position) -> Choices:
    cards = playable(position.hands[position.turn], position.led)
    if not cards & (cards - 1):
        return {cards: []}
    return traits.follows(position, cards) if position.led else traits.leads(position)


def pick_rest(
    hands: Sequence[int],
    owned: Sequence[int],
    tasks: int,
    marks: Mapping[int, str],
    able: Sequence[int],
    choose: Chooser,
) -> tuple[int, ...]:
    """Returns each seat's tasks once `able`, from the commander on, have picked all that are left."""
    owned = [*owned]
    while left := tasks & ~(taken := sum(owned)):
        seat = able[taken.bit_count() % len(able)]
        owned[seat] |= choose(traits.picks(hands[seat], left, owned[seat], taken, marks))
    return tuple(owned)


def play_out(position: Position, choose: Chooser) -> None:
    while position.won is None:
        if not position.led and position.left <= position.signals_from:
            _signal_round(position, choose)
        position.play(choose(card_choices(position)))


def _signal_round(position: Position, choose: Chooser) -> None:
    for seat, shown in enumerate(position.shown):
        if not shown and (card := choose(traits.signals(position, seat))):
            position.signal(seat, card, dict(position.signals(seat))[card])


def worth(position: Position) -> float:
    """Scores a finished mission. Tasks done count a little, to tell the better of two ways to lose."""
    return 0.8 * bool(position.won) + 0.2 * (
        1 - position.undone.bit_count() / position.goal.tasks.bit_count()
    )
