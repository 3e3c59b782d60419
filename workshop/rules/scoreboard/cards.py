"""The teacher's list of events."""

from msgspec import Struct

from workshop.rules.text import Text


class Event(Struct, frozen=True):
    name: Text
    about: Text

    @property
    def id(self) -> str:
        return self.name.en


class Pack(Struct, frozen=True, cache_hash=True):
    events: tuple[Event, ...]
