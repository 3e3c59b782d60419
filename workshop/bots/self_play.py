"""Bots playing any game among themselves."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from workshop.box.bots import Bot, Played, Suggestion
from workshop.rules.game import AnyGame, Fact, LastRound, Move, Setup, Wait

LONGEST = 60  # rounds: a game that has not ended by itself by then is taken to be one that cannot


def at_random(pack: Any, view: Any, happened: Sequence[Fact], seed: str) -> Suggestion:
    """Suggests any legal move. Bots are measured against this."""
    return Suggestion(Random(seed).choice(view.moves), "simulate.at_random")


def self_play(game: AnyGame, pack: Any, setup: Setup, bots: Sequence[Bot], rounds: int = LONGEST) -> Played:
    """Plays a whole game with a bot in each seat. If it has rounds, the last is called after `rounds`."""
    *_, played = steps(game, pack, setup, bots, rounds)
    return played


def steps(game: AnyGame, pack: Any, setup: Setup, bots: Sequence[Bot], rounds: int) -> Iterator[Played]:
    """Yields the game so far, at the opening and after each move."""
    opening = game.begin(setup)
    played = Played(setup, opening.state, list(opening.happened))
    yield played
    while wait := game.awaited(played.state):
        pace = game.pace(played.state)
        move: Move
        if (
            pace
            and pace.turns_done >= (rounds - 1) * setup.seats
            and LastRound() in game.room_moves(played.state)
        ):
            move, played.cut_short = LastRound(), True
        else:
            move = _next_move(game, pack, played, bots, wait)
        outcome = game.play(played.state, move)
        played.state = outcome.state
        played.moves.append(move)
        played.happened += outcome.happened
        yield played


def _next_move(game: AnyGame, pack: Any, played: Played, bots: Sequence[Bot], wait: Wait) -> Move:
    """Returns the next bot's move. Seats that may speak up, as with a signal, go before the awaited one."""
    order = sorted(range(len(bots)), key=lambda seat: seat in wait.seats)
    if wait.together:
        order = [Random(f"{played.setup.seed}/order/{len(played.moves)}").choice(wait.seats)]
    for seat in order:
        view = game.view(played.state, seat)
        seed = f"{played.setup.seed}/bot/{seat}/{len(played.moves)}"
        if view.moves and (suggestion := bots[seat](pack, view, played.happened, seed)):
            return suggestion.move
    raise AssertionError("an awaited bot must move")
