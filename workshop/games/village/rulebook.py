"""The numbers and worked examples of the Village's rulebook. The engine plays them, with any pack."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from math import ceil
from types import ModuleType

from msgspec.structs import replace

from workshop.rules.game import Deal, Fact
from workshop.rules.village import cards
from workshop.rules.village.cards import TOP_POSITION, Need, Pack, Project
from workshop.rules.village.facts import ProjectClosed, TokenMoved, TreeGrew
from workshop.rules.village.game import Village
from workshop.rules.village.moves import Contribute, EndTurn, Point, Settle, Start
from workshop.rules.village.setup import Options, Setup, Top, set_up
from workshop.rules.village.state import Site, State, Team, Token

SEATS = 3


@dataclass(frozen=True)
class Turn:
    """A first turn: each step's fact with the action points that it cost, and the project afterwards."""

    steps: tuple[tuple[Fact, int], ...]
    site: Site


@dataclass(frozen=True)
class Closing:
    site: Site
    closed: ProjectClosed
    grew: TreeGrew


@dataclass(frozen=True)
class RulebookFacts:
    rules: ModuleType  # for its constants
    turn: Turn
    closing: Closing


@lru_cache(maxsize=4)
def rulebook_facts(pack: Pack) -> RulebookFacts:
    project = min(pack.projects, key=_awkwardness)
    job = max(project.needs, key=lambda need: need.goal).job
    game = Village(pack)
    top = Top(projects=(project.id,), resources=(job,))
    opening = game.begin(Setup(seats=SEATS, seed="rulebook", top=top)).state
    return RulebookFacts(cards, _turn(game, opening, project, job), _closing(game, opening, project))


def _awkwardness(project: Project) -> tuple[bool, bool, int, int]:
    """Ranks a project as an example.

    A good one is small, yet has room for everyone and takes more than a turn.
    """
    tokens = sum(len(_positions(need)) for need in project.needs)
    return tokens < SEATS, project.goal <= TOP_POSITION, abs(len(project.needs) - 2), project.goal


def _turn(game: Village, state: State, project: Project, job: str) -> Turn:
    steps: list[tuple[Fact, int]] = []

    def play(move: Start | Contribute | Point | Settle | EndTurn) -> None:
        nonlocal state
        outcome = game.play(state, move)
        cost = (
            state.action_points - outcome.state.action_points if isinstance(move, Start | Contribute) else 0
        )
        if steps and isinstance(steps[-1][0], TokenMoved) and isinstance(move, Point):
            steps.pop()  # the last point tells where the token ends
        steps.extend((fact, cost) for fact in outcome.happened)
        state = outcome.state

    play(Start(0, project.id, job, job))
    if Contribute(0) in game.legal_moves(state):
        play(Contribute(0))
    while state.follow_up:
        play(Point(0, project.id, job, 0))
    site = state.board[0]
    play(Settle(0))
    play(EndTurn(0))
    return Turn(tuple(steps), site)


def _closing(game: Village, state: State, project: Project) -> Closing:
    site = Site(project.id, 0, tuple(_finished_teams(project)))
    closed, grew = game.play(replace(state, board=(site,)), Settle(0)).happened
    assert isinstance(closed, ProjectClosed) and isinstance(grew, TreeGrew)
    return Closing(site, closed, grew)


def _finished_teams(project: Project) -> Iterator[Team]:
    """Fills a project's teams. The seats join in turn, from the job that the initiator started with."""
    seats = cycle(range(SEATS))
    tokens = {
        need.job: tuple(Token(next(seats), position) for position in _positions(need))
        for need in sorted(project.needs, key=lambda need: -need.goal)
    }
    return (Team(need.job, need.tracks, need.goal, tokens[need.job]) for need in project.needs)


def _positions(need: Need) -> list[int]:
    """Returns uneven positions that add up to the goal, on no more tracks than seats if possible."""
    count = max(ceil(need.goal / TOP_POSITION), min(need.tracks, need.goal, SEATS))
    positions, left = [], need.goal
    for later in reversed(range(count)):
        positions.append(min(TOP_POSITION, left - later, ceil(left / (later + 1)) + 1))
        left -= positions[-1]
    return positions


@lru_cache(maxsize=4)
def teaching_facts(pack: Pack, options: Options) -> RulebookFacts:
    """Returns the rulebook's examples for the slides, with the cards that this lesson will deal."""
    left_out = set(set_up(pack, Deal(SEATS, "", ""), options).without)
    dealt = tuple(project for project in pack.projects if project.id not in left_out)
    return rulebook_facts(replace(pack, projects=dealt))
