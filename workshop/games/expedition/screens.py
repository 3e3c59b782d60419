"""What the Expedition's screens work out in Python."""

from collections.abc import Sequence

from msgspec import Struct

from workshop.box.scene import TableScene
from workshop.games.expedition.star_map import star_map as star_map
from workshop.language import Words
from workshop.rules.expedition.cards import SUITS, of_suit
from workshop.rules.expedition.missions import Mission, Pack
from workshop.rules.expedition.moves import Assign, Sideline
from workshop.rules.expedition.state import Trick
from workshop.rules.expedition.view import View

SCENES = ("earth", "moon", "mars", "giants", "ice", "comet", "gate", "nine")
_MISSIONS_A_STRETCH = 5


class Stretch(Struct, frozen=True):
    """A few missions in a row, which share a picture and a part of the map."""

    scene: str
    missions: tuple[Mission, ...]


def stretches(pack: Pack) -> list[Stretch]:
    """Divides the missions among the scenes, skipping or repeating some so that the last is Planet Nine."""
    starts = range(0, len(pack.missions), _MISSIONS_A_STRETCH)
    step = (len(SCENES) - 1) / max(1, len(starts) - 1)
    return [
        Stretch(SCENES[round(index * step)], pack.missions[start : start + _MISSIONS_A_STRETCH])
        for index, start in enumerate(starts)
    ]


def scene_of(pack: Pack, mission: Mission) -> str:
    return stretches(pack)[(mission.number - 1) // _MISSIONS_A_STRETCH].scene


def outcome(table: TableScene) -> str:
    if table.seating.live:
        return "flying"
    if table.seating.abandoned:
        return "abandoned"
    return "won" if table.result and table.result.winners else "lost"


def candidates(view: View) -> tuple[tuple[Sideline | Assign, bool], ...]:
    """Lists whom the commander might tap, and whether the rules allow it.

    The others are refused with a reason.
    """
    public, seat = view.public, view.public.commander
    kind = Sideline if public.phase == "sideline" else Assign
    moves = [kind(seat, one.seat) for one in public.crew if one.seat != seat or public.phase == "assign"]
    return tuple((move, move in view.moves) for move in moves)


def place_from(me: int | None, seat: int, seats: int) -> int:
    """Counts the places round the table from this phone's own seat. Someone who watches sits at the first."""
    return (seat - (me or 0)) % seats


def in_turn(trick: Trick, seats: int) -> list[tuple[int, str]]:
    """Returns each card with its player, in the order played."""
    return [((trick.leader + place) % seats, card) for place, card in enumerate(trick.cards)]


def spoken(hand: Sequence[str], words: Words) -> str:
    """Words a hand for a screen reader, suit by suit."""
    numbers = {suit: " ".join(card[1] for card in of_suit(hand, suit)) for suit in SUITS}
    return words.join(f"{words(f'expedition.suit.{suit}')} {held}" for suit, held in numbers.items() if held)
