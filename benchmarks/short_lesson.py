"""What one period gives five beginners: python benchmarks/short_lesson.py [--tables N] [--lessons N]

A turn takes 132 s on average, drawn evenly from 66 to 198 s. With everyone at once, a seat's moves are spread
over its turn, and the round's timer ends a turn 60 s after half the table has finished. The lesson's own
clock calls the last round.

The second table is of whole lessons with six tables. Each starts 0 to 8 minutes late. A step before play
takes 75% to 150% of its minutes, the ceremony 50% to 150%, and a later step its own. Only the rounds' times
matter there, so nobody closes a project, and no game ends early by its goal.
"""

from math import ceil
from random import Random
from statistics import mean, median

import click
from msgspec.structs import replace

from workshop.games.village.bots.bot import beginner
from workshop.games.village.bots.study import BEGINNERS_TURN
from workshop.games.village.pack import standard_pack
from workshop.model import bell, shipped
from workshop.model.clock import STAGES, Clock, last_round_is_due
from workshop.model.lesson import Lesson
from workshop.model.settings import preset
from workshop.rules.game import Deal, LastRound, Timeout
from workshop.rules.village.facts import TimedOut, TurnEnded
from workshop.rules.village.game import Village
from workshop.rules.village.setup import Options

SEATS = 5
TABLES, LATEST_START = 6, 8 * 60
MOVES_A_TURN = 7  # about: it only spaces a turn's moves
PACK = standard_pack()
GAME = Village(PACK)


class Table:
    def __init__(self, options, minutes, seed):
        self.dice, self.seconds = Random(seed), 60 * minutes
        self.state = GAME.begin(GAME.set_up(Deal(SEATS, seed, seed), options)).state
        self.played = self.busy = 0.0
        self.happened = []

    def make(self, move):
        outcome = GAME.play(self.state, move)
        self.state = outcome.state
        self.happened += outcome.happened

    def move(self, seat):
        self.make(beginner(PACK, GAME.view(self.state, seat), (), str(self.dice.random())).move)

    def play(self):
        while wait := GAME.awaited(self.state):
            if self.state.phase == "giving":
                self.move(wait.seats[0])
            else:
                self._turns(wait)
        return self

    def _turns(self, wait):
        """One seat's, or everyone's."""
        lengths = {seat: BEGINNERS_TURN * self.dice.uniform(0.5, 1.5) for seat in wait.seats}
        limit = sorted(lengths.values())[ceil(len(lengths) / 2) - 1] + GAME.timers["round"]
        took = min(max(lengths.values()), limit)
        self.busy += sum(min(length, took) for length in lengths.values())
        # The clock looks all the time, so the last moment decides.
        if last_round_is_due(
            self.seconds - self.played - took, GAME.pace(self.state), SEATS, self.played, took
        ):
            self.make(LastRound())
        self.played += took
        self._moves(wait, lengths, took)

    def _moves(self, wait, lengths, took):
        made = dict.fromkeys(lengths, 0)
        while (now := GAME.awaited(self.state)) and now.key == wait.key:
            at, seat = min((lengths[s] * min(1, (made[s] + 1) / MOVES_A_TURN), s) for s in now.seats)
            made[seat] += 1
            self.move(seat) if at <= took else self.make(Timeout())

    def count(self, kind):
        return sum(isinstance(fact, kind) for fact in self.happened)


class TimedTable(Table):
    """Its rounds take as long, but it makes no moves."""

    def _moves(self, wait, lengths, took):
        while (now := GAME.awaited(self.state)) and now.key == wait.key:
            self.make(Timeout())


def whole_lesson(settings, seed, unhurried):
    """Gives the seconds to spare after the last step, the same if play kept its minutes, and the tables."""
    dice, plan = Random(seed), settings.plan
    clock = Clock(dict.fromkeys(STAGES, 0.0) | {"play": 60.0 * plan.play_minutes}, bell=60.0 * plan.minutes)
    lesson = Lesson("", "", seed, settings, clock)
    now = dice.uniform(0, LATEST_START)
    now += sum(60 * step.minutes * dice.uniform(0.75, 1.5) for step in plan.steps[: plan.play_place])
    clock.stage = "play"
    allowed = bell.outlook(lesson, now).play
    options = Options(**settings.options["village"])
    tables = [TimedTable(options, allowed / 60, f"{seed}/{n}").play() for n in range(TABLES)]
    ceremony, *later = plan.steps[plan.play_place + 1 :]
    now += 60 * (ceremony.minutes * dice.uniform(0.5, 1.5) + sum(step.minutes for step in later))
    played = max(table.played for table in tables)
    played = min(played, allowed) if settings.at_zero == "stop" else played
    return clock.bell - now - played, clock.bell - now - max(dice.sample(unhurried, TABLES)), tables


def to_the_bell(lessons):
    print("plan        last step whole  if play kept its minutes  play: least, median  games cut at zero")
    for id, length in (("period", 40), ("period", 45), ("week-1", 45), ("week-3", 45)):
        settings = replace(preset(str(length), "", "en"), plan=shipped.find(id).at(length))
        options, minutes = Options(**settings.options["village"]), settings.plan.play_minutes
        unhurried = [TimedTable(options, minutes, f"unhurried/{n}").play().played for n in range(30)]
        spare, otherwise, rooms = zip(
            *(whole_lesson(settings, f"{id}/{length}/{n}", unhurried) for n in range(lessons)), strict=True
        )
        tables = [table for room in rooms for table in room]
        given = [table.seconds / 60 for table in tables]
        whole, kept = (mean(seconds >= 0 for seconds in each) for each in (spare, otherwise))
        cut = mean(table.played > table.seconds for table in tables)
        print(
            f"{id:7} {length} {whole:16.0%} {kept:25.0%} {min(given):13.0f} {median(given):6.0f} {cut:18.0%}"
        )


def one_table(tables):
    print("preset  turns     turns each: fewest, median  closed: median  waiting  timed out  ends at minute")
    for length, turns in (("45", "in_order"), ("40", "together"), ("45", "together"), ("50", "together")):
        settings = preset(length, "", "en")
        minutes, options = (
            settings.plan.play_minutes,
            Options(**settings.options["village"] | {"turns": turns}),
        )
        played = [Table(options, minutes, f"short/{n}").play() for n in range(tables)]
        each = [table.count(TurnEnded) / SEATS for table in played]
        closed = median(len(table.state.tally.closed) for table in played)
        waiting = 1 - sum(table.busy for table in played) / (SEATS * sum(table.played for table in played))
        late = sum(table.count(TimedOut) for table in played) / (SEATS * sum(each))
        ends = mean(table.played for table in played) / 60
        figures = f"{min(each):18.0f} {median(each):7.0f} {closed:15.1f} {waiting:8.0%} {late:10.1%}"
        print(f"{length:7} {turns:9} {figures} {ends:15.1f}")


@click.command(help=__doc__)
@click.option(
    "--tables", default=200, type=click.IntRange(0), show_default=True, help="0 leaves the first out."
)
@click.option("--lessons", default=100, type=click.IntRange(1), show_default=True)
def main(tables, lessons):
    if tables:
        one_table(tables)
    to_the_bell(lessons)


if __name__ == "__main__":
    main()
