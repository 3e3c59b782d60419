"""A printed page, as the PDF and the browser's page both draw it. Lengths are mm from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workshop.box.kit import Face, Size
from workshop.print.sheets.grid import Line


class Frame(NamedTuple):
    """A face at its size."""

    face: Face
    size: Size
    bleed: float = 0

    @property
    def outer(self) -> Size:
        return Size(self.size.width + 2 * self.bleed, self.size.height + 2 * self.bleed)


Item = Frame | Face  # what an engine draws: a frame, or a text that flows over pages


def face_of(item: Item) -> Face:
    return item.face if isinstance(item, Frame) else item


class Placed(NamedTuple):
    """A frame with its centre at x, y, turned clockwise by a multiple of 90 degrees."""

    frame: Frame
    x: float
    y: float
    turn: int = 0


class Pen(NamedTuple):
    width: float
    grey: float
    dash: float = 0

    @property
    def colour(self) -> str:
        return "#" + f"{int(self.grey * 255):02x}" * 3


CUT = Pen(0.1, 0.45)
MARK = Pen(0.2, 0)
FOLD = Pen(0.2, 0, dash=2)


@dataclass(frozen=True)
class PaperSheet:
    """One side of the paper. `bleed` is set where the page is a single card, to be trimmed by that much."""

    size: Size
    placed: Sequence[Placed] = ()
    lines: Sequence[tuple[Pen, Sequence[Line]]] = ()
    bleed: float = 0


@dataclass(frozen=True)
class Run:
    """Everything in one job: sheets, then flowing texts. A text is listed once for each copy."""

    title: str
    paper: Size
    sheets: Sequence[PaperSheet]
    texts: Sequence[Face] = ()
    duplex: bool = False

    @property
    def frames(self) -> list[Frame]:
        return list(dict.fromkeys(placed.frame for sheet in self.sheets for placed in sheet.placed))

    @property
    def faces(self) -> list[Face]:
        return list(dict.fromkeys(map(face_of, self.items)))

    @property
    def items(self) -> list[Item]:
        return [*self.frames, *dict.fromkeys(self.texts)]

    def only(self, items: Sequence[Item]) -> "Run":
        """Returns a run that draws just these."""
        sheets = [alone(item) for item in items if isinstance(item, Frame)]
        return Run(self.title, self.paper, sheets, [item for item in items if isinstance(item, Face)])


def alone(frame: Frame) -> PaperSheet:
    """Returns a page that is just this frame."""
    outer = frame.outer
    return PaperSheet(outer, [Placed(frame, outer.width / 2, outer.height / 2)], bleed=frame.bleed)
