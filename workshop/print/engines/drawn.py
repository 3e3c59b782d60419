"""What WeasyPrint or a browser gives back for a run's faces."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workshop.print.preflight import Fault
from workshop.print.sheets.sheet import Item


class Drawing(NamedTuple):
    """The pages of a PDF that show one frame or text. Their lengths are `zoom` times those on paper."""

    pdf: bytes
    first: int
    length: int = 1
    end: float = 0  # of a block: mm from the top of its last page
    zoom: int = 1


@dataclass(frozen=True)
class Drawn:
    """The drawings of a run's faces. With any `faults`, some are missing."""

    drawings: dict[Item, Drawing] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
