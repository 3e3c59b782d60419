"""What a class did in the Village. Paper tables tell only of closings, and phones also of open projects."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from workshop.debrief import plots
from workshop.debrief.questions import DiscussionQuestion, brief
from workshop.results import GameResults, LessonResults
from workshop.rules.game import Fact
from workshop.rules.village import facts
from workshop.rules.village.cards import Category, Level, Pack
from workshop.rules.village.terms import Tree
from workshop.short_names import shortened

F = TypeVar("F", bound=Fact)

SOURCES = ("own", "initiator", "others", "best", "tree", "event", "grant", "adjusted")


@dataclass(frozen=True)
class Game:
    table: int
    results: GameResults

    def every(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.results.happened if isinstance(fact, kind)]

    @cached_property
    def closings(self) -> list[facts.ProjectClosed]:
        return self.every(facts.ProjectClosed)

    @property
    def history(self) -> list[tuple[float, tuple[int, ...]]]:
        """Returns the seconds into the game and the scores: at the start, at each change, and at the end."""
        first, *later = self.results.moments
        history = [(0.0, first.scores)]
        for moment in later:
            if moment.scores != history[-1][1] or moment is later[-1]:
                history.append((moment.at - first.at, moment.scores))
        return history

    @property
    def minutes(self) -> int:
        return max(1, round(self.history[-1][0] / 60))

    @cached_property
    def joined(self) -> dict[tuple[int, int], int]:
        """Counts, by seat and initiator, how many of that initiator's projects the seat had a token on."""
        initiators = {fact.project: fact.seat for fact in self.every(facts.Started)}
        members = {(fact.seat, fact.project) for fact in self.every(facts.Recruited)}
        for closed in self.closings:
            initiators[closed.project] = closed.initiator
            members |= {(seat, closed.project) for seat, share in enumerate(closed.shares) if share.positions}
        links = sorted((seat, initiators[project]) for seat, project in members)
        return Counter((seat, initiator) for seat, initiator in links if seat != initiator)

    @property
    def tree(self) -> Tree:
        return Tree(**{grew.category: grew.level for grew in self.every(facts.TreeGrew)})

    def sources(self, seat: int) -> Counter[str]:
        """Returns the parts of a seat's score, named as in `SOURCES`."""
        points: Counter[str] = Counter()
        for closed in self.closings:
            tokens = "own" if closed.initiator == seat else "others"
            for share in closed.shares[seat : seat + 1]:  # a latecomer has none in the closings before them
                points.update({tokens if why == "positions" else why: n for why, n in share.parts})
        points["adjusted"] = sum(fact.points for fact in self.every(facts.ScoreAdjusted) if fact.seat == seat)
        return points

    def people_on(self, closed: facts.ProjectClosed) -> int:
        seats = {closed.initiator} | {seat for seat, share in enumerate(closed.shares) if share.positions}
        return sum(entrant.seat in seats for entrant in self.results.entrants)

    def names(self, size: plots.Panel) -> list[str]:
        return list(shortened(tuple(self.results.names), size.names / size.text, bold=False))

    def race(self, size: plots.Panel) -> plots.Race:
        return plots.race(self.history, size)

    def ring(self, size: plots.Panel) -> plots.Ring:
        return plots.ring(len(self.results.names), self.joined, size)


@dataclass(frozen=True)
class Debrief:
    pack: Pack
    games: tuple[Game, ...]

    @property
    def tables(self) -> int:
        return len({game.table for game in self.games})

    @cached_property
    def shown(self) -> list[Game]:
        """Returns as many games as a slide holds: those with the most closings, one from each table."""
        best: dict[int, Game] = {}
        for game in sorted(self.games, key=lambda game: (-len(game.closings), -len(game.results.moments))):
            best.setdefault(game.table, game)
        return sorted(list(best.values())[: plots.MOST_PANELS], key=lambda game: game.table)

    @property
    def panel(self) -> plots.Panel:
        return plots.panel(len(self.shown))

    @cached_property
    def closings(self) -> list[tuple[Game, facts.ProjectClosed]]:
        return [(game, closed) for game in self.games for closed in game.closings]

    @cached_property
    def sources(self) -> dict[str, int]:
        """Totals the class's points by source.

        All the class's points. The rarer sources are left out if they gave none.
        """
        points: Counter[str] = Counter()
        for game in self.games:
            for seat in range(len(game.results.names)):
                points.update(game.sources(seat))
        return {source: points[source] for source in SOURCES if points[source] or source in SOURCES[:4]}

    @property
    def reached(self) -> dict[tuple[Category, int], int]:
        """Counts, by category and level, how many tables' trees grew that far."""
        grown = {(g.table, grew.category, grew.level) for g in self.games for grew in g.every(facts.TreeGrew)}
        return Counter(sorted((category, level) for _, category, level in grown))

    @property
    def gifts(self) -> list[tuple[Level, int]]:
        """Lists the tree's levels that took effect, each with its number of tables, the commonest first."""
        tables = Counter(
            {level: len({g.table for g in self.games if g.tree.has(level)}) for level in self.pack.tree}
        )
        return (+tables).most_common()

    @property
    def projects(self) -> list[tuple[str, list[int]]]:
        """Lists the closed projects with their tables, the commonest first.

        Failing that, those started, or a few.
        """
        tables = defaultdict(set)
        for game in self.games:
            for project in _projects(game, closed=bool(self.closings)):
                tables[project].add(game.table)
        found = [(project, sorted(numbers)) for project, numbers in tables.items()]
        samples = {project.category: project.id for project in reversed(self.pack.projects)}
        return sorted(found, key=lambda entry: -len(entry[1])) or [(id, []) for id in samples.values()]

    @property
    def about_scores(self) -> DiscussionQuestion:
        if not self.closings:
            return DiscussionQuestion("village.debrief.scores.none")
        game, closed = max(self.closings, key=lambda pair: sum(share.total for share in pair[1].shares))
        points = sum(share.total for share in closed.shares)
        return DiscussionQuestion("village.debrief.scores.leap", self._naming(game, closed) | {"n": points})

    @property
    def posts(self) -> int:
        return sum(game.results.posts for game in self.games)

    @property
    def offers(self) -> int:
        return sum(game.results.offers for game in self.games)

    @property
    def about_helping(self) -> DiscussionQuestion:
        joins = sum(sum(game.joined.values()) for game in self.games)
        if not joins:
            return DiscussionQuestion("village.debrief.helping.none")
        shared = [
            (game, closed)
            for game, closed in self.closings
            if any(share.positions for seat, share in enumerate(closed.shares) if seat != closed.initiator)
        ]
        if not shared:
            return DiscussionQuestion("village.debrief.helping.joined", {"n": joins})
        game, closed = max(shared, key=lambda pair: pair[0].people_on(pair[1]))
        details = self._naming(game, closed) | {"n": game.people_on(closed), "joins": joins}
        return DiscussionQuestion("village.debrief.helping.together", details)

    @property
    def about_sources(self) -> DiscussionQuestion:
        shares = [
            (seat == closed.initiator, share.total)
            for _, closed in self.closings
            for seat, share in enumerate(closed.shares)
        ]
        total, helping = sum(n for _, n in shares), sum(n for own, n in shares if not own)
        if not helping:
            return DiscussionQuestion(
                "village.debrief.sources.alone" if total else "village.debrief.sources.none"
            )
        return DiscussionQuestion("village.debrief.sources.helping", {"n": helping, "total": total})

    @property
    def about_tree(self) -> DiscussionQuestion:
        if not self.closings:
            return DiscussionQuestion("village.debrief.tree.none")
        game = max(self.games, key=lambda game: sum(game.tree.levels.values()))
        details: dict[str, object] = {
            "table": game.table,
            "n": sum(game.tree.levels.values()),
            "people": len(game.results.entrants),
            "points": self.sources.get("tree", 0),
        }
        return DiscussionQuestion(
            "village.debrief.tree.paid" if details["points"] else "village.debrief.tree.grew", details
        )

    @property
    def about_projects(self) -> DiscussionQuestion:
        project, tables = self.projects[0]
        if not self.closings:
            return DiscussionQuestion(
                "village.debrief.projects.open" if tables else "village.debrief.projects.none"
            )
        details = {"n": len(self.closings), "project": brief(self.pack.project[project].name)}
        if len(tables) > 1:
            return DiscussionQuestion("village.debrief.projects.favourite", details | {"tables": len(tables)})
        return DiscussionQuestion("village.debrief.projects.closed", details | {"table": tables[0]})

    def _naming(self, game: Game, closed: facts.ProjectClosed) -> dict[str, object]:
        return {"table": game.table, "project": brief(self.pack.project[closed.project].name)}


def _projects(game: Game, closed: bool) -> Iterator[str]:
    if closed:
        return (fact.project for fact in game.closings)
    return (fact.project for fact in game.every(facts.Started))


def debrief(results: LessonResults) -> Debrief:
    games = (Game(table.number, game) for table in results.playing("village") for game in table.games)
    return Debrief(results.packs["village"], tuple(games))
