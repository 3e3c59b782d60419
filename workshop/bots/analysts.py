"""What the solver offers, for the games that have one."""

from collections.abc import Callable
from typing import Any

from workshop.bots.expedition.fair import fair_seed
from workshop.bots.expedition.hindsight import where_lost

# From a pack, options and a deal: a seed whose game can be won, or None.
FAIR_SEEDS: dict[str, Callable[..., str | None]] = {"expedition": fair_seed}
# From a pack, a setup and the moves of a lost game: what templates/<game>/review.html shows.
REVIEWS: dict[str, Callable[..., Any]] = {"expedition": where_lost}
