"""Lessons' results for the debrief, played by the engines."""

from functools import cache
from random import Random

from msgspec.structs import replace

from workshop.bots.self_play import at_random, steps
from workshop.catalog import BOXES
from workshop.results import Entrant, GameResults, LessonResults, Moment, Stretch, TableResults
from workshop.rules.expedition import paper as logbook
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.game import Options as CrewOptions
from workshop.rules.game import Deal, Result
from workshop.rules.village import paper as sheet
from workshop.rules.village.game import Village
from workshop.rules.village.setup import Options

PACKS = {game: box.standard_pack() for game, box in BOXES.items()}
NAMES = ("陳怡君", "林志豪", "Amy", "黃雅婷", "Kevin", "張家瑋")
LONG_NAMES = (
    "W" * 20,
    "歐陽" * 10,
    "Maximiliana Featherst",
    "<b>&amp;</b>",
    "司馬" * 10,
    "Bartholomew + Rosalind",
)
SECONDS_A_MOVE = 12


def _results(game, mode, level, moments, result):
    names = NAMES[: len(result.scores)]
    entrants = tuple(Entrant(seat, name, seat, False) for seat, name in enumerate(names))
    in_person = Stretch(0, tuple((each.player,) for each in entrants))
    return GameResults(game, mode, level, entrants, names, result, tuple(moments), stretches=(in_person,))


def _by_bots(game, rules, setup, bot, rounds=60):
    moments, told = [], 0
    for played in steps(rules, PACKS[game], setup, [bot] * setup.seats, rounds):
        scores = rules.result(played.state).scores
        moments.append(Moment(60 + SECONDS_A_MOVE * len(moments), scores, tuple(played.happened[told:])))
        told = len(played.happened)
    return _results(game, "phones", getattr(setup, "mission", 0), moments, rules.result(played.state))


def _by_entries(game, rules, setup, entries):
    outcomes = [rules.begin(setup)]
    for entry in entries:
        outcomes.append(rules.play(outcomes[-1].state, entry))
    moments = [
        Moment(300 * index, rules.result(outcome.state).scores, tuple(outcome.happened))
        for index, outcome in enumerate(outcomes)
    ]
    return _results(game, "paper", getattr(setup, "mission", 0), moments, rules.result(outcomes[-1].state))


@cache
def village(seats, seed=0, rounds=8):
    rules = Village(PACKS["village"])
    setup = rules.set_up(Deal(seats, str(seed), ""), Options(starter_projects=seats == 3))
    return _by_bots("village", rules, setup, BOXES["village"].bots().suggest, rounds)


def village_on_paper(seats, *entries, pack=PACKS["village"]):
    rules = sheet.Scorekeeper(pack)
    return _by_entries("village", rules, rules.set_up(Deal(seats, "", ""), Options()), entries)


@cache
def mission(number, seed=0):
    rules = Expedition(PACKS["expedition"])
    setup = rules.set_up(Deal(4, str(seed), "", number), CrewOptions())
    return _by_bots("expedition", rules, setup, at_random)


def mission_on_paper(number, entry):
    rules = logbook.PaperExpedition(PACKS["expedition"])
    return _by_entries(
        "expedition", rules, rules.set_up(Deal(4, "", "", number), None), [entry] if entry else []
    )


def abandoned(game):
    return replace(game, result=Result(True, game.result.scores, cause="abandoned"))


def voyage(tries, seed=0):
    """A crew on phones that plays at random, and moves on when it happens to win."""
    games, number = [], 1
    for _ in range(tries):
        games.append(mission(number, Random(f"{seed}/{len(games)}").randrange(12)))
        number += bool(games[-1].result.winners)
    return games


def with_long_names(game):
    return replace(game, names=LONG_NAMES[: len(game.names)])


def lesson(*tables, crew="Comets", packs=PACKS):
    """Each table is a list of its games."""
    made = tuple(
        TableResults(number, games[0].game, crew if games[0].game == "expedition" else None, 1, tuple(games))
        for number, games in enumerate(tables, 1)
    )
    return LessonResults("123456", "Class 7A", "en", "2026-01-01T09:00", 2400, packs, made)
