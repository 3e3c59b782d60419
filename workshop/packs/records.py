"""Reading a record of any game that is played on devices. docs/reference/records.md gives the format."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from workshop.box import AnyBox, Boxes
from workshop.box.columns import MAX_TEXT
from workshop.language import Words
from workshop.packs.checks import MAX_CARDS
from workshop.packs.files import check_pack
from workshop.rules.game import AnyGame, Setup
from workshop.rules.record import FORMAT, Replay, check_seed, replay
from workshop.rules.refusal import Refused

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MOVES = 30_000
MAX_DIGITS = 100
MAX_DEPTH = 20
IMAGE = re.compile(r"pack\.pictures\[\d+]\.image")  # the pack's checks give it a limit of its own
T = TypeVar("T")


class _Format(Struct):
    format: int


class _Envelope(Struct):
    game: str
    moves: list[Any]
    pack: Any = None


@dataclass(frozen=True)
class Record:
    """A game's record.

    The moves are as the file has them, so that a replay can go as far as the first bad one.
    """

    box: AnyBox
    pack: Any
    game: AnyGame
    setup: Setup
    moves: list[Any]

    def names(self, words: Words) -> list[str]:
        """Returns a name for each seat, since a record names no players."""
        return [words("common.seat", n=seat + 1) for seat in range(self.setup.seats)]

    def replay(self) -> Replay:
        """Replays the moves. Raises `Refused` if the game cannot be set up."""
        return replay(self.game, self.setup, self.moves)


def read_record(boxes: Boxes, source: Path | bytes) -> Record:
    fields = _parse(source if isinstance(source, bytes) else _read(source))
    if (version := _convert(fields, _Format).format) != FORMAT:
        raise Refused("record.format", found=version, known=FORMAT)
    envelope = _convert(fields, _Envelope)
    _check_size(envelope.game, "game")
    recorded = [game for game, box in boxes.items() if "phones" in box.rules]
    if envelope.game not in recorded:
        raise Refused("record.game", found=envelope.game, known=recorded)
    box = boxes[envelope.game]
    _check_moves(envelope.moves)
    if envelope.pack is None:
        pack = box.standard_pack()
    else:
        _check_size(envelope.pack, "pack")
        pack = _convert(envelope.pack, box.pack_type, "record.bad_pack")
        check_pack(box, pack)
    game = box.rules["phones"](pack)
    setup = _convert(fields, game.types.setup)
    _check_setup(setup)
    return Record(box, pack, game, setup, envelope.moves)


def _check_moves(moves: list[Any]) -> None:
    if len(moves) > MAX_MOVES:
        raise Refused("record.long_list", field="moves", most=MAX_MOVES)
    for index, move in enumerate(moves):
        _check_size(move, f"moves[{index}]")


def _check_setup(setup: Setup) -> None:
    check_seed(setup.seed)
    for name, value in msgspec.to_builtins(setup).items():
        if not isinstance(value, str | int):  # a lesson's options may hold any number
            _check_size(value, name)


def _check_size(value: object, field: str, depth: int = 1) -> None:
    """Refuses a value larger than a pack can hold, so that the rules never work on, or quote, a megabyte."""
    if depth > MAX_DEPTH:
        raise Refused("record.too_deep", field=field, most=MAX_DEPTH)
    match value:
        case str() if len(value) > MAX_TEXT and not IMAGE.fullmatch(field):
            raise Refused("record.long_text", field=field, most=MAX_TEXT)
        case int() if abs(value) >= 10**MAX_DIGITS:
            raise Refused("record.long_number", field=field, most=MAX_DIGITS)
        case list() | tuple() if len(value) > MAX_CARDS:
            raise Refused("record.long_list", field=field, most=MAX_CARDS)
        case list() | tuple():
            for index, item in enumerate(value):
                _check_size(item, f"{field}[{index}]", depth + 1)
        case dict():
            for name, item in value.items():
                _check_size(name, field, depth)
                _check_size(item, f"{field}.{name}", depth + 1)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused("file.unreadable", file=str(path), cause=error.strerror) from error


def _parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise Refused("record.too_large", n=MAX_MEGABYTES)
    try:
        fields = json.loads(data)
        # JSON can spell half a character, which no seed can hold.
        json.dumps(fields, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Refused("record.not_json", line=error.lineno, column=error.colno, cause=error.msg) from error
    except UnicodeError as error:
        raise Refused("record.not_unicode") from error
    except RecursionError as error:
        raise Refused("record.too_deep", field="JSON", most=MAX_DEPTH) from error
    except ValueError as error:  # Python will not read a number with thousands of digits
        raise Refused("record.long_number", field="JSON", most=MAX_DIGITS) from error
    return fields


def _convert(fields: object, kind: type[T], reason: str = "record.bad_field") -> T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise Refused(reason, cause=str(error)) from error
