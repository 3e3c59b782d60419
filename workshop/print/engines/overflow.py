"""Finds text that leaves its page, or a box that has a `data-field`.

WeasyPrint says where a page's links and anchors are. So each text is made a link, and each box an anchor.

Its docs call an anchor a point, and a link a corner with a size, but it gives two opposite corners of each.
Nothing documented tells where a box ends: a marker in its far corner would move what it holds.
So pyproject.toml holds WeasyPrint to one major version, and tests/print/engines/test_overflow.py pins the
corners.
"""

from collections.abc import Iterable, Iterator
from html import escape
from html.parser import HTMLParser
from typing import Any, NamedTuple

from workshop.print.preflight import VOID_TAGS, Fault

# A link looks as its text did, and measures one em high on each of its lines.
CSS = """
a:link { position: static; color: inherit; text-decoration: none; line-height: 1; }
kit-letters a:link { line-height: 0; }
"""
_SLACK = 0.5  # CSS pixels

Corners = tuple[float, float, float, float]


class _Field(NamedTuple):
    """A field of a face. `boxes` are the anchors of its own box and of those around it."""

    name: str
    boxes: tuple[str, ...]


class OverflowCheck(HTMLParser):
    """Marks one face's HTML, and later reads the marks on WeasyPrint's pages.

    Faces that are laid out together each need a `number` of their own.
    """

    def __init__(self, id: str, html: str, number: int = 0) -> None:
        super().__init__()
        self._id = id
        self._whole = f"face-{number}"
        self._fields = {self._whole: _Field("text", ())}  # by what their texts link to
        self._open: list[str | None] = [self._whole]  # each open element's field; a drawing has none
        self._marked: list[str] = []
        self.feed(html)
        self.close()
        self.html = "".join(self._marked)

    def overflows(self, page: Any) -> Iterator[Fault]:
        for field, line in self._lines(page):
            boxes = [(0, 0, page.width, page.height), *map(page.anchors.get, field.boxes)]
            if not all(box and _holds(box, line) for box in boxes):
                yield self.fault(field.name)

    def strays(self, pages: Iterable[Any]) -> list[Fault]:
        """Returns a fault for each of this face's lines that landed on these pages, where it has no place."""
        return [self.fault(field.name) for page in pages for field, _ in self._lines(page)]

    def fault(self, field: str = "text") -> Fault:
        return Fault("print.fault.overflow", self._id, field)

    def _lines(self, page: Any) -> Iterator[tuple[_Field, Corners]]:
        return ((self._fields[target], line) for _, target, line, _ in page.links if target in self._fields)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        anchor, html = self._open[-1], self.get_starttag_text() or ""
        if anchor and (name := dict(attrs).get("data-field")):
            outer, anchor = self._fields[anchor], f"{self._whole}-{len(self._fields)}"
            self._fields[anchor] = _Field(name, (*outer.boxes, anchor))
            html = f'<{tag} id="{anchor}"{html[len(tag) + 1 :]}'
        self._marked.append(html)
        if tag not in VOID_TAGS:
            self._open.append(None if tag == "svg" else anchor)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._marked.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self._marked.append(f"</{tag}>")
        if len(self._open) > 1:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        anchor, text = self._open[-1], escape(data)
        self._marked.append(f'<a href="#{anchor}">{text}</a>' if anchor and data.strip() else text)


def _holds(box: Corners, line: Corners) -> bool:
    # A box that is turned over has its corners the other way round.
    (left, right), (top, bottom) = sorted(box[::2]), sorted(box[1::2])
    return max(left - line[0], top - line[1], line[2] - right, line[3] - bottom) <= _SLACK
