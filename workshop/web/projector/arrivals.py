"""How tightly the join screen must set its tables, so that every name shows."""

from collections.abc import Sequence
from typing import NamedTuple

from workshop.box.scene import Seating
from workshop.short_names import shortened, width

# In em, as projector.css sets them.
NAME_ROOM = 9.5
FACE, GAP, LINE, HEADING = 1.6, 0.8, 1.45, 2.8
TITLE_ROOM, TITLE_LINE = 22, 1.7


class Layout(NamedTuple):
    name: str
    columns: int
    width: float  # of a line
    height: float  # of all the tables


LAYOUTS = (Layout("roomy", 2, 11.6, 17.5), Layout("crowded", 3, 11.2, 23))


def names(seating: Seating) -> tuple[str, ...]:
    return shortened(tuple(person.name for person in seating.people), NAME_ROOM)


def _lines(seating: Seating, room: float) -> int:
    lines, left = 0, 0.0
    for name in names(seating):
        if (needed := FACE + width(name)) > left:
            lines, left = lines + 1, room
        left -= needed + GAP
    return lines


def layout(seatings: Sequence[Seating], title: str) -> str:
    """The largest that holds them, under a title that may wrap."""
    wrapped = width(title) // TITLE_ROOM * TITLE_LINE
    for each in LAYOUTS:
        rows = (seatings[n : n + each.columns] for n in range(0, len(seatings), each.columns))
        heights = (HEADING + LINE * max(_lines(seating, each.width) for seating in row) for row in rows)
        if wrapped + sum(heights) <= each.height:
            return each.name
    return "packed"
