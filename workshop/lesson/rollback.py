"""Putting a lesson back as it was, in place, so that a table or a player that someone holds stays true."""

from msgspec import Struct, json

from workshop.model.lesson import Lesson


class Checkpoint:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._saved = lesson, json.encode(lesson)
        self._clock, self._players, self._tables = lesson.clock, dict(lesson.players), dict(lesson.tables)

    def restore(self) -> None:
        saved = json.decode(self._saved, type=Lesson)
        _copy(saved.clock, self._clock)
        for id, player in self._players.items():
            _copy(saved.players[id], player)
        for number, table in self._tables.items():
            _copy(saved.tables[number], table)
        saved.clock, saved.players, saved.tables = self._clock, self._players, self._tables
        _copy(saved, self._lesson)


def _copy(source: Struct, target: Struct) -> None:
    for field in source.__struct_fields__:
        setattr(target, field, getattr(source, field))
