"""Positions and games for the Village's tests."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from workshop.games.village.pack import standard_pack
from workshop.rules.game import LastRound, Timeout
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.rules.village.cards import Effect, Event
from workshop.rules.village.game import Village
from workshop.rules.village.moves import Done, NextEvent, Settle
from workshop.rules.village.setup import Setup
from workshop.rules.village.state import Player, Site, Token
from workshop.rules.village.terms import Tree

PACK = standard_pack()
GAME = Village(PACK)


def _event(number, effect):
    return Event(f"own_{number}", Text("自訂", "Own"), effect, 2)


# Other amounts, copies and combinations than the standard cards have.
OWN_PACK = replace(
    PACK,
    projects=tuple(project for project in PACK.projects if project.initiator_points < 8),
    forces=tuple(
        replace(force, count=3, effect=replace(force.effect, amount=force.effect.amount * 2, category=None))
        for force in PACK.forces
    ),
    events=PACK.events[3:6]
    + tuple(
        _event(number, effect)
        for number, effect in enumerate(
            [
                Effect("raise_all", 3),
                Effect("drop_all", 2, "gov"),
                Effect("start_discount", 4),
                Effect("head_start", 6, job="writer"),
                Effect("token_bonus", 3),
                Effect("board_room", 3),
                Effect("project_hand", 4),
                Effect("extra_recruits", 3),
                Effect("catch_up", 9),
            ]
        )
    ),
)


def site(project, initiator=0, under=(), **tokens):
    """site("mask_map", official=[(0, 4)]) has seat 0's token at 4 on the first official's track."""
    built = replace(Site.empty(PACK.project[project], initiator), under=under)
    for job, placed in tokens.items():
        for token in placed:
            built = built.joined(job, Token(*token))
    return built


def position(*board, projects=(), resources=(), tokens=10, event=None, tree=None, **fields):
    """Seat 0 of three is to act, with this hand."""
    state = GAME.begin(Setup(seats=3, seed="position")).state
    me = Player(tuple(sorted(projects)), tuple(sorted(resources)), tokens)
    tally = replace(state.tally, event=event, tree=tree or Tree())
    return replace(state, board=board, tally=tally, players=(me, *state.players[1:]), **fields)


def after(state, *moves, game=GAME):
    for move in moves:
        state = game.play(state, move).state
    return state


def turn_over(state, event):
    """The outcome of the move that ends the round, with this event next."""
    return GAME.play(replace(after(state, NextEvent(event)), turn=len(state.players) - 1), Timeout())


def refusal(state, move, game=GAME):
    with pytest.raises(Refused) as caught:
        game.play(state, move)
    return caught.value


@cache
def random_game(seed, seats, own_cards=False, together=False):
    """The game, its setup, and each step as (state before, move, outcome). Players rarely stop early."""
    game, dice = Village(OWN_PACK) if own_cards else GAME, Random(seed)
    setup = Setup(seats=seats, seed=str(seed), turns="together" if together else "in_order")
    state, steps = game.begin(setup).state, []
    while game.awaited(state):
        moves = game.legal_moves(state)
        move = dice.choices(moves, [0.05 if isinstance(move, Settle | Done) else 1 for move in moves])[0]
        if dice.random() < 0.02:
            move = dice.choice([Timeout(), game.room_moves(state)[-1]])
        if state.tally.round == 9 and not state.tally.last_round:
            move = LastRound()
        outcome = game.play(state, move)
        steps.append((state, move, outcome))
        state = outcome.state
    return game, setup, steps
