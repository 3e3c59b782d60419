"""Texts made of blocks. Each distinct block is drawn and cached by itself, and then stacked on the pages.

So a class's take-home pages share most of their drawing, and a changed card costs a row of the rulebook.
A template puts `MARK` between blocks. The margins that meet there are added up, where a browser joins them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from workshop.box.kit import Face, Size
from workshop.print.engines.drawn import Drawing
from workshop.print.markup import BOTTOM_MARGIN, TOP_MARGIN
from workshop.print.preflight import VOID_TAGS
from workshop.print.sheets.sheet import Item

MARK = "<!--block-->"  # a user's text cannot hold it, being escaped
_TAG = re.compile(r"<(/?)([\w-]+)[^>]*>")

Layer = tuple[Face, int, float]  # something drawn, which of its pages, and by how many mm that is lowered


class Block(Face):
    """A text with no page numbers, of which the engine says where it ends."""


def blocks_of(texts: Iterable[Face]) -> dict[Face, list[Block]]:
    """Cuts each text that has marks into blocks. Blocks that are alike are one object."""
    distinct: dict[tuple[str, bool], Block] = {}
    return {
        text: [
            distinct.setdefault(
                (html, text.private), Block(text.id, partial(str, html), private=text.private)
            )
            for html in _parted(text.html)
        ]
        for text in dict.fromkeys(texts)
        if MARK in text.html
    }


def _parted(html: str) -> Iterator[str]:
    """Splits HTML at its marks, closing open elements before each and opening them again after it."""
    opened: list[re.Match[str]] = []
    for part in html.split(MARK):
        before = "".join(tag[0] for tag in opened)
        for tag in _TAG.finditer(part):
            if tag[1]:
                opened.pop()
            elif tag[2] not in VOID_TAGS and not tag[0].endswith("/>"):
                opened.append(tag)
        yield before + part + "".join(f"</{tag[2]}>" for tag in reversed(opened))


def page_numbers(count: int) -> Face:
    """Returns a text whose pages are empty but for their numbers."""
    return Face("numbers", partial(str, '<div style="break-after: page">&nbsp;</div>' * count))


def stacked(blocks: Sequence[Block], drawn: Mapping[Item, Drawing], paper: Size) -> list[list[Layer]]:
    """Returns each page's layers. A block that does not fit below the one before it begins a page."""
    pages: list[list[Layer]] = []
    filled = paper.height
    for block in blocks:
        length, end = drawn[block].length, drawn[block].end
        if length == 1 and filled + end <= paper.height - BOTTOM_MARGIN:
            pages[-1].append((block, 0, filled))
            filled += end - TOP_MARGIN
        else:
            pages += ([(block, page, 0)] for page in range(length))
            filled = end - TOP_MARGIN
    return pages
