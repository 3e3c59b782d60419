"""What WeasyPrint or a browser gives back for a run's faces."""

from dataclasses import dataclass

from workshop.print.preflight import Fault


@dataclass(frozen=True)
class Drawn:
    """A PDF with a page for each frame, then each text's pages, which `lengths` counts.

    With any `faults`, the PDF is empty. Its lengths are `zoom` times those on paper.
    """

    pdf: bytes
    lengths: list[int]
    faults: list[Fault]
    zoom: int = 1
