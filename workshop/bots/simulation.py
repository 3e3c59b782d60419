"""Many bots' games, on all cores."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from msgspec import Struct

from workshop.bots.bot import bots_of
from workshop.bots.self_play import LONGEST, self_play
from workshop.box import AnyBox
from workshop.rules.game import AnyGame, Deal, Setup
from workshop.rules.record import check_seed, write_record
from workshop.rules.refusal import Refused

HOPELESS_AFTER = 5  # games in a row, from the first, that did not end
MOST_WORKERS = 61  # Windows allows no more


class Simulated(Struct, frozen=True):
    digest: Any
    cut_short: bool
    record: bytes


class Simulation(Struct, frozen=True):
    """A batch of bots' games. Each game's seed comes from its number, so any core gives the same result."""

    box: AnyBox
    pack: Any
    own_pack: bool
    seats: int
    level: int
    seed: str
    options: dict[str, object] = {}

    def set_up(self, number: int) -> tuple[AnyGame, Setup]:
        rules, seed = self.box.rules_for(self.pack), f"{self.seed}/{number}"
        return rules, rules.set_up(
            Deal(self.seats, seed, seed, self.level), rules.types.options(**self.options)
        )

    def check(self, games: int) -> None:
        check_seed(f"{self.seed}/{games}")  # or its records could not be read
        rules, setup = self.set_up(1)
        rules.begin(setup)

    def play(self, number: int) -> Simulated:
        rules, setup = self.set_up(number)
        bots = bots_of(self.box)
        played = self_play(rules, self.pack, setup, [bots.suggest] * self.seats)
        record = write_record(self.box.name, setup, played.moves, self.pack if self.own_pack else None)
        return Simulated(bots.study.digest(played), played.cut_short, record)

    def run(self, games: int) -> Iterator[Simulated]:
        """Plays the games and yields them in order. Refuses a pack whose games cannot end."""
        workers = min(games, os.cpu_count() or 1, MOST_WORKERS)
        # Ctrl-C is for the parent to answer, in one line.
        deaf = (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=signal.signal, initargs=deaf)
        try:
            any_ended = False
            for number, game in enumerate(pool.map(self.play, range(1, games + 1)), 1):
                any_ended |= not game.cut_short
                if not any_ended and number == min(games, HOPELESS_AFTER):
                    raise Refused("simulate.endless", n=number, rounds=LONGEST)
                yield game
        except BrokenExecutor as error:
            raise Refused("simulate.worker_died") from error
        finally:
            pool.shutdown(cancel_futures=True)
