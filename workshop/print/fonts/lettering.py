"""Decides what draws each stretch of a text: the kit's font, one of the laptop's, a picture, or nothing."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple
from unicodedata import normalize
from zlib import crc32

import regex

from workshop.print.fonts import emoji, font_files
from workshop.print.fonts.font_files import BOLD, REGULAR, WEIGHTS, Font

NO_GLYPH = "□"
# Boxes are sized for Chinese, at an em to a character, with this much to spare.
_WIDEST = 1.04
_UNSEEN = regex.compile(r"[\s\p{DI}]")
_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\u20e3]|\p{Emoji}\ufe0f")
_PICTOGRAPH = regex.compile(r"\p{Extended_Pictographic}")
_SPELT = regex.compile(r"(?!\p{Han})\p{L}")
_MARK = regex.compile(r"\p{M}")
# What a font has at one of these is unlikely to be what the student's device showed.
_PRIVATE = regex.compile(r"\p{Co}")


class Family(NamedTuple):
    regular: Font
    bold: Font

    @property
    def name(self) -> str:
        """Returns the family's name in CSS."""
        if self == _own():
            return "Kit"
        return f"Lent{crc32(repr([(font.path.name, font.index) for font in self]).encode()):08x}"

    def at(self, weight: int) -> Font:
        return self.bold if weight == BOLD else self.regular


class Stretch(NamedTuple):
    text: str
    drawn: Family | Literal["picture"] | None

    @property
    def scale(self) -> float:
        """Returns the size to draw it at, which is below 1 for letters that are too wide."""
        if not isinstance(self.drawn, Family):
            return 1
        ems = max(font.shaped(self.text)[1] / font.em for font in self.drawn)
        return len(self.text) / ems if ems > _WIDEST * len(self.text) else 1


def _own() -> Family:
    return Family(font_files.own(REGULAR), font_files.own(BOLD))


def plain(text: str) -> bool:
    """Whether the kit's font prints it as it stands. This is quick, and opens none of the laptop's fonts."""
    return all(map(_plain, set(text)))


@cache
def _plain(character: str) -> bool:
    if character.isspace():
        return True
    if _MARK.match(character) or _EMOJI.match(character) or not _own().bold.has(character):
        return False
    return Stretch(character, _own()).scale == 1


def lacking(text: str) -> list[str]:
    """Returns the characters, each with its marks, that nothing on this laptop draws."""
    if plain(text):
        return []
    return list(dict.fromkeys(stretch.text for stretch in stretches(text) if stretch.drawn is None))


def with_boxes(text: str) -> str:
    """Returns the text as it will print, with a box for each character that nothing draws."""
    if plain(text):
        return text
    return "".join(stretch.text if stretch.drawn else NO_GLYPH for stretch in stretches(text))


def described(character: str) -> str:
    """Returns a character with its code points, since the screen may have no font for it either."""
    codes = " ".join(f"U+{ord(each):04X}" for each in character)
    return f"{character if character.isprintable() else ''} ({codes})".strip()


@lru_cache(maxsize=4096)
def stretches(text: str) -> tuple[Stretch, ...]:
    found: list[Stretch] = []
    for stretch in _by_word(text):
        last = found[-1].drawn if found else None
        # A space stays with the words before it, so that those read from the right keep their order.
        if isinstance(last, Family) and (last == stretch.drawn or stretch.text == " "):
            found[-1] = Stretch(found[-1].text + stretch.text, last)
        else:
            found.append(stretch)
    return tuple(found)


def _by_word(text: str) -> Iterator[Stretch]:
    """Picks a font for each word: one that has all of it if any does, so that its letters match and join."""
    # Composing a lone character would swap some Chinese ones for a twin.
    characters = [normalize("NFC", each) if each[1:] else each for each in regex.findall(r"\X", text)]
    for spelt, group in groupby(characters, lambda each: bool(_SPELT.match(each)) and not _is_emoji(each)):
        word = list(group)
        if spelt and (family := _family("".join(word))):
            yield Stretch("".join(word), family)
        else:
            yield from (
                Stretch(each, "picture" if emoji.picture(each) else None)
                if _is_emoji(each)
                else Stretch(each, _family(each))
                for each in word
            )


def _is_emoji(character: str) -> bool:
    if _EMOJI.search(character):
        return True
    return bool(_PICTOGRAPH.match(character)) and not _own().bold.has(_UNSEEN.sub("", character))


def _family(text: str) -> Family | None:
    letters = _UNSEEN.sub("", text)
    if _own().bold.has(letters):
        return _own()
    if _PRIVATE.search(letters):
        return None
    regular, bold = (
        next((font for font in font_files.installed(weight) if font.writes(letters)), None)
        for weight in WEIGHTS
    )
    return Family(regular, bold) if regular and bold else None
