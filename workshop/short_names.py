"""Names for narrow places. A browser would cut off their ends, which is where two names often differ."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

ELLIPSIS = "…"
DIGIT = 0.62  # em, as are most letters
_REGULAR = 0.94  # of a bold letter's width


def _em(character: str, bold: bool = True) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(character) == "So":
        return 1.3
    if character in f"MWmw@%{ELLIPSIS}" or unicodedata.east_asian_width(character) in "WF":
        return 1
    em = 0.42 if character in "Ifijlrt .,'-" else 0.8 if character.isupper() else DIGIT
    return em if bold else em * _REGULAR


@lru_cache(maxsize=4096)
def width(text: str, bold: bool = True) -> float:
    """Estimates a text's width in em. Devices' fonts differ, so this errs on the wide side."""
    return sum(_em(character, bold) for character in text)


def _within(letters: Sequence[str], room: float, bold: bool) -> list[str]:
    """Returns as many of the first letters as fit."""
    kept = []
    for letter in letters:
        if (room := room - width(letter, bold)) < 0:
            break
        kept.append(letter)
    return kept


def cut(name: str, room: float, head_share: float = 1, bold: bool = True) -> str:
    """Shortens a name to `room` em. Its start gets `head_share` of them, and its end the rest."""
    if width(name, bold) <= room:
        return name
    letters: list[str] = []
    for character in name:  # a mark stays with its letter
        if letters and not _em(character):
            letters[-1] += character
        else:
            letters.append(character)
    room -= width(ELLIPSIS)
    head = "".join(_within(letters, room * head_share, bold))
    left = room - width(head, bold) if head_share < 1 else 0
    tail = "".join(reversed(_within(letters[::-1], left, bold)))
    return f"{head.rstrip()}{ELLIPSIS}{tail.lstrip()}"


@lru_cache(maxsize=1024)
def shortened(names: tuple[str, ...], room: float, bold: bool = True) -> tuple[str, ...]:
    """Shortens each name to `room` em by dropping its middle. Names that differ never come out alike."""
    for head_share in (0.5, 0.75, 0.25, 1, 0):
        short = tuple(cut(name, room, head_share, bold) for name in names)
        if len(set(short)) == len(set(names)):
            return short
    # They differ only in their middles, so their seats' numbers must tell them apart.
    return tuple(
        name if width(name, bold) <= room else f"{cut(name, room - DIGIT, 0.5, bold)}{seat + 1}"
        for seat, name in enumerate(names)
    )
