"""Game records: how a game was set up, and its moves. docs/reference/records.md gives the format."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from workshop.rules.game import AnyGame, Fact, Move, Outcome, Setup
from workshop.rules.refusal import Refused

FORMAT = 1
MAX_SEED_BYTES = 150_000  # more than `simulate --seed` can be given on Linux or Windows


class Replay(Struct, frozen=True):
    """The opening and each accepted move's outcome, up to the first move that was refused."""

    moves: tuple[Move, ...]
    outcomes: tuple[Outcome[Any], ...]
    refused: Refused | None

    @property
    def state(self) -> Any:
        return self.outcomes[-1].state

    @property
    def happened(self) -> list[Fact]:
        return [fact for outcome in self.outcomes for fact in outcome.happened]


@cache
def _decoder(kinds: Any) -> msgspec.json.Decoder[Move]:
    """Returns a JSON decoder for moves, since `msgspec.convert` would study the kinds anew for every move."""
    return msgspec.json.Decoder(kinds)


def read_move(game: AnyGame, fields: object) -> Move:
    try:
        return _decoder(game.types.move).decode(msgspec.json.encode(fields))
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise Refused("record.bad_move", cause=str(error)) from error


def check_seed(seed: str) -> None:
    if len(seed.encode()) > MAX_SEED_BYTES:
        raise Refused("record.long_seed", most=MAX_SEED_BYTES)


def replay(game: AnyGame, setup: Setup, moves: Iterable[object]) -> Replay:
    applied: list[Move] = []
    outcomes = [game.begin(setup)]
    for fields in moves:
        try:
            move = read_move(game, fields)
            outcomes.append(game.play(outcomes[-1].state, move))
        except Refused as refused:
            return Replay(tuple(applied), tuple(outcomes), refused)
        applied.append(move)
    return Replay(tuple(applied), tuple(outcomes), None)


def write_record(game: str, setup: Setup, moves: Sequence[Move], own_pack: object = None) -> bytes:
    fields = {"format": FORMAT, "game": game, **msgspec.to_builtins(setup)}
    if own_pack is not None:
        fields["pack"] = own_pack
    return msgspec.json.encode({**fields, "moves": moves}) + b"\n"
