"""How one game's pack lies in a workbook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from workshop.box import PackT
from workshop.language import Words
from workshop.packs.columns import SheetFormat
from workshop.packs.faults import Fault
from workshop.packs.rows import Row
from workshop.rules.text import Text

Values = Mapping[str, str | int | None]  # one card's, by column name


@dataclass(frozen=True)
class Reference:
    """A sheet to look things up in, already worded. The first row is its header."""

    title: str
    widths: tuple[int, ...]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Gallery(Generic[PackT]):
    """For a game whose pack holds `pictures`. Its templates/<game>/pictures.html lets a teacher choose."""

    standard: Callable[[], Mapping[str, str]]  # the icons' names, by the pictures' ids
    give: Callable[[PackT, str, str, bytes], PackT]  # to a card: a standard picture, an image, or neither
    with_images: Callable[[PackT], Sequence[Text]]  # the names of the cards that have one


@dataclass(frozen=True)
class WorkbookFormat(Generic[PackT]):
    """`read` and `write` go by the pack's parts. A part that a file lacks stays as in the pack given."""

    layouts: tuple[SheetFormat, ...]
    read: Callable[[Mapping[str, list[Row]], PackT], PackT]
    write: Callable[[PackT, Words], Mapping[str, Sequence[Values]]]
    reference: Callable[[Words], Reference] | None
    faults: Callable[[PackT], Iterator[Fault]]
    counts: Callable[[PackT], dict[str, int]]
    credit: tuple[str, ...]  # translations' keys
    gallery: Gallery[PackT] | None = None
