"""Finding a game's bots."""

from workshop.box import AnyBox
from workshop.box.bots import Bots
from workshop.rules.refusal import Refused


def bots_of(box: AnyBox) -> Bots:
    if box.bots is None:
        raise Refused("people.no_bots")
    return box.bots()
