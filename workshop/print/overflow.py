"""Finds text that leaves its page, its face, or a box that has a `data-field`.

WeasyPrint says where a page's links and anchors are. So each text is made a link, and each box an anchor.
"""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from html.parser import HTMLParser
from typing import Any, NamedTuple

from workshop.print.preflight import VOID_TAGS, Fault

# A link looks as its text did, and measures one em high on each of its lines.
CSS = """
a:link { color: inherit; text-decoration: none; line-height: 1; }
kit-letters a:link { line-height: 0; }
"""
_SLACK = 0.5  # CSS pixels

Corners = tuple[float, float, float, float]


class _Field(NamedTuple):
    """`boxes` are the anchors of all that must hold its text, from the outermost."""

    face: str
    name: str
    anchor: str
    boxes: tuple[str, ...]

    @property
    def fault(self) -> Fault:
        return Fault("print.fault.overflow", self.face, self.name)


class Gauge:
    """Marks faces' HTML before it is laid out, and then reads the marks on their pages."""

    def __init__(self) -> None:
        self._fields: dict[str, _Field] = {}  # by anchor
        self._frames: set[str] = set()

    def frame(self, id: str, html: str) -> str:
        """`html` is one element, which must hold its text and keep to one page."""
        anchor = _new_anchor(self._fields)
        self._frames.add(anchor)
        return self._marked(_anchored(html, anchor), _Field(id, "text", anchor, (anchor,)))

    def document(self, id: str, html: str) -> str:
        return self._marked(html, _Field(id, "text", _new_anchor(self._fields), ()))

    def faults(self, pages: Iterable[Any]) -> Iterator[Fault]:
        begun: set[str] = set()
        for page in pages:
            frames = self._frames & page.anchors.keys()
            spilt, begun = frames & begun, begun | frames
            # A frame has no room on any page but its first.
            rooms = {anchor: box for anchor, box in page.anchors.items() if anchor not in spilt}
            lines = [(self._fields[to], line) for _, to, line, *_ in page.links if to in self._fields]
            faults = [field.fault for field, line in lines if not _fits(line, field, rooms, page)]
            yield from faults or (self._fields[frame].fault for frame in spilt)

    def _marked(self, html: str, whole: _Field) -> str:
        self._fields[whole.anchor] = whole
        marker = _Marker(self._fields, whole)
        marker.feed(html)
        marker.close()
        return "".join(marker.html)


class _Marker(HTMLParser):
    """Copies HTML with its marks, and adds the fields that it meets to `fields`."""

    def __init__(self, fields: dict[str, _Field], whole: _Field) -> None:
        super().__init__()
        self.fields = fields
        self.open: list[_Field | None] = [whole]  # each open element's field; a drawing has none
        self.html: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        field, html = self.open[-1], self.get_starttag_text() or ""
        if field and (name := dict(attrs).get("data-field")):
            anchor = _new_anchor(self.fields)
            field = self.fields[anchor] = _Field(field.face, name, anchor, (*field.boxes, anchor))
            html = _anchored(html, anchor)
        self.html.append(html)
        if tag not in VOID_TAGS:
            self.open.append(None if tag == "svg" else field)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.html.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self.html.append(f"</{tag}>")
        if len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        field, text = self.open[-1], escape(data)
        self.html.append(f'<a href="#{field.anchor}">{text}</a>' if field and data.strip() else text)


def _new_anchor(fields: Mapping[str, _Field]) -> str:
    return f"field-{len(fields)}"


def _anchored(html: str, anchor: str) -> str:
    """`html` begins with a tag that has attributes."""
    return html.replace(" ", f' id="{anchor}" ', 1)


def _fits(line: Corners, field: _Field, rooms: Mapping[str, Corners], page: Any) -> bool:
    boxes = [(0, 0, page.width, page.height), *map(rooms.get, field.boxes)]
    return all(box and _holds(box, line) for box in boxes)


def _holds(box: Corners, line: Corners) -> bool:
    # A box that is turned over has its corners the other way round.
    (left, right), (top, bottom) = sorted(box[::2]), sorted(box[1::2])
    return max(left - line[0], top - line[1], line[2] - right, line[3] - bottom) <= _SLACK
