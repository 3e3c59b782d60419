"""Where the marks of a chart go. Lengths are SVG units, of which `EM` make an em."""

from collections.abc import Sequence
from itertools import accumulate
from math import cos, hypot, pi, sin
from unicodedata import category

from msgspec import Struct

EM = 20
MOST_PANELS = 12

Point = tuple[float, float]

_ACROSS = (1, 2, 3, 2, 3, 3, 4, 4, 5, 5, 6, 6)  # by the number of panels
# By the number across: the width of a drawing, and of the names beside it.
_WIDTHS = {1: (680, 260), 2: (320, 142), 3: (200, 102), 4: (136, 86), 5: (174, 0), 6: (142, 0)}
_TALL, _SHORT = 256, 114


class Panel(Struct, frozen=True):
    """The size of one table's chart, among others like it."""

    across: int
    width: int
    names: int
    height: int

    @property
    def is_tall(self) -> bool:
        return self.height == _TALL


def panel(count: int) -> Panel:
    across = _ACROSS[count - 1]
    return Panel(across, *_WIDTHS[across], _TALL if count <= across else _SHORT)


class Line(Struct, frozen=True):
    seat: int
    points: tuple[Point, ...]
    label: float  # the height of its token and score


class Race(Struct, frozen=True):
    lines: tuple[Line, ...]
    left: float
    right: float
    floor: float  # the height of the time axis
    token: float  # a token's size
    names: tuple[str, ...]  # cut to fit, if there is room for them
    text: int  # the size of scores and names


def race(history: Sequence[tuple[float, tuple[int, ...]]], names: Sequence[str], size: Panel) -> Race:
    """A line for each seat, from scores at times that run from 0. It climbs only where a score changed."""
    token, text = (26, 17) if size.is_tall else (16, 13)
    left, right = 4.0, size.width - token * 2.1 - 16
    top, floor = token / 2, size.height - 20.0
    everything = [score for _, scores in history for score in scores]
    low, high, length = min(everything), max(*everything, 1), history[-1][0] or 1

    def height(score: int) -> float:
        return round(floor - (floor - top) * (score - low) / (high - low), 1)

    # A slope, where a step would be exact, keeps the seats' lines apart.
    slope = (right - left) / 16
    lines: list[list[Point]] = [[(left, height(score))] for score in history[0][1]]
    for at, scores in history[1:]:
        x = round(left + (right - left) * at / length, 1)
        for line, score in zip(lines, scores, strict=True):
            line += [(round(max(line[-1][0], x - slope), 1), line[-1][1]), (x, height(score))]
    for line in lines:
        line.append((right, line[-1][1]))
    labels = _apart([line[-1][1] for line in lines], token, floor)
    drawn = tuple(Line(seat, tuple(line), labels[seat]) for seat, line in enumerate(lines))
    shown = tuple(cut(name, size.names / text) for name in names if size.names)
    return Race(drawn, left, right, floor, token, shown, text)


def _apart(heights: Sequence[float], gap: float, lowest: float) -> dict[int, float]:
    """Moves labels down off each other, but no further than leaves room for those below."""
    placed: dict[int, float] = {}
    above = -gap
    for rank, index in enumerate(sorted(range(len(heights)), key=lambda index: heights[index]), 1):
        above = placed[index] = min(max(heights[index], above + gap), lowest - gap * (len(heights) - rank))
    return placed


class Arrow(Struct, frozen=True):
    seat: int
    tail: Point
    neck: Point
    head: tuple[Point, Point, Point]
    width: float


class Ring(Struct, frozen=True):
    seats: tuple[Point, ...]
    arrows: tuple[Arrow, ...]
    token: float


def ring(seats: int, links: dict[tuple[int, int], int], size: Panel) -> Ring:
    """Seats round a table, and an arrow for each link, thicker the more it counts."""
    token = min(size.width, size.height) / (4.6 if size.is_tall or seats > 4 else 3.8)
    angles = [2 * pi * (seat + (seats == 4) / 2) / seats for seat in range(seats)]
    width = min(size.width, 1.5 * size.height)
    xs = _stretched([sin(angle) for angle in angles], size.width / 2, width - token - 4)
    ys = _stretched([-cos(angle) for angle in angles], size.height / 2, size.height - token - 4)
    places = tuple(zip(xs, ys, strict=True))
    arrows = (_arrow(seat, places[seat], places[to], count, token) for (seat, to), count in links.items())
    return Ring(places, tuple(arrows), round(token, 1))


def _stretched(values: Sequence[float], middle: float, span: float) -> list[float]:
    low, high = min(values), max(values)
    return [round(middle + span * ((value - low) / (high - low) - 0.5), 1) for value in values]


def _arrow(seat: int, start: Point, end: Point, count: int, token: float) -> Arrow:
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def at(along: float, aside: float = 0) -> Point:
        aside += token / 6  # arrows keep to one side, so that two seats can point at each other
        return round(start[0] + dx * along - dy * aside, 1), round(start[1] + dy * along + dx * aside, 1)

    width = token * min(count, 3) / 16
    tip, barb = length - token * 0.58, width / 2 + token / 11
    neck = tip - token / 3.5
    head = at(tip), at(neck, barb), at(neck, -barb)
    return Arrow(seat, at(token * 0.58), at(neck + 1), head, round(width, 1))


def cut(text: str, ems: float) -> str:
    """Shortened to about this width, for where CSS cannot do it. Letters are taken to be on the wide side."""
    widths = [_width(letter) for letter in text]
    if sum(widths) <= ems:
        return text
    fitting = sum(total <= ems - 1 for total in accumulate(widths))
    return text[:fitting].rstrip() + "…"


def _width(letter: str) -> float:
    if letter in " ijlft.,'":
        return 0.35
    if letter in "WMwm@%" or not letter.isascii():
        return 1.25 if category(letter) == "So" else 1
    return 0.6 if letter.islower() or letter.isdigit() else 0.72
