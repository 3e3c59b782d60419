"""Shuffles that depend on no library's generator, so a record means the same for ever."""

from collections.abc import Iterable
from hashlib import sha256


def shuffled(ids: Iterable[str], seed: str, number: int) -> tuple[str, ...]:
    """Returns a game's shuffle `number` (from 0) of these cards, top card first."""
    cards = sorted(ids)
    shared = sha256(f"{seed}/{number}/".encode())  # once, since a seed may be long

    def key(i: int) -> bytes:
        whole = shared.copy()
        whole.update(str(i).encode())
        return whole.digest()

    return tuple(cards[i] for i in sorted(range(len(cards)), key=key))
