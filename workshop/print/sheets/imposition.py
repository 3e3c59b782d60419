"""Puts a kit's pieces on sheets, each back behind its own front."""

from collections.abc import Iterator, Sequence
from math import ceil

from workshop.box.kit import Cutouts, Document, Kit, Pages, Part, Piece, Size
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.grid import BAND_GAP, EDGE, PAPERS, STRIP, Grid, Line
from workshop.print.sheets.packing import Band, pack
from workshop.print.sheets.sheet import CUT, FOLD, MARK, Frame, PaperSheet, Pen, Placed, Run, alone

_RULER = Size(190, STRIP)
_CREDIT = Size(115, STRIP)
_CAPTION = Size(75, STRIP)
_TABLE_MARK = Size(4, 4)


class Calibration(Pages):
    """The calibration page. It always has its back, upright whichever edge the printer turns the sheet on."""


def impose(kit: Kit, parts: Sequence[Part], renderer: KitRenderer) -> Run:
    """Lays a kit out on sheets: what is printed once, then each table's stack, then the documents."""
    options = renderer.options
    imposer = _Imposer(kit, renderer)
    once, each = _packed(parts, options)
    sheets = [side for bands in once for side in imposer.sides(bands, None)]
    for table in range(1, options.tables + 1):
        mark = table if options.tables > 1 else None
        sheets += [side for bands in each for side in imposer.sides(bands, mark)]
    documents = [part for part in parts if isinstance(part, Document)]
    texts = [text for part in documents for text in [*part.texts] * copies(part, options)]
    return Run(renderer.say(kit.title), PAPERS[options.paper], sheets, texts, options.duplex)


def copies(part: Part, options: Options) -> int:
    return options.tables if part.per_table else 1


def count_sheets(parts: Sequence[Part], options: Options) -> int:
    """Counts the sheets of paper for all tables. A document's are an estimate."""
    once, each = _packed(parts, options)
    documents = sum(
        len(part.texts) * ceil(part.pages / (2 if options.duplex else 1)) * copies(part, options)
        for part in parts
        if isinstance(part, Document)
    )
    return len(once) + len(each) * options.tables + documents


def _packed(parts: Sequence[Part], options: Options) -> tuple[list[list[Band]], list[list[Band]]]:
    """Returns the sheets that are printed once, and those of one table. No sheet serves two tables."""
    cutouts = [part for part in parts if isinstance(part, Cutouts)]
    return (
        pack([part for part in cutouts if not part.per_table], options),
        pack([part for part in cutouts if part.per_table], options),
    )


class _Imposer:
    def __init__(self, kit: Kit, renderer: KitRenderer) -> None:
        self.kit = kit
        self.renderer = renderer
        self.options = renderer.options
        self.paper = PAPERS[renderer.options.paper]
        self._labels: dict[tuple[object, ...], Frame] = {}

    def sides(self, bands: Sequence[Band], table: int | None) -> Iterator[PaperSheet]:
        """Yields one sheet's front, and its back if that is printed."""
        placed: list[Placed] = []
        backs: list[Placed] = []
        lines: list[tuple[Pen, Sequence[Line]]] = []
        for part, pieces, grid, number, sheets in bands:
            if grid is None:
                yield from self._single(pieces[0], part.size, table)
                return
            fronts = self._fronts(part, pieces, grid)
            behind = [
                self._behind(front, Frame(piece.back, part.size, grid.bleed), part)
                for piece, front in zip(pieces, fronts, strict=True)
                if piece.back
            ]
            caption = self._label("caption", _CAPTION, f"{self.renderer.say(part.title)} · {number}/{sheets}")
            placed += [*self._marked(fronts, table), *self._strips(grid, caption)]
            (placed if grid.folded else backs).extend(behind)
            if not isinstance(part, Pages):
                lines += self._lines(grid, len(pieces))
        yield PaperSheet(self.paper, placed, lines)
        if self.options.duplex or isinstance(bands[0].part, Calibration):
            yield PaperSheet(self.paper, backs)

    def _single(self, piece: Piece, size: Size, table: int | None) -> Iterator[PaperSheet]:
        front = alone(Frame(piece.front, size, self.options.bleed))
        yield PaperSheet(front.size, self._marked(front.placed, table), bleed=front.bleed)
        if piece.back and self.options.backs != "none":
            yield alone(Frame(piece.back, size, self.options.bleed))
        elif self.options.duplex:
            yield PaperSheet(front.size, bleed=front.bleed)

    def _fronts(self, part: Cutouts, pieces: Sequence[Piece], grid: Grid) -> list[Placed]:
        whole = isinstance(part, Pages)
        centres = [(self.paper.width / 2, self.paper.height / 2)] if whole else grid.centres(len(pieces))
        return [
            Placed(Frame(piece.front, part.size, grid.bleed), x, y, 90 if grid.turned else 0)
            for piece, (x, y) in zip(pieces, centres, strict=True)
        ]

    def _lines(self, grid: Grid, count: int) -> Iterator[tuple[Pen, Sequence[Line]]]:
        # Cards that touch need a line for the scissors. With a bleed, a line would only spoil their edges.
        if not grid.bleed:
            yield CUT, grid.cuts(count)
        yield MARK, grid.marks(count)
        middle, end = self.paper.width / 2, EDGE + STRIP + 1
        if grid.neighbours[0]:
            y = grid.top - BAND_GAP / 2
            yield MARK, [Line(end, y, middle + (_CREDIT.width - _CAPTION.width) / 2, y)]
        elif grid.folded:
            yield FOLD, [Line(middle, end, middle, self.paper.height - end)]

    def _behind(self, front: Placed, back: Frame, part: Cutouts) -> Placed:
        """Places a back so that it is upright when the cut card is turned over like a page."""
        options = self.options
        if options.backs == "short-edge":
            x, y, turn = front.x, self.paper.height - front.y, 180 - front.turn
        else:
            x, y, turn = self.paper.width - front.x, front.y, -front.turn % 360
        if isinstance(part, Calibration):
            turn = 0
        elif not options.duplex:
            return Placed(back, x, y, turn)
        return Placed(back, x + options.offset_x, y + options.offset_y, turn)

    def _marked(self, fronts: Sequence[Placed], table: int | None) -> list[Placed]:
        """Returns the fronts, with the table's number in each one's bottom right corner."""
        if table is None:
            return list(fronts)
        mark = self._label("table_mark", _TABLE_MARK, table)
        marks = []
        for frame, x, y, turn in fronts:
            inset = _TABLE_MARK.width / 2 + min(1.4, frame.size.width / 40)
            right, down = frame.size.width / 2 - inset, frame.size.height / 2 - inset
            marks.append(
                Placed(mark, x - down, y + right, turn) if turn else Placed(mark, x + right, y + down)
            )
        return [*fronts, *marks]

    def _strips(self, grid: Grid, caption: Frame) -> list[Placed]:
        """Places the ruler in one margin, and the credit and caption in the opposite one.

        Below another band there is only the caption, at the end of the line that parts them.
        """
        if grid.neighbours[0]:
            return [Placed(caption, (self.paper.width + _CREDIT.width) / 2, grid.top - BAND_GAP / 2)]
        near = EDGE + STRIP / 2
        length, across = reversed(self.paper) if grid.strips_at_sides else self.paper
        strips = [
            (self._label("ruler", _RULER, self.renderer.say("print.ruler")), 0, across - near),
            (self._label("credit", _CREDIT, self.renderer.say(self.kit.credit)), -_CAPTION.width / 2, near),
            (caption, _CREDIT.width / 2, near),
        ]
        if grid.strips_at_sides:
            return [Placed(frame, across - out, length / 2 + along, 90) for frame, along, out in strips]
        return [Placed(frame, length / 2 + along, out) for frame, along, out in strips]

    def _label(self, macro: str, size: Size, text: object) -> Frame:
        """Returns a label, which is made once however many sheets and tables carry it."""
        if (macro, text) not in self._labels:
            face = self.renderer.face(macro, f"print/labels.html:{macro}", text, ground="none")
            self._labels[macro, text] = Frame(face, size)
        return self._labels[macro, text]
