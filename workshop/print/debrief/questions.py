"""A discussion question, and the fact about this class that leads to it."""

from unicodedata import east_asian_width

from msgspec import Struct

from workshop.rules.text import Text

_WIDEST_NAME = 36  # letters, of which a Chinese character is two


class Question(Struct, frozen=True):
    """Worded by `<key>.fact`, with `details`, and `<key>.ask`."""

    key: str
    details: dict[str, object] = {}


def brief(name: Text) -> Text:
    """A card's name, cut so that a sentence about it fits a slide."""
    return Text(zh=_cut(name.zh), en=_cut(name.en))


def _cut(name: str) -> str:
    width = 0
    for index, letter in enumerate(name):
        width += 1 + (east_asian_width(letter) in "WF")
        if width > _WIDEST_NAME:
            return name[:index].rstrip() + "…"
    return name
