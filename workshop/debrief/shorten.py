"""Text cut to a width in ems, for where CSS cannot do it. Letters are taken to be on the wide side."""

from collections.abc import Sequence
from itertools import accumulate
from unicodedata import category


def cut(text: str, ems: float) -> str:
    widths = [_width(letter) for letter in text]
    if sum(widths) <= ems:
        return text
    fitting = sum(total <= ems - 1 for total in accumulate(widths))
    return text[:fitting].rstrip() + "…"


def cut_apart(names: Sequence[str], ems: float) -> list[str]:
    """Names that would be cut alike lose their middle instead, and go on from where they differ."""
    plain = [cut(name, ems) for name in names]
    shown = []
    for name, short in zip(names, plain, strict=True):
        alike = {other for other, its in zip(names, plain, strict=True) if its == short} - {name}
        if not alike:
            shown.append(short)
            continue
        shared = max(n for n in range(len(name) + 1) for other in alike if other.startswith(name[:n]))
        rest = cut(name[shared:], ems - 3)
        shown.append(cut(name[:shared], ems - sum(map(_width, rest))) + rest)
    return shown


def _width(letter: str) -> float:
    if letter in " ijlft.,'":
        return 0.35
    if letter == "r":
        return 0.42
    if letter in "WMwm@%" or not letter.isascii():
        return 1.25 if category(letter) == "So" else 1
    return 0.6 if letter.islower() or letter.isdigit() else 0.72
