"""The cards that a lesson's settings keep out of its games on devices."""

from typing import Any

from workshop.rules.game import AnyGame, Deal


def left_out(pack: Any, rules: AnyGame, options: Any, seats: int) -> tuple[str, ...]:
    """Their ids, in the pack's order."""
    setup = rules.set_up(Deal(seats, "", "", min(1, rules.levels)), options)
    without = set(getattr(setup, "without", ()))
    return tuple(card for card in getattr(pack, "card", ()) if card in without)
