"""What is learned from bots' games: a report on many of them, or a forecast for a lesson."""

from collections.abc import Sequence
from typing import Any

import msgspec

from workshop.bots.bot import bots_of
from workshop.box import AnyBox
from workshop.box.bots import Forecast, Period


def slowest_of(turns: int) -> float:
    """Returns the expected length of the slowest of so many turns, if each takes 0.5 to 1.5 average turns."""
    return 0.5 + turns / (turns + 1)


def usual_range(values: Sequence[int]) -> tuple[int, int]:
    """Returns the least and greatest value, ignoring the lowest and the highest tenth."""
    ordered, tenth = sorted(values), len(values) // 10
    return ordered[tenth], ordered[-1 - tenth]


def forecast(
    box: AnyBox,
    pack: Any,
    options: Any,
    seats: int,
    minutes: float,
    turn_seconds: float | None = None,
    *,
    endless: bool = False,
    level: int = 1,
) -> Forecast:
    """Estimates what fits in so many minutes of play, at beginners' pace unless another is given.

    `options` are the game's, as a struct or a dict. It takes up to 2 s of CPU, so call it in a worker.
    """
    study = bots_of(box).study
    options = msgspec.convert(msgspec.to_builtins(options), box.rules_for(pack).types.options)
    return study.forecast(
        pack, Period(options, seats, minutes, turn_seconds or study.turn_seconds, endless, level)
    )
