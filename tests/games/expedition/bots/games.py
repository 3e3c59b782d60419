"""Positions for the solver's tests, and exhaustive search through the real engine."""

from workshop.games.expedition.pack import standard_pack
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.game import Expedition
from workshop.rules.expedition.moves import HandOver, Play

GAME = Expedition(standard_pack())


def begin(mission, seats, seed="test", **fields):
    return GAME.begin(Setup(seats=seats, seed=seed, mission=mission, **fields)).state


def after(state, moves, game=GAME):
    for move in moves:
        state = game.play(state, move).state
    return state


def won(state):
    return bool(GAME.result(state).winners)


def shared_at_random(state, chance):
    while state.phase != "play":
        state = after(state, [chance.choice(GAME.legal_moves(state))])
    return state


def deciding_moves(state):
    return [move for move in GAME.legal_moves(state) if isinstance(move, Play | HandOver)]


def can_win(state, lost=None):
    lost = set() if lost is None else lost
    if state.ending is not None:
        return won(state)
    key = state.hands, state.trick, state.tasks, state.handed_over
    if key in lost:
        return False
    lost.add(key)
    return any(can_win(after(state, [move]), lost) for move in deciding_moves(state))
