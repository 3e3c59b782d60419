"""Splits lines that were typed with spaces into cells."""

import re
from collections.abc import Sequence
from itertools import pairwise

from workshop.features.classes.lists import cells, headings

LONGEST = 10_000  # characters: a whole class may be on one line

_NUMBER = r"(?:(?i:no)\.? ?|#)?\d+(?:\.0+\b| ?[號号]|[.．)）])?(?![\d/]|[-.]\d)"
_WORD = re.compile(rf"{cells.GROUP.pattern}|[0-9]+[A-Z]?班(?!\w)|{_NUMBER}|[^\s\d]+|\S+")
# A comma between English words is part of a name, as in Chen, Amy.
_PUNCTUATION = re.compile(r"[、:：;；，]|(?<![A-Za-z.]),|,(?! ?[A-Za-z])")
_BREAK = "|"


def heading_cells(line: str) -> list[str]:
    """Splits a typed line into headings. Two words may be one heading, as in Student name."""
    found: list[str] = []
    for word in re.split(r"[\s、,，]+", line[:200]):
        if found and headings.kind_of(f"{found[-1]} {word}") and found[-1].casefold() != "class":
            found[-1] += f" {word}"
        else:
            found.append(word)
    return found


def students(line: str, columns: int) -> list[list[str]]:
    """Returns the cells of each student on the line, under so many headings.

    Empty if it has no seat number.
    """
    found = _cells(line[:LONGEST])
    numbers = [place for place, text in enumerate(found) if cells.is_number(text)]
    after = [*found[1:], ""]
    if len(found) < 2 or all(cells.is_unit(" ".join(found[place + 1 : place + 3])) for place in numbers):
        return []
    starts = [place for place in numbers if _is_name(after[place]) and not cells.is_unit(after[place])]
    group = found[:1] if cells.is_group(found[0]) else []  # of everyone on the line
    if starts[:1] != [len(group)] or len(found) <= columns:
        return [found]
    return [group + found[start:end] for start, end in pairwise([*starts, len(found)])]


def under_headings(found: list[str], name: int, columns: int) -> list[str]:
    """Gives a name's last words to the columns after it, where they would otherwise be empty."""
    words = found[name].split() if name < len(found) < columns else []
    if not words or not all(map(cells.is_group, found[name + 1 :])):
        return found
    least = 1 if cells.is_chinese(words[0]) and len(words[0]) > 1 else 2
    kept = max(least, len(words) - (columns - len(found)))
    if least == 1 and not all(map(cells.is_chinese, words)):
        return found  # a name in two scripts
    return [*found[:name], " ".join(words[:kept]), *words[kept:], *found[name + 1 :]]


def joined(texts: Sequence[str]) -> str:
    """Rejoins a line that was split at its commas, though spaces separate its cells."""
    return ", ".join(filter(None, texts))


def _cells(line: str) -> list[str]:
    found: list[str] = []
    in_a_name = False
    for word in _WORD.findall(_PUNCTUATION.sub(f" {_BREAK} ", line)):
        if found and not in_a_name and cells.is_number(found[-1]):
            word = word.lstrip(".．-–—")
        if word in ("", _BREAK):
            in_a_name = False
            continue
        stands_alone = cells.is_number(word) or cells.is_group(word) or cells.class_in(word) == word
        is_sex = in_a_name and cells.is_sex(word) and not word.isascii() and len(found[-1]) > 1
        if in_a_name and not (stands_alone or is_sex):
            found[-1] += f" {word}"
        else:
            found.append(word)
            in_a_name = not (stands_alone or (cells.is_sex(word) and not word.isascii()))
    return found


def _is_name(text: str) -> bool:
    return bool(text) and not (cells.is_number(text) or cells.is_group(text) or cells.is_sex(text))
