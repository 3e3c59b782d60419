"""A discussion question, and the fact about this class that leads to it."""

from msgspec import Struct

from workshop.rules.text import Text
from workshop.short_names import cut

_WIDEST_NAME = 20  # ems


class DiscussionQuestion(Struct, frozen=True):
    """A discussion question. It is worded by `<key>.fact`, with `details`, and `<key>.ask`."""

    key: str
    details: dict[str, object] = {}


def brief(name: Text) -> Text:
    """Shortens a card's name so that a sentence about it fits a slide."""
    return Text(zh=cut(name.zh, _WIDEST_NAME), en=cut(name.en, _WIDEST_NAME))
