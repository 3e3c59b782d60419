"""Shuffles that depend on no library's generator, so a record means the same for ever."""

from collections.abc import Iterable
from hashlib import sha256


def shuffled(ids: Iterable[str], seed: str, number: int) -> tuple[str, ...]:
    """A game's shuffle `number` (from 0) of these cards, top card first."""
    cards = sorted(ids)
    order = sorted(range(len(cards)), key=lambda i: sha256(f"{seed}/{number}/{i}".encode()).digest())
    return tuple(cards[i] for i in order)
