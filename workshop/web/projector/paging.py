"""Shows a room's tables a page at a time, when the projector cannot hold them all."""

import math
import time
from collections.abc import Sequence
from typing import TypeVar

TABLES_AT_ONCE = 12
SECONDS_A_PAGE = 15

T = TypeVar("T")


def page_of(tables: Sequence[T], at_once: int = TABLES_AT_ONCE) -> Sequence[T]:
    """Returns the tables to show now. Pages are evenly filled, and turn by real time, even in a pause."""
    pages = max(1, math.ceil(len(tables) / at_once))
    page = int(time.monotonic() / SECONDS_A_PAGE) % pages
    start, end = (math.ceil(len(tables) * n / pages) for n in (page, page + 1))
    return tables[start:end]
