"""What bots' games say about an Expedition's mission, and about how many tries fit a lesson."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt
from statistics import mean, median

from msgspec import Struct

from workshop.bots.self_play import LONGEST, steps
from workshop.bots.study import usual_range
from workshop.box.bots import Bars, Bots, Forecast, Period, Played, Report, Study, Trial
from workshop.games.expedition.bots.bot import suggest
from workshop.games.expedition.pack import standard_pack
from workshop.language import Words
from workshop.rules.expedition.cards import tricks_for
from workshop.rules.expedition.facts import MissionLost
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.missions import Pack
from workshop.rules.game import Deal

BEGINNERS_CARD = 12  # seconds; an assumption, as the next is
AROUND_A_MISSION = 90  # for the briefing, sharing out the tasks, and a word afterwards
FORECAST_TRIES = 10
FORECAST_SECONDS = 1.2  # of CPU
TRIAL_TRIES, TRIAL_SECONDS = 10, 7.0  # for each mission, and for them all
MOST_TRIED = 8  # missions


class Digest(Struct, frozen=True):
    mission: int
    tricks: int
    cause: str | None  # of a loss


def digest(played: Played) -> Digest:
    state = played.state
    cause = state.ending.cause if isinstance(state.ending, MissionLost) else None
    return Digest(state.mission, sum(state.tricks_won), cause)


def report(pack: Pack, games: Sequence[Digest], words: Words) -> Report:
    mission, tricks = pack.mission(games[0].mission), [game.tricks for game in games]
    won = mean(game.cause is None for game in games)
    causes = Counter(words(f"expedition.cause.{game.cause}") for game in games if game.cause)
    losses = [(cause, 100 * n / len(games)) for cause, n in causes.most_common()]
    low, high = usual_range(tricks)
    least, most = _plausible(won, len(games))
    lines = [
        words("simulate.crew.won", n=mission.number, name=mission.name, won=won, least=least, most=most),
        *(words("simulate.crew.lost", cause=cause, share=share) for cause, share in losses),
        words("simulate.crew.length", n=median(tricks), low=low, high=high),
    ]
    lengths = [
        (words("simulate.crew.tricks", n=n), 100 * tricks.count(n) / len(games)) for n in sorted({*tricks})
    ]
    endings = [(words("simulate.crew.success"), 100 * won), *losses]
    charts = [
        Bars(words("simulate.crew.endings", n=mission.number), endings, "%"),
        Bars(words("simulate.lengths"), lengths, "%"),
    ]
    return Report(lines, charts)


def _plausible(rate: float, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval for a rate."""
    pull = 1.96**2 / games
    middle, spread = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return max(0, middle - spread) / (1 + pull), (middle + spread) / (1 + pull)


def _tricks_played(pack: Pack, period: Period) -> Iterator[int]:
    """Yields the length of each try as bots go through the campaign, for as long as the CPU time lasts."""
    game, level, deadline = Expedition(pack), period.level, time.process_time() + FORECAST_SECONDS
    for number in range(FORECAST_TRIES):
        seed = f"forecast/{number}"
        setup = game.set_up(Deal(period.seats, seed, seed, level), period.options)
        for played in steps(game, pack, setup, [suggest] * period.seats, LONGEST):
            result = game.result(played.state)
            if result.over:
                yield sum(played.state.tricks_won)
                level = min(level + bool(result.winners), game.levels)
            elif time.process_time() > deadline:
                return


def forecast(pack: Pack, period: Period) -> Forecast:
    """Estimates how many tries fit, from full-length ones to ones as short as the bots' were."""

    def tries(tricks: float) -> int:
        seconds = AROUND_A_MISSION + tricks * period.seats * period.turn_seconds
        return max(1, round(period.minutes * 60 / seconds))

    played, longest = list(_tricks_played(pack, period)), tricks_for(period.seats)
    low, high = tries(longest), tries(mean(played or [longest]))
    return Forecast(
        "simulate.crew.about" if low == high else "simulate.crew.range", {"low": low, "high": high}
    )


def trial(pack: Pack, period: Period) -> Trial:
    """Tries the missions that play as no standard one does, or with none of those, the first three."""
    usual = {(each.tasks, each.marks, each.rules) for each in standard_pack().missions}
    own = [each for each in pack.missions if (each.tasks, each.marks, each.rules) not in usual]
    missions = own or pack.missions[:3]
    game, deadline = Expedition(pack), time.process_time() + TRIAL_SECONDS
    tries, wins = Counter[int](), Counter[int]()
    for number, mission in product(range(TRIAL_TRIES), missions[:MOST_TRIED]):
        seed = f"trial/{number}"
        setup = game.set_up(Deal(period.seats, seed, seed, mission.number), period.options)
        for played in steps(game, pack, setup, [suggest] * period.seats, LONGEST):
            if (result := game.result(played.state)).over:
                tries[mission.number] += 1
                wins[mission.number] += bool(result.winners)
            elif time.process_time() > deadline:
                break
    findings = [
        Forecast(
            "expedition.trial.won" if wins[number] else "expedition.trial.never_won",
            {"number": number, "name": pack.mission(number).name, "won": wins[number], "n": n},
        )
        for number, n in tries.items()
    ]
    if untried := [mission.number for mission in missions if mission.number not in tries]:
        findings.append(Forecast("expedition.trial.untried", {"numbers": untried}))
    longest = (AROUND_A_MISSION + tricks_for(period.seats) * period.seats * period.turn_seconds) / 60
    fits = longest <= period.minutes
    details: dict[str, object] = {
        "minutes": round(longest),
        "period": round(period.minutes),
        "n": int(period.minutes / longest),
    }
    return Trial(
        tries.total(), fits, Forecast(f"expedition.trial.{'fits' if fits else 'long'}", details), findings
    )


BOTS = Bots(suggest, Study(BEGINNERS_CARD, digest, report, forecast, trial))
