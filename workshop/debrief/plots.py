"""Where the marks of a chart go. Lengths are SVG units, of which `EM` make an em."""

from collections.abc import Sequence
from math import ceil, cos, hypot, pi, sin

from msgspec import Struct

EM = 20
MOST_PANELS = 12

Point = tuple[float, float]

_ACROSS = (1, 2, 3, 2, 3, 3, 3, 3, 3, 4, 4, 4)  # by the number of panels
_HEIGHTS = {1: 280, 2: 144, 3: 96}  # by the number of rows
# By the number across: the size of text and of a token, and the ems for a name. A 4:3 screen sets the limit.
_TYPE = {1: (20, 30, 12), 2: (15, 22, 9), 3: (13, 16, 7.3), 4: (13, 16, 7.3)}
_CHART, _GUTTER = 48 * EM, 16


class Panel(Struct, frozen=True):
    """The size of one table's chart, among others like it: a drawing under its heading, and then names."""

    across: int
    rows: int
    width: float
    height: int
    text: int
    token: int
    names: float  # their width

    @property
    def heading(self) -> float:
        return self.text * 1.3

    @property
    def scores(self) -> float:
        """Returns the width of a token and its score, with the line that leads to them."""
        return 10 + self.token + self.text * 1.9


def panel(count: int) -> Panel:
    across = _ACROSS[count - 1]
    rows, (text, token, ems) = ceil(count / across), _TYPE[across]
    return Panel(
        across, rows, _CHART / across - _GUTTER - ems * text, _HEIGHTS[rows], text, token, ems * text
    )


class ScoreLine(Struct, frozen=True):
    seat: int
    points: tuple[Point, ...]
    label: float  # the height of its token and score


class Race(Struct, frozen=True):
    lines: tuple[ScoreLine, ...]
    width: float
    floor: float  # the height of the time axis


def race(history: Sequence[tuple[float, tuple[int, ...]]], size: Panel) -> Race:
    """Lays out a chart of scores over time from 0. Each seat's line climbs only where its score changed."""
    left, right = 4.0, round(size.width - size.scores, 1)
    top, floor = size.heading + 4, size.height - (20.0 if size.rows < 3 else 4)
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
    labels = _apart([line[-1][1] for line in lines], size.token, size.height - size.token / 2)
    drawn = tuple(ScoreLine(seat, tuple(line), labels[seat]) for seat, line in enumerate(lines))
    return Race(drawn, right, floor)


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
    width: float
    height: float
    token: float


def ring(seats: int, links: dict[tuple[int, int], int], size: Panel) -> Ring:
    """Lays out seats round a table, with an arrow for each link, thicker the more it counts."""
    height = size.height - size.heading
    width = min(size.width - size.token * 1.2, 1.5 * height)
    token = min(width, height) / (4.6 if size.rows == 1 or seats > 4 else 3.8)
    angles = [2 * pi * (seat + (seats == 4) / 2) / seats for seat in range(seats)]
    xs = _stretched([sin(angle) for angle in angles], width / 2, width - token - 4)
    ys = _stretched([-cos(angle) for angle in angles], height / 2, height - token - 4)
    places = tuple(zip(xs, ys, strict=True))
    arrows = (_arrow(seat, places[seat], places[to], count, token) for (seat, to), count in links.items())
    return Ring(places, tuple(arrows), round(width, 1), height, round(token, 1))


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
