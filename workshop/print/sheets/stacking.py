"""Texts made of blocks, for pages that have much in common: each distinct block is drawn only once.

A template puts `MARK` before each block and after the last. What stands outside them encloses every block.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest

from workshop.print.kit import Face, Size
from workshop.print.markup import BOTTOM_MARGIN, TOP_MARGIN
from workshop.print.sheets.sheet import Frame, PaperSheet, Placed

MARK = "<!--block-->"  # a user's text cannot hold it, being escaped


class Block(Face):
    """A text with no page numbers, of which the engine says where it ends."""


class Stacks:
    """Splits a run's texts, and puts their blocks on sheets once these are drawn."""

    def __init__(self, texts: Iterable[Face]) -> None:
        self._distinct: dict[tuple[str, bool], Block] = {}
        self._blocks = {text: self._split(text) for text in dict.fromkeys(texts) if MARK in text.html}
        # Empty pages that lend their numbers: a page for each block is more than a stack takes.
        pages = max(map(len, self._blocks.values()), default=0)
        self._numbers = Face("numbers", partial(str, '<div style="break-after: page">&nbsp;</div>' * pages))

    def _split(self, text: Face) -> list[Block]:
        head, *inner, tail = text.html.split(MARK)
        htmls = [head + html + tail for html in inner if html.strip()]
        blocks = (Block(text.id, partial(str, html), private=text.private) for html in htmls)
        return [self._distinct.setdefault((block.html, block.private), block) for block in blocks]

    def to_draw(self, texts: Iterable[Face]) -> list[Face]:
        """The texts, with blocks in place of those that have any."""
        whole = [text for text in texts if text not in self._blocks]
        return [*whole, self._numbers, *self._distinct.values()] if self._blocks else whole

    def sheets(
        self, text: Face, leaves: Mapping[Face, Sequence[Frame]], ends: Mapping[Face, float], paper: Size
    ) -> Iterator[PaperSheet]:
        """`leaves` are the pages of all that was drawn, and `ends` say how far each last one is filled."""

        def lowered(leaf: Frame, by: float = 0) -> Placed:
            return Placed(leaf, paper.width / 2, paper.height / 2 + by)

        if text not in self._blocks:
            yield from (PaperSheet(paper, [lowered(leaf)]) for leaf in leaves[text])
            return
        pages: list[list[Placed]] = []
        filled = paper.height
        for block in self._blocks[text]:
            if len(leaves[block]) == 1 and filled + ends[block] <= paper.height - BOTTOM_MARGIN:
                pages[-1].append(lowered(leaves[block][0], filled))
                filled += ends[block] - TOP_MARGIN
            else:
                pages += ([lowered(leaf)] for leaf in leaves[block])
                filled = ends[block] - TOP_MARGIN
        for placed, number in zip_longest(pages, leaves[self._numbers][: len(pages)]):
            yield PaperSheet(paper, [*placed, lowered(number)] if number else placed)
