"""How a game turns a class's ideas into cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

from msgspec import Struct

from workshop.box.kit import TextBox
from workshop.rules.text import Text

PackT = TypeVar("PackT")
CardSize = Literal["small", "medium", "large"]
SIZES: tuple[CardSize, ...] = get_args(CardSize)


class Idea(Struct, frozen=True, omit_defaults=True):
    """All that a student chooses about a card. Lessons store it, so a field added here needs a default."""

    name: str = ""
    about: str = ""
    category: str = ""
    jobs: tuple[str, ...] = ()
    size: CardSize = "small"
    picture: str = ""  # a standard picture's id, or an image's file name


class Made(Struct, frozen=True, cache_hash=True):
    """An idea as it goes into a pack."""

    id: str
    idea: Idea
    credit: Text | None = None
    image: bytes = b""


class Heading(NamedTuple):
    """What an edition is called, whose it is, and its licence."""

    title: Text
    author: Text | None
    licence: str


@dataclass(frozen=True, kw_only=True)
class Making(Generic[PackT]):
    """The game draws such cards with `face` and `art` in templates/<game>/making.html."""

    categories: Callable[[PackT], Mapping[str, Text]]  # by id, which is also its icon's name
    jobs: Callable[[PackT], Mapping[str, Text]]  # likewise
    job_counts: range  # how many a card needs
    pictures: Callable[[], Mapping[str, tuple[str, Text]]]  # each standard one's icon and name, by its id
    boxes: Mapping[str, TextBox]  # by an idea's field: room that the card has in every size of kit
    add: Callable[[PackT, Sequence[Made]], PackT]  # keeps every card that the pack has
    inherited: Callable[[PackT], Sequence[Made]]  # a pack's cards that name their makers, to be remixed
    heading: Callable[[PackT], Heading | None]
    edition: Callable[[PackT, Sequence[Made], Heading], PackT]  # the cards, filled up from the pack
