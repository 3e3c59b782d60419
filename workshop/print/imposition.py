"""Puts a kit's pieces on sheets, each back behind its own front."""

from collections.abc import Iterator, Sequence
from math import ceil

from workshop.print.grid import EDGE, PAPERS, STRIP, Grid, Line, best_grid
from workshop.print.kit import Cutouts, Deck, Document, Kit, Pages, Part, Piece, Size
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheet import CUT, FOLD, MARK, Frame, PaperSheet, Placed, Run, alone
from workshop.rules.refusal import Refused

_RULER = Size(190, STRIP)
_CREDIT = Size(115, STRIP)
_CAPTION = Size(75, STRIP)
_TABLE_MARK = Size(4, 4)


class Calibration(Pages):
    """Always has its back, upright on its page whichever edge the printer turns the sheet on."""


def impose(kit: Kit, parts: Sequence[Part], renderer: KitRenderer) -> Run:
    """What is printed once comes first, then each table's stack, then the documents, for plain paper."""
    options = renderer.options
    imposer = _Imposer(kit, renderer)
    cutouts = [part for part in parts if isinstance(part, Cutouts)]
    sheets = [sheet for part in cutouts if not part.per_table for sheet in imposer.sheets(part, None)]
    for table in range(1, options.tables + 1):
        mark = table if options.tables > 1 else None
        sheets += [sheet for part in cutouts if part.per_table for sheet in imposer.sheets(part, mark)]
    documents = [part for part in parts if isinstance(part, Document)]
    texts = [text for part in documents for text in [*part.texts] * copies(part, options)]
    return Run(renderer.say(kit.title), PAPERS[options.paper], sheets, texts, options.duplex)


def copies(part: Part, options: Options) -> int:
    return options.tables if part.per_table else 1


def count_sheets(part: Part, options: Options) -> int:
    """Sheets of paper for all tables. A document's are an estimate."""
    if isinstance(part, Document):
        each = len(part.texts) * ceil(part.pages / (2 if options.duplex else 1))
    else:
        each = ceil(part.count / _room(part, options))
    return each * copies(part, options)


def _singly(part: Cutouts, options: Options) -> bool:
    return options.one_per_page and isinstance(part, Deck)


def _room(part: Cutouts, options: Options) -> int:
    return 1 if _singly(part, options) or isinstance(part, Pages) else _grid(part, options).room


def _grid(part: Cutouts, options: Options) -> Grid:
    backed = any(piece.back for piece in part.pieces)
    grid = best_grid(
        PAPERS[options.paper],
        part.size,
        bleed=options.bleed if isinstance(part, Deck) else 0,
        folded=backed and options.backs == "fold" and not isinstance(part, Pages),
        offset=Size(options.offset_x, options.offset_y) if backed and options.duplex else Size(0, 0),
    )
    if not grid.room:
        raise Refused("print.too_large", part=part.name)
    return grid


class _Imposer:
    def __init__(self, kit: Kit, renderer: KitRenderer) -> None:
        self.kit = kit
        self.renderer = renderer
        self.options = renderer.options
        self.paper = PAPERS[renderer.options.paper]
        self._labels: dict[tuple[object, ...], Frame] = {}

    def sheets(self, part: Cutouts, table: int | None) -> Iterator[PaperSheet]:
        pieces = [piece for piece in part.pieces for _ in range(piece.copies)]
        if _singly(part, self.options):
            for piece in pieces:
                yield from self._single(piece, part.size, table)
            return
        grid, room = _grid(part, self.options), _room(part, self.options)
        for number, start in enumerate(range(0, len(pieces), room), 1):
            caption = f"{self.renderer.say(part.title)} · {number}/{ceil(len(pieces) / room)}"
            yield from self._sheet(part, pieces[start : start + room], grid, table, caption)

    def _single(self, piece: Piece, size: Size, table: int | None) -> Iterator[PaperSheet]:
        front = alone(Frame(piece.front, size, self.options.bleed))
        yield PaperSheet(front.size, self._marked(front.placed, table), bleed=front.bleed)
        if piece.back and self.options.backs != "none":
            yield alone(Frame(piece.back, size, self.options.bleed))
        elif self.options.duplex:
            yield PaperSheet(front.size, bleed=front.bleed)

    def _sheet(
        self, part: Cutouts, pieces: Sequence[Piece], grid: Grid, table: int | None, caption: str
    ) -> Iterator[PaperSheet]:
        whole = isinstance(part, Pages)
        centres = [(self.paper.width / 2, self.paper.height / 2)] if whole else grid.centres(len(pieces))
        fronts = [
            Placed(Frame(piece.front, part.size, grid.bleed), x, y, 90 if grid.turned else 0)
            for piece, (x, y) in zip(pieces, centres, strict=True)
        ]
        backs = [
            self._behind(front, Frame(piece.back, part.size, grid.bleed), part)
            for piece, front in zip(pieces, fronts, strict=True)
            if piece.back
        ]
        placed = [*self._marked(fronts, table), *self._strips(grid, caption)]
        # Cards that touch need a line for the scissors. With a bleed, a line would only spoil their edges.
        lines = [] if whole or grid.bleed else [(CUT, grid.cuts(len(pieces)))]
        if not whole:
            lines.append((MARK, grid.marks(len(pieces))))
        if grid.folded:
            middle, end = self.paper.width / 2, EDGE + STRIP + 1
            lines.append((FOLD, [Line(middle, end, middle, self.paper.height - end)]))
            placed += backs
        yield PaperSheet(self.paper, placed, lines)
        if self.options.duplex or isinstance(part, Calibration):
            yield PaperSheet(self.paper, backs)

    def _behind(self, front: Placed, back: Frame, part: Cutouts) -> Placed:
        """Where the back goes, so that it is upright when the cut card is turned over like a page."""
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
        """The fronts, with the table's number in each one's bottom right corner."""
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

    def _strips(self, grid: Grid, caption: str) -> list[Placed]:
        """The ruler in one margin, and the credit and caption in the opposite one."""
        near = EDGE + STRIP / 2
        length, across = reversed(self.paper) if grid.strips_at_sides else self.paper
        strips = [
            (self._label("ruler", _RULER, self.renderer.say("print.ruler")), 0, across - near),
            (self._label("credit", _CREDIT, self.renderer.say(self.kit.credit)), -_CAPTION.width / 2, near),
            (self._label("caption", _CAPTION, caption), _CREDIT.width / 2, near),
        ]
        if grid.strips_at_sides:
            return [Placed(frame, across - out, length / 2 + along, 90) for frame, along, out in strips]
        return [Placed(frame, length / 2 + along, out) for frame, along, out in strips]

    def _label(self, macro: str, size: Size, text: object) -> Frame:
        """Made once, however many sheets and tables carry it."""
        if (macro, text) not in self._labels:
            face = self.renderer.face(macro, f"print/labels.html:{macro}", text, ground="none")
            self._labels[macro, text] = Frame(face, size)
        return self._labels[macro, text]
