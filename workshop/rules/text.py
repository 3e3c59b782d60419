"""Words that a pack carries. The rules pass them along and never read them."""

from msgspec import Struct


class Text(Struct, frozen=True):
    zh: str
    en: str
