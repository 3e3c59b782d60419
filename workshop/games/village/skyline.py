"""Where the buildings of the class's village stand, in percent of a scene of any shape."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from workshop.rules.game import Fact
from workshop.rules.village.facts import ProjectClosed

# Plots in a row, and rows. The view draws back to the next when all are built on; room.css sizes each.
WIDE = ((5, 1), (10, 1), (12, 2), (16, 3), (22, 4), (32, 5))
NARROW = ((4, 1), (6, 2), (9, 3), (13, 4), (20, 5))
HORIZON, FRONT = 56, 96


class Plot(NamedTuple):
    x: float
    y: float
    number: int  # in the order that they are built on
    project: str | None = None


class Skyline(NamedTuple):
    across: int
    built: int
    plots: list[Plot]  # from the back to the front


@cache
def _plots(across: int, rows: int) -> list[tuple[float, float]]:
    """Places the plots from the middle outwards.

    From the middle outwards. Rows are staggered, so that each sign shows between the roofs before it.
    """
    top = FRONT - (FRONT - HORIZON) * (1 - 1 / rows) * (1 + rows / 12)
    places = []
    for row in range(rows):
        y = FRONT - (FRONT - top) * row / (rows - 1) if rows > 1 else 88
        for column in range(across):
            x = 100 * (column + 0.6 + row % 2 / 2) / (across + (0.7 if rows > 1 else 0.2))
            places.append((round(x, 1), round(y, 1)))
    return sorted(places, key=lambda place: abs(place[0] - 50) + (FRONT - place[1]) / 5)


def skyline(news: Sequence[Fact], among: int) -> Skyline:
    """Lays out the village, which shares the width `among` sceneries.

    When it is full, new buildings replace old.
    """
    closed = [fact.project for fact in news if isinstance(fact, ProjectClosed)]
    grids = WIDE if among == 1 else NARROW
    across, rows = next((grid for grid in grids if len(closed) <= grid[0] * grid[1]), grids[-1])
    places = _plots(across, rows)
    plots = [Plot(x, y, number) for number, (x, y) in enumerate(places)]
    for number, project in enumerate(closed):
        plots[number % len(places)] = Plot(*places[number % len(places)], number, project)
    return Skyline(across, len(closed), sorted(plots, key=lambda plot: (plot.y, plot.x)))
