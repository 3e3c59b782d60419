"""What a class did in Star Expedition. Paper crews tell only how each try ended."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Literal

from workshop.debrief.plots import MOST_PANELS
from workshop.debrief.questions import DiscussionQuestion
from workshop.results import GameResults, LessonResults, TableResults
from workshop.rules.expedition import facts
from workshop.rules.expedition.missions import Pack

Outcome = Literal["won", "lost", "unfinished"]


@dataclass(frozen=True)
class Try:
    mission: int
    outcome: Outcome
    cause: str | None


@dataclass(frozen=True)
class CrewLog:
    table: int
    name: str | None
    tries: tuple[Try, ...]

    def marks(self, room: int) -> list[tuple[Try, int]]:
        """Returns a mark for each try.

        Without room, like tries share one, and then the earliest are left out.
        """
        if len(self.tries) <= room:
            return [(attempt, 1) for attempt in self.tries]
        runs = groupby(replace(attempt, cause=None) for attempt in self.tries)
        marks = [(attempt, len(list(run))) for attempt, run in runs]
        widths = [1 + (count > 1) for _, count in marks]
        if sum(widths) <= room:
            return marks
        # Two places go to saying how many are left out.
        return [mark for index, mark in enumerate(marks) if sum(widths[index:]) <= room - 2]

    @property
    def comeback(self) -> tuple[int, int]:
        """Returns the most tries that it took to win a mission that it had lost, and that mission."""
        best = (0, 0)
        for mission in {attempt.mission for attempt in self.tries}:
            outcomes = [attempt.outcome for attempt in self.tries if attempt.mission == mission]
            if "won" in outcomes and "lost" in outcomes[: outcomes.index("won")]:
                best = max(best, (outcomes.index("won") + 1, mission))
        return best


@dataclass(frozen=True)
class Teamwork:
    """Counts of a class's teamwork.

    `tasks` were done at all tables. The rest is known only of tables on phones.
    """

    tasks: int
    passed: int  # tasks whose card a teammate played
    signals: int


@dataclass(frozen=True)
class Debrief:
    pack: Pack
    tables: tuple[TableResults, ...]

    @cached_property
    def crews(self) -> list[CrewLog]:
        return [CrewLog(table.number, table.crew, tuple(map(_try, table.games))) for table in self.tables]

    @property
    def shown(self) -> list[CrewLog]:
        """Returns as many crews as a slide holds: those that tried most."""
        busiest = sorted(self.crews, key=lambda crew: -len(crew.tries))[:MOST_PANELS]
        return sorted(busiest, key=lambda crew: crew.table)

    @property
    def has_paper(self) -> bool:
        return any(game.mode == "paper" for table in self.tables for game in table.games)

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(attempt.outcome for crew in self.crews for attempt in crew.tries)

    @property
    def causes(self) -> list[tuple[str | None, int]]:
        """Counts why missions were lost, the commonest first.

        Paper crews may give no cause, which comes last.
        """
        lost = Counter(one.cause for crew in self.crews for one in crew.tries if one.outcome == "lost")
        return sorted(lost.most_common(), key=lambda entry: entry[0] is None)

    @cached_property
    def teamwork(self) -> Teamwork:
        games = [game for table in self.tables for game in table.games]
        passes = [passed for game in games for passed in _passes(game)]
        won_on_paper = [game.level for game in games if game.mode == "paper" and game.result.winners]
        return Teamwork(
            tasks=len(passes) + sum(self.pack.mission(number).tasks for number in won_on_paper),
            passed=passes.count(True),
            signals=sum(isinstance(fact, facts.Signalled) for game in games for fact in game.happened),
        )

    @property
    def about_tries(self) -> DiscussionQuestion:
        crew = max(self.crews, key=lambda crew: crew.comeback)
        tries, mission = crew.comeback
        if tries:
            details: dict[str, object] = {"table": crew.table, "mission": mission, "n": tries}
            return DiscussionQuestion("expedition.debrief.tries.comeback", details)
        if won := self.outcomes["won"]:
            return DiscussionQuestion("expedition.debrief.tries.first_time", {"n": won})
        return DiscussionQuestion("expedition.debrief.tries.none", {"n": self.outcomes.total()})

    @property
    def about_causes(self) -> DiscussionQuestion:
        if not self.causes:
            return DiscussionQuestion("expedition.debrief.causes.none")
        cause, count = self.causes[0]
        details: dict[str, object] = {"n": count, "total": self.outcomes["lost"]}
        return DiscussionQuestion(f"expedition.debrief.causes.{cause or 'unknown'}", details)

    @property
    def about_teamwork(self) -> DiscussionQuestion:
        work = self.teamwork
        if work.passed:
            return DiscussionQuestion("expedition.debrief.teamwork.passed", {"n": work.passed})
        if work.tasks:
            return DiscussionQuestion("expedition.debrief.teamwork.done", {"n": work.tasks})
        return DiscussionQuestion("expedition.debrief.teamwork.none")


def _try(game: GameResults) -> Try:
    if game.result.winners:
        return Try(game.level, "won", None)
    if game.result.over and game.result.cause != "abandoned":
        return Try(game.level, "lost", game.result.cause)
    return Try(game.level, "unfinished", None)


def _passes(game: GameResults) -> list[bool]:
    """Returns, for each task done, whether its card came from a teammate."""
    happened = game.happened
    players = {fact.card: fact.seat for fact in happened if isinstance(fact, facts.CardPlayed)}
    return [players[fact.card] != fact.seat for fact in happened if isinstance(fact, facts.TaskDone)]


def debrief(results: LessonResults) -> Debrief:
    return Debrief(results.packs["expedition"], results.playing("expedition"))
