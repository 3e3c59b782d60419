"""What a game's solver offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from workshop.rules.game import Deal, Move


class Solution(Protocol):
    @property
    def verdict(self) -> str: ...

    @property
    def line(self) -> Sequence[Move]: ...


@dataclass(frozen=True)
class Solver:
    # From a state, within so many seconds: whether it can still be won with open hands, and how.
    solve: Callable[[Any, float], Solution]
    # From a pack, options and a deal: a seed whose game can be won, or None.
    fair_seed: Callable[[Any, Any, Deal], str | None]
    # From a pack, a setup and the moves of a lost game: what the game's review.html shows.
    review: Callable[[Any, Any, Sequence[Move]], object]
