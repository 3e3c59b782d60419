"""What a kit is made of. A game describes its parts, and `workshop.print` puts them on paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from workshop.language import Language, Words

PackT = TypeVar("PackT")


class Size(NamedTuple):
    """A width and a height, in mm."""

    width: float
    height: float


POINTS_PER_MM = 72 / 25.4
POKER_CARD = Size(63, 88)
TOKEN = Size(15, 15)
# The most that fits both papers beside the ruler. A wide page is turned on its side.
PAGE = Size(190, 255)


@dataclass(frozen=True, eq=False)
class Face:
    """One side of something. It is laid out once, however often it is printed.

    Preflight calls it by its `id`. `ground` is the theme's colour that fills its corners and its bleed.
    One that shows anything of a student's must be `private`, which keeps it out of the cache.
    """

    id: str
    draw: Callable[[], str]
    ground: str = "white"
    private: bool = False

    @cached_property
    def html(self) -> str:
        return self.draw()

    def __reduce__(self) -> tuple[type["Face"], tuple[object, ...]]:
        """Pickles the face as its finished HTML, for another process."""
        return type(self), (self.id, partial(str, self.html), self.ground, self.private)


@dataclass(frozen=True)
class Piece:
    front: Face
    back: Face | None = None
    copies: int = 1


@dataclass(frozen=True)
class Cutouts:
    """Pieces of one size, printed edge to edge between crop marks: tokens, mats, aids.

    `name` chooses a part in `--parts`, and `title` is its translation key.
    """

    name: str
    title: str
    size: Size
    pieces: Sequence[Piece]
    per_table: bool = True

    @property
    def count(self) -> int:
        return sum(piece.copies for piece in self.pieces)

    @property
    def backed(self) -> bool:
        return any(piece.back for piece in self.pieces)


class Deck(Cutouts):
    """A set of cards. Only decks take a bleed, go one to a page, and are exported to Tabletop Simulator."""


class Extras(Cutouts):
    """Pieces that no game needs, so the complete kit leaves them out: blank cards."""


class Pages(Cutouts):
    """Pieces that have a sheet each and are not cut out: a board, a poster."""


@dataclass(frozen=True)
class Document:
    """Text that flows over as many pages as it needs. Each of `texts` begins a new sheet.

    `pages` is about how long each is, for counting sheets without laying it out.
    """

    name: str
    title: str
    texts: Sequence[Face]
    pages: int
    per_table: bool = True


Part = Cutouts | Document


@dataclass(frozen=True)
class Kit:
    """A game's printable kit. `title`, `credit` (a line on every sheet) and `about` are translation keys.

    A kit with `about`, its paragraphs of credits, gets a cover with the icon `art`.
    An edition's has the key of its `byline` too.
    `stylesheets` are names in `templating.static_files`.
    """

    title: str
    credit: str
    stylesheets: Sequence[str]
    parts: Sequence[Part]
    about: Sequence[str] = ()
    art: str = "village"
    byline: str = ""


class FaceMaker(Protocol):
    """Turns a game's macros into faces, in the kit's language or languages."""

    languages: tuple[Language, ...]  # Chinese first
    words: list[Words]  # one for each language

    def face(
        self,
        id: str,
        macro: str,
        *arguments: object,
        ground: str = "white",
        language: Language | None = None,
        private: bool = False,
    ) -> Face:
        """Makes a face of a macro, named as in "village/cards.html:card".

        Its `t` speaks `language`, or else the kit's first.
        """


class TextBox(NamedTuple):
    """The room for a text on a card, at the smallest type that the card uses."""

    ems: float
    lines: int
    weight: int
    shared: float | None = None  # the width in ems for two languages on one line


class Sample(NamedTuple):
    """One card as the kit prints it. One that `flows` is part of a document, and as high as it needs."""

    face: Face
    size: Size
    flows: bool = False


@dataclass(frozen=True)
class KitFormat(Generic[PackT]):
    """How one game is printed. `text_boxes` go by a pack's part and a card's field; other texts flow.

    `compact` makes a kit of the same parts on less paper, if the game has one.
    `sample` draws one card of a pack that may still have faults: by its part and index, and whether compact.
    A row for which it gives None is shown by the kit's cover.
    """

    make: Callable[[PackT, FaceMaker], Kit]
    sample: Callable[[PackT, FaceMaker, str, int, bool], Sample | None]
    text_boxes: Mapping[tuple[str, str], TextBox] = field(default_factory=dict)
    compact: Callable[[PackT, FaceMaker], Kit] | None = None
