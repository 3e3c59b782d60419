"""How one game's pack lies in a workbook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from workshop.box.columns import SheetFormat, Vocabulary
from workshop.box.faults import Fault
from workshop.language import Words
from workshop.rules.text import Text

PackT = TypeVar("PackT")
Values = Mapping[str, str | int | None]  # one card's, by column name


class CardRow(Protocol):
    """Reads one card's cells, by column name.

    A cell that cannot be read adds a fault and gives a stand-in, so that the others are still checked.
    """

    cells: Mapping[str, str]

    def typed(self, column: str) -> str: ...

    def text(self, name: str) -> Text: ...

    def has_text(self, name: str) -> bool: ...

    def whole(self, column: str, *, blank: int | None = None, stand_in: int = 0) -> int: ...

    def choice(self, column: str, among: Vocabulary, *, required: bool = False) -> str | None: ...

    def fault(self, column: str, reason: str, /, **details: object) -> None: ...

    def give_up(self, column: str, reason: str, /, **details: object) -> None:
        """Adds a fault, unless this cell has been given up on already."""

    def note(self, column: str, reason: str) -> None: ...


@dataclass(frozen=True)
class Reference:
    """A sheet to look things up in, already worded. The first row is its header."""

    title: str
    widths: tuple[int, ...]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Gallery(Generic[PackT]):
    """How a game's cards take pictures. The editor offers them on sheets with a `picture` column."""

    standard: Callable[[], Mapping[str, str]]  # the icons' names, by the pictures' ids
    give: Callable[[PackT, str, str, bytes], PackT]  # to a card: a standard picture, an image, or neither
    chosen: Callable[[PackT], Mapping[str, str]]  # by card: a standard picture's id, or an image's file name
    of_row: Callable[[Mapping[str, str]], str]  # from a row's cells in the editor, which card those two mean
    with_images: Callable[[PackT], Sequence[Text]]  # the names of the cards that have one
    count: Callable[[PackT], int]  # of the cards that were given a picture of either kind
    # Gives the cards that were read from these rows the images that their `picture` cells name.
    attach: Callable[[PackT, Mapping[str, list[CardRow]], Callable[[CardRow], bytes | None]], PackT]


def _nothing_more(pack: object, words: Words) -> Sequence[str]:
    return ()


@dataclass(frozen=True)
class WorkbookFormat(Generic[PackT]):
    """How a game's pack is read from a workbook and written to one.

    `read` and `write` go by the pack's parts. A part that a file lacks stays as in the pack given.
    """

    layouts: tuple[SheetFormat, ...]
    read: Callable[[Mapping[str, list[CardRow]], PackT], PackT]
    write: Callable[[PackT, Words], Mapping[str, Sequence[Values]]]
    reference: Callable[[Words], Reference] | None
    faults: Callable[[PackT], Iterator[Fault]]
    counts: Callable[[PackT], dict[str, int]]
    credit: tuple[str, ...]  # translations' keys
    gallery: Gallery[PackT] | None = None
    about: Callable[[PackT, Words], Sequence[str]] = _nothing_more  # what a summary says besides the counts
