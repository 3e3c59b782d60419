"""How much of a text fits its box on a card, worked out from the font's widths. It needs no Pango."""

import re
from collections.abc import Iterator
from functools import cache

from workshop.box.kit import TextBox
from workshop.print.fonts.font_files import own

_HAN = "\u2e80-\u9fff\uf900-\uffef\U00020000-\U0003ffff"
# What a line may not be broken within. Brackets and stops stay with their character.
_WORD = re.compile(rf"[「『（《]*(?:[{_HAN}]|[^\s{_HAN}-]+-?|-)[，。、；：！？」』）》]* *")


class MeasuredBox(TextBox):
    """Works out how a text falls in a box."""

    def fullness(self, text: str) -> float:
        """Returns how much of the box a text fills, which is over 1 if it does not fit."""
        *_, (line, width) = (0, 0.0), *self._places(text)
        return (line + width / self.ems) / self.lines

    def fitting(self, text: str) -> int:
        """Counts how many of the first characters fit."""
        return sum(line < self.lines for line, _ in self._places(text))

    def holds_both(self, zh: str, en: str) -> bool:
        if self.shared:
            return self._replace(ems=self.shared).fullness(f"{zh} {en}") <= 1
        # The second language is in smaller type, and is left out where it is the same.
        texts = ((self, zh), (self._replace(ems=self.ems * 1.1), en))
        return zh == en or sum(box._lines(text) for box, text in texts) <= max(self.lines, 4)

    def _lines(self, text: str) -> int:
        return max((line + 1 for line, _ in self._places(text)), default=0)

    def _places(self, text: str) -> Iterator[tuple[int, float]]:
        """Yields each character's line, and where on it the character ends."""
        line, x = 0, 0.0
        for word in _WORD.findall(text):
            if x and x + sum(_width(self.weight, letter) for letter in word.rstrip()) > self.ems:
                line, x = line + 1, 0
            for letter in word:
                width = _width(self.weight, letter)
                if x + width > self.ems and letter != " ":
                    line, x = line + 1, 0
                x += width
                yield line, min(x, self.ems)


@cache
def _width(weight: int, letter: str) -> float:
    """Returns a letter's width in ems. A character of another font counts as a square."""
    font = own(weight)
    return font.shaped(letter)[1] / font.em if font.has(letter) else 1
