"""Where the crews' ships fly on the class's star map, in percent of a scene of any shape."""

from collections.abc import Sequence
from math import ceil, sin, sqrt
from typing import NamedTuple

from workshop.box.scene import Seating

LANES = (0, -1, 1)
SHIP, LARGE_SHIP = 5.4, 7.8  # their lengths, on a map that has the projector's whole width
MOST_SHIPS = 12  # those furthest on
GOAL = 90


class Point(NamedTuple):
    x: float
    y: float


class Ship(NamedTuple):
    table: int
    cleared: int
    at: Point
    lane: int


class StarMap(NamedTuple):
    route: list[Point]
    stops: list[Point]  # the start, and then one for each mission
    reached: int
    ships: list[Ship]
    roomy: bool  # its few ships are drawn larger


def _on_route(x: float) -> Point:
    return Point(round(x, 1), round(50 + 11 * sin(x / 9), 1))


def _cleared(seating: Seating) -> int:
    """Returns how far a crew has ever come, so that flying an old mission again takes no ship back."""
    assert seating.campaign
    return max([seating.campaign.unlocked - 1, *seating.campaign.ever_won])


def star_map(seatings: Sequence[Seating], hidden: bool, among: int) -> StarMap:
    """Lays out the ships on a map that shares the width `among` sceneries, so that none overlap.

    The route recedes, so that the few missions of one lesson still move a ship visibly.
    """
    assert seatings[0].campaign
    roomy = among == 1 and len(seatings) <= 2 * len(LANES)
    levels, length = seatings[0].campaign.levels, LARGE_SHIP if roomy else SHIP * among
    crews = [(0 if hidden else _cleared(seating), seating.number) for seating in seatings]
    crews = sorted(crews, key=lambda crew: -crew[0])[:MOST_SHIPS]
    start = length * (ceil(len(crews) / len(LANES)) + 0.6)
    stops = [_on_route(start + (GOAL - start) * sqrt(n / levels)) for n in range(levels + 1)]
    free, ships = dict.fromkeys(LANES, 100.0), []
    for cleared, table in crews:
        wanted = 55 if hidden else stops[cleared].x
        lane = max(LANES, key=lambda lane: min(wanted, free[lane]))
        x = min(wanted, free[lane])
        free[lane] = x - length
        ships.append(Ship(table, cleared, _on_route(x), lane))
    return StarMap([_on_route(x) for x in range(96)], stops, crews[0][0], sorted(ships), roomy)
