"""Each game's bot, and how its games are studied. A new game is added here."""

from typing import Any

import msgspec

from workshop.bots import crew_study
from workshop.bots.bot import Bot
from workshop.bots.expedition import bot as expedition_bot
from workshop.bots.study import Forecast, Lesson, Study
from workshop.bots.village import bot as village_bot
from workshop.bots.village import study as village_study

BOTS: dict[str, Bot] = {"village": village_bot.suggest, "expedition": expedition_bot.suggest}
STUDIES: dict[str, Study] = {"village": village_study.STUDY, "expedition": crew_study.STUDY}


def forecast(
    game: str,
    pack: Any,
    options: Any,
    seats: int,
    minutes: float,
    turn_seconds: float | None = None,
    *,
    endless: bool = False,
    level: int = 1,
) -> Forecast:
    """What should fit so many minutes of play, at beginners' pace unless another is given.

    `options` are the game's, as a struct or a dict. It takes up to 2 s of CPU, so call it in a worker.
    """
    study = STUDIES[game]
    options = msgspec.convert(msgspec.to_builtins(options), study.rules(pack).types.options)
    return study.forecast(
        pack, Lesson(options, seats, minutes, turn_seconds or study.turn_seconds, endless, level)
    )
