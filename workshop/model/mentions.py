"""Finds a student's name in words that were typed, and erases it from them."""

import re
from collections.abc import Iterable, Iterator

MASK = "○"
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LETTER = rf"[^\W\d_{_HAN}]"  # of a script that puts spaces between words
_GAP = r"[\s,，.·．‧・•-]"


def _forms(name: str) -> Iterator[str]:
    """Yields a full name and its given names. One character alone is an ordinary word, so it is left out."""
    yield name
    parts = re.split("[·．‧・•]", name)
    for part in parts:
        if chinese := "".join(re.findall(f"[{_HAN}]", part)):
            yield from (chinese, chinese[-2:]) if len(parts) == 1 else (chinese,)
    if words := re.findall(rf"{_LETTER}+(?:['-]{_LETTER}+)*", re.split("[,，]", name)[-1]):
        yield words[0]
        yield from (word for word in words if "-" in word)  # as in Wang Xiao-ming


def _pattern(form: str) -> str:
    """Builds a pattern that allows any spacing. "Ada" is a whole word, so it is not found in "Canada"."""
    found = f"{_GAP}*".join(map(re.escape, form))
    before = f"(?<!{_LETTER})" if re.match(_LETTER, form[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, form[-1]) else ""
    return before + found + after


class Mentions:
    """The full and given names of some students, as they might be typed."""

    def __init__(self, names: Iterable[str], only_full: bool = False) -> None:
        forms = {re.sub(_GAP, "", form) for name in names for form in ([name] if only_full else _forms(name))}
        patterns = [_pattern(form) for form in sorted(forms, key=len, reverse=True) if len(form) > 1]
        self._found = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)

    def found_in(self, *texts: str) -> list[str]:
        return list(dict.fromkeys(found for text in texts for found in self._found.findall(text)))

    def erased(self, text: str) -> str:
        """Returns the text with a mask for each name. It is no wider, so a card still fits."""
        return self._found.sub(lambda found: MASK if found[0].isascii() else MASK * 2, text)
