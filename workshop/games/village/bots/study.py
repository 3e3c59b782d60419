"""What bots' games say about a pack of the Village, and about what fits a lesson."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median, median_low

from msgspec import Struct

from workshop.bots.self_play import LONGEST, self_play
from workshop.bots.study import slowest_of, usual_range
from workshop.box.bots import Bars, Bots, Forecast, Period, Played, Report, Study, Trial
from workshop.games.village.bots.bot import beginner, suggest
from workshop.games.village.pack import standard_pack
from workshop.language import WORDS, Words
from workshop.rules.game import Deal
from workshop.rules.text import Text
from workshop.rules.village.cards import Pack, Project
from workshop.rules.village.facts import ProjectClosed, Started
from workshop.rules.village.game import Village
from workshop.rules.village.scoring import Tally

BEGINNERS_TURN = 11 * 60 / 5  # five beginners take about 11 minutes a round
LAST_CALL = 5 * 60
FORECAST_GAMES = 30
FORECAST_SECONDS = 1.0  # of CPU, after which no further game is begun
TRIAL_GAMES, TRIAL_SECONDS = 200, 6.0
MOST_NAMED = 12  # projects in one finding
EARLY = 0.75  # of the time for play


class Digest(Struct, frozen=True):
    tally: Tally
    started: tuple[str, ...]
    initiators_scored: tuple[int, ...]  # for each closed project
    together: bool


def digest(played: Played) -> Digest:
    closings = [fact for fact in played.happened if isinstance(fact, ProjectClosed)]
    return Digest(
        played.state.tally,
        tuple(fact.project for fact in played.happened if isinstance(fact, Started)),
        tuple(closing.shares[closing.initiator].total for closing in closings),
        played.state.together,
    )


def report(pack: Pack, games: Sequence[Digest], words: Words) -> Report:
    tallies = [game.tally for game in games]
    seats, rounds = range(len(tallies[0].scores)), [tally.round for tally in tallies]
    names = [words("common.seat", n=seat + 1) for seat in seats]
    scores = [mean(tally.scores[seat] for tally in tallies) for seat in seats]
    wins = [100 * mean((seat in tally.winners) / len(tally.winners) for tally in tallies) for seat in seats]
    low, high = usual_range(rounds)
    minutes = median(rounds) * _round_seconds(len(seats), BEGINNERS_TURN, games[0].together) / 60
    lines = [
        words("village.simulate.length", n=median(rounds), low=low, high=high, minutes=minutes),
        *(words("village.simulate.seat", name=names[n], score=scores[n], wins=wins[n]) for n in seats),
        *_tiers(pack, games, words),
        *_never_closed(pack, games, words),
    ]
    lengths = [
        (words("village.simulate.rounds", n=n), 100 * rounds.count(n) / len(games)) for n in sorted({*rounds})
    ]
    closed = Counter(project for tally in tallies for project in tally.closed)
    closings = [(words.of(project.name), 100 * closed[project.id] / len(games)) for project in pack.projects]
    charts = [
        Bars(words("simulate.lengths"), lengths, "%"),
        Bars(words("village.simulate.chart.scores"), list(zip(names, scores, strict=True))),
        Bars(words("village.simulate.chart.wins"), list(zip(names, wins, strict=True)), "%"),
        Bars(words("village.simulate.chart.closed"), sorted(closings, key=lambda bar: -bar[1]), "%"),
    ]
    return Report(lines, charts)


def _tiers(pack: Pack, games: Sequence[Digest], words: Words) -> Iterator[str]:
    """Yields a line for each tier of points, to show whether larger projects pay for their extra work."""
    for points in sorted({project.initiator_points for project in pack.projects}):
        tier = {project.id for project in pack.projects if project.initiator_points == points}
        started = sum(project in tier for game in games for project in game.started)
        scored = [
            n
            for game in games
            for project, n in zip(game.tally.closed, game.initiators_scored, strict=True)
            if project in tier
        ]
        yield words(
            "village.simulate.tier" if scored else "village.simulate.idle_tier",
            points=points,
            n=len(tier),
            started=started / len(games),
            closed=len(scored) / len(games),
            scored=mean(scored or [0]),
        )


def _never_closed(pack: Pack, games: Sequence[Digest], words: Words) -> Iterator[str]:
    closed = {project for game in games for project in game.tally.closed}
    started = {project for game in games for project in game.started}
    if stuck := [project.name for project in pack.projects if project.id in started - closed]:
        yield words("village.simulate.never_closed", projects=stuck)
    if shunned := [project.name for project in pack.projects if project.id not in started]:
        yield words("village.simulate.never_started", projects=shunned)
    if not stuck and not shunned:
        yield words("village.simulate.all_closed")


def _round_seconds(seats: int, turn_seconds: float, together: bool) -> float:
    return turn_seconds * (slowest_of(seats) if together else seats)


def rounds_that_fit(seconds: float, round_seconds: float) -> int:
    """Counts the rounds that fit: to the one that ends nearest to zero, or is under way at the last call."""
    nearest = int(seconds / round_seconds + 0.5)
    return max(1, min(nearest, -int((LAST_CALL - seconds) // round_seconds)))


def _beginners_games(pack: Pack, period: Period, rounds: int, most: int, seconds: float) -> Iterator[Played]:
    """Yields games between beginner bots: at least one, and as many as the CPU time allows."""
    game, deadline = Village(pack), time.process_time() + seconds
    for number in range(most):
        seed = f"forecast/{number}"
        setup = game.set_up(Deal(period.seats, seed, seed, endless=period.endless), period.options)
        yield self_play(game, pack, setup, [beginner] * period.seats, rounds)
        if time.process_time() > deadline:
            return


def forecast(pack: Pack, period: Period) -> Forecast:
    round_seconds = _round_seconds(period.seats, period.turn_seconds, period.options.turns == "together")
    fit = min(rounds_that_fit(period.minutes * 60, round_seconds), LONGEST)
    games = _beginners_games(pack, period, fit, FORECAST_GAMES, FORECAST_SECONDS)
    tallies = [played.state.tally for played in games]
    rounds = median_low(tally.round for tally in tallies)
    low, high = usual_range([len(tally.closed) for tally in tallies])
    key = "nothing" if not high else "early" if rounds < fit else "exactly" if low == high else "range"
    details = {"rounds": rounds, "low": low, "high": high, "minutes": round(rounds * round_seconds / 60)}
    return Forecast(f"village.forecast.{key}", {**details})


def trial(pack: Pack, period: Period) -> Trial:
    round_seconds = _round_seconds(period.seats, period.turn_seconds, period.options.turns == "together")
    fit = min(rounds_that_fit(period.minutes * 60, round_seconds), LONGEST)
    tallies: list[Tally] = []
    dealt, started = set(), Counter[str]()
    for played in _beginners_games(
        pack, period, fit if period.timed else LONGEST, TRIAL_GAMES, TRIAL_SECONDS
    ):
        tallies.append(played.state.tally)
        dealt |= pack.project.keys() - played.state.projects.cards
        started.update(fact.project for fact in played.happened if isinstance(fact, Started))
    rounds, closings = median_low(tally.round for tally in tallies), [len(tally.closed) for tally in tallies]
    minutes, (low, high) = round(rounds * round_seconds / 60), usual_range(closings)
    if not median_low(closings):
        verdict = "nothing"
    elif rounds > fit:
        verdict = "endless" if rounds >= LONGEST else "long"
    else:
        verdict = "early" if rounds < EARLY * fit else "fits"
    goal = None if period.endless else period.options.end_after
    if verdict == "fits" and goal and median_low(closings) < goal:
        verdict = "by_the_clock"
    details: dict[str, object] = {
        "goal": goal,
        "rounds": rounds,
        "closed": f"{low}–{high}" if low < high else str(high),
        "minutes": minutes,
        "period": round(period.minutes),
    }
    closed = {project for tally in tallies for project in tally.closed}
    findings = list(_findings(pack, dealt | set(started), started, closed))
    fits = verdict in ("fits", "by_the_clock")
    return Trial(len(tallies), fits, Forecast(f"village.trial.{verdict}", details), findings)


def _named(project: Project, starts: int) -> Text:
    """Returns a project's name with how often it was started, since once or twice proves little."""
    zh, en = (WORDS[to]("village.trial.started", name=project.name, n=starts) for to in ("zh-Hant", "en"))
    return Text(zh, en) if starts else project.name


def _findings(pack: Pack, dealt: set[str], started: Counter[str], closed: set[str]) -> Iterator[Forecast]:
    """Yields findings on projects never dealt, started or closed, naming the teacher's own first."""
    standard = set(standard_pack().projects)
    projects = sorted(pack.projects, key=standard.__contains__)
    found = {
        "never_started": dealt - set(started),
        "never_closed": set(started) - closed,
        "never_dealt": pack.project.keys() - dealt,
    }
    for key, ids in found.items():
        if names := [_named(project, started[project.id]) for project in projects if project.id in ids]:
            listed = [*names[:MOST_NAMED], *["…"] * (len(names) > MOST_NAMED)]
            yield Forecast(f"village.trial.{key}", {"n": len(names), "projects": listed})
    if not any(found.values()):
        yield Forecast("village.simulate.all_closed", {})


BOTS = Bots(suggest, Study(BEGINNERS_TURN, digest, report, forecast, trial))
