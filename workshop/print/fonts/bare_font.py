"""The kit's own font read with fontTools, where HarfBuzz cannot be installed: Windows on ARM."""

from collections.abc import Iterable
from functools import cached_property
from io import BytesIO
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont

from workshop.print.fonts.font_files import Font, Glyph


class BareFont(Font):
    """A font without a shaper.

    It sets one glyph after another, which is all that Chinese and English need.
    """

    @cached_property
    def _file(self) -> TTFont:
        return TTFont(BytesIO(self.path.read_bytes()), lazy=True)

    @cached_property
    def _names(self) -> dict[int, str]:
        return dict(self._file.getBestCmap())

    @property
    def em(self) -> int:
        return int(self._file["head"].unitsPerEm)

    def has(self, characters: Iterable[str]) -> bool:
        return all(ord(character) in self._names for character in characters)

    def shaped(self, text: str) -> tuple[list[Glyph], int]:
        glyphs, x = [], 0
        for name in filter(None, map(self._names.get, map(ord, text))):
            glyphs.append(Glyph(self._file.getGlyphID(name), x, 0))
            x += self._file["hmtx"][name][0]
        return glyphs, x

    def trace(self, glyph: int, pen: Any) -> None:
        self._file.getGlyphSet()[self._file.getGlyphName(glyph)].draw(pen)

    def subset(self, characters: Iterable[str]) -> bytes:
        options = subset.Options()
        options.drop_tables += ["GSUB"]
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=set(map(ord, characters)))
        with TTFont(self.path, recalcTimestamp=False) as font:
            cutter.subset(font)
            font.save(file := BytesIO())
        return file.getvalue()

    def unshaped_subset(self, characters: Iterable[str]) -> bytes:
        return self.subset(characters)
