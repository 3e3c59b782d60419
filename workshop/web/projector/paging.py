"""A room of more tables than the projector can show takes turns."""

import math
import time
from collections.abc import Sequence
from typing import TypeVar

TABLES_AT_ONCE = 12
SECONDS_A_PAGE = 15

T = TypeVar("T")


def page_of(tables: Sequence[T]) -> Sequence[T]:
    """Pages turn by real time, so that they go on turning while the lesson is paused."""
    page = int(time.monotonic() / SECONDS_A_PAGE) % max(1, math.ceil(len(tables) / TABLES_AT_ONCE))
    return tables[page * TABLES_AT_ONCE : (page + 1) * TABLES_AT_ONCE]
