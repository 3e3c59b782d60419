"""Cleaning and checking text that people type."""

import re
import unicodedata
from decimal import Decimal

from workshop.rules.refusal import Refused

LONGEST_NAME = 20
LONGEST_TITLE = 60
LONGEST_SENTENCE = 80

# Letters that draw nothing, and marks that would reverse the text around them.
_BLANK = "\u115f\u1160\u2800\u3164\uffa0"
_REVERSING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def line(text: str, longest: int = LONGEST_NAME, empty: str = "typed.no_name") -> str:
    """Returns one typed line without control characters or spare spaces.

    Refuses one that is blank or too long.
    """
    kept = (
        c
        for c in " ".join(text.split())
        if unicodedata.category(c) not in ("Cc", "Cs") and c not in _REVERSING
    )
    text = "".join(kept).strip()
    if not any(
        unicodedata.category(c)[0] not in "ZM" and unicodedata.category(c) != "Cf" and c not in _BLANK
        for c in text
    ):
        raise Refused(empty)
    if len(text) > longest:
        raise Refused("typed.too_long", n=longest)
    return text


def lines(text: str, most: int, longest: int) -> str:
    """Cleans each line that is not blank, as `line` does. There may be none."""
    if len(filled := [each for each in text.splitlines() if each.strip()]) > most:
        raise Refused("typed.too_many_lines", n=most)
    return "\n".join(line(each, longest, "typed.blank_line") for each in filled)


def names(text: str) -> list[str]:
    """Splits a typed or pasted list into names.

    Spaces separate them only in Chinese, where a name has none.
    """
    return [name for part in re.split(r"[,，、;；\t\r\n]", text) for name in _between_spaces(part)]


def _between_spaces(text: str) -> list[str]:
    words = text.split()
    if not all(unicodedata.name(c, "").startswith("CJK") for word in words for c in word):
        return [text]
    if len(words) > 2 and all(len(word) == 1 for word in words):
        return [text]  # one name spaced out, or several: only the teacher can tell
    found: list[str] = []
    for word in words:
        # A class list pads a short name, as in 王　明, and a surname may stand apart.
        if found and len(found[-1]) == 1:
            found[-1] += word
        else:
            found.append(word)
    return found


def whole_number(text: str) -> int | None:
    """Reads a number on a class list, as in 7, 07, ７, 7號, No. 7 or 7.0."""
    plain = unicodedata.normalize("NFKC", text).strip().casefold()
    if re.fullmatch(r"\d(\.\d+)?e\+?0?\d", plain):  # a spreadsheet's scientific format
        plain = format(Decimal(plain), "f")
    found = re.fullmatch(r"(?:no\.?|#|第|座號|')? ?(\d{1,12})(?:[.,]0+)? ?[號号.、)]?", plain)
    return int(found[1]) if found else None


def digits(text: str) -> str:
    """Returns a code's digits, however it was spaced. Chinese keyboards type full-width digits."""
    return "".join(str(unicodedata.decimal(c)) for c in text if c.isdecimal())
