"""Reading a record of any game on the shelf. docs/records.md gives the format."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from workshop.language import Words
from workshop.packs.box import AnyBox
from workshop.packs.files import check_pack
from workshop.packs.shelf import BOXES
from workshop.rules.game import AnyGame, Setup
from workshop.rules.record import FORMAT, Replay, replay
from workshop.rules.refusal import Refused

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
T = TypeVar("T")


class _Format(Struct):
    format: int


class _Envelope(Struct):
    game: str
    moves: list[Any]
    pack: Any = None


@dataclass(frozen=True)
class Record:
    """The moves are as the file has them, so that a replay can go as far as the first bad one."""

    box: AnyBox
    pack: Any
    game: AnyGame
    setup: Setup
    moves: list[Any]

    def names(self, words: Words) -> list[str]:
        """A record names no players."""
        return [words("common.seat", n=seat + 1) for seat in range(self.setup.seats)]

    def replay(self) -> Replay:
        """Raises `Refused` if the game cannot be set up."""
        return replay(self.game, self.setup, self.moves)


def read_record(source: Path | bytes) -> Record:
    fields = _parse(source if isinstance(source, bytes) else _read(source))
    if (version := _convert(fields, _Format).format) != FORMAT:
        raise Refused("record.format", found=version, known=FORMAT)
    envelope = _convert(fields, _Envelope)
    if envelope.game not in BOXES:
        raise Refused("record.game", found=envelope.game, known=list(BOXES))
    box = BOXES[envelope.game]
    if envelope.pack is None:
        pack = box.standard_pack()
    else:
        pack = _convert(envelope.pack, box.pack_type, "record.bad_pack")
        check_pack(box.name, pack)
    game = box.rules["phones"](pack)
    return Record(box, pack, game, _convert(fields, game.types.setup), envelope.moves)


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
        json.dumps(
            fields, ensure_ascii=False
        ).encode()  # JSON can spell half a character, which no seed can hold
    except json.JSONDecodeError as error:
        raise Refused("record.not_json", line=error.lineno, column=error.colno, cause=error.msg) from error
    except UnicodeError as error:
        raise Refused("record.not_unicode") from error
    except (RecursionError, ValueError) as error:
        raise Refused("record.bad_field", cause=str(error)) from error
    return fields


def _convert(fields: object, kind: type[T], reason: str = "record.bad_field") -> T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise Refused(reason, cause=str(error)) from error
