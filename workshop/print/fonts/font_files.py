"""Font files: the kit's own, and those of the laptop, which lend the characters that it lacks."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import file_digest
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
import regex

from workshop.templating import CONTENT

try:
    import uharfbuzz
    from uharfbuzz import OTNameIdPredefined, StyleTag, SubsetFlags
except ImportError:  # Windows on ARM. The kit's own font still prints, and nothing is borrowed.
    CAN_BORROW = False
else:
    CAN_BORROW = True

REGULAR, BOLD = WEIGHTS = 400, 700
_OWN = {REGULAR: "NotoSansTC-Regular.ttf", BOLD: "NotoSansTC-Bold.ttf"}
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# The families that look most like the kit's, with Taiwan's forms of characters before others.
_LIKEST = (
    *("Noto Sans", "Segoe UI", "Arial"),
    *("Noto Sans CJK TC", "Microsoft JhengHei", "PingFang TC", "Heiti TC"),
    *("Microsoft YaHei", "Hiragino Sans GB", "Malgun Gothic", "Apple SD Gothic Neo", "DejaVu Sans"),
)
_OUTLINES = {"glyf", "CFF ", "CFF2"}
_COLOURS = {"COLR", "CBDT", "sbix"}
_NO_EMBEDDING = 0x0302  # of the OS/2 table's fsType: not at all, not in part, or not as outlines
_LAST_RESORT = 0x4000  # of the head table's flags: every character is drawn as a box
_HAN = regex.compile(r"[\p{Han}\p{DI}]+")


class Glyph(NamedTuple):
    """A glyph at a place in its line, in the font's units."""

    id: int
    x: int
    y: int


@dataclass(frozen=True)
class Font:
    """One face of a file. A variable font is set to `weight`."""

    path: Path
    index: int
    weight: int

    @cached_property
    def shaper(self) -> "uharfbuzz.Font":
        shaper = uharfbuzz.Font(_face(self.path, self.index))
        shaper.set_variations({"wght": self.weight})
        return shaper

    @cached_property
    def digest(self) -> str:
        """Returns a digest of the file's content."""
        with self.path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()

    @property
    def em(self) -> int:
        return int(self.shaper.face.upem)

    @cached_property
    def _tables(self) -> set[str]:
        return set(self.shaper.face.table_tags)

    @property
    def coloured(self) -> bool:
        return bool(self._tables & _COLOURS)

    def has(self, characters: Iterable[str]) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(character)) for character in characters)

    def shaped(self, text: str) -> tuple[list[Glyph], int]:
        """Shapes a text into its glyphs from left to right, and returns them with their width."""
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.language = "zh-Hant"
        uharfbuzz.shape(self.shaper, buffer)
        glyphs, x = [], 0
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(info.codepoint, x + position.x_offset, position.y_offset))
            x += position.x_advance
        return glyphs, x

    def trace(self, glyph: int, pen: Any) -> None:
        """Draws its outline with a pen of fontTools."""
        self.shaper.draw_glyph_with_pen(glyph, pen)

    def writes(self, letters: str) -> bool:
        """Whether a subset of this font would draw them all in plain ink."""
        if self.coloured or not self._tables & _OUTLINES or not self.has(letters):
            return False
        # A subset loses Apple's own tables, which join and reorder letters.
        if "morx" in self._tables and "GSUB" not in self._tables and not _HAN.fullmatch(letters):
            return False
        inks = (self.shaper.get_glyph_extents(self.shaper.get_nominal_glyph(ord(each))) for each in letters)
        return all(ink and ink.width for ink in inks)

    def subset(self, characters: Iterable[str]) -> bytes:
        wanted = uharfbuzz.SubsetInput()
        wanted.unicode_set.update(set(map(ord, characters)))
        # A PDF takes neither variations nor a CFF font whose glyphs keep their old numbers.
        wanted.flags = SubsetFlags.DOWNGRADE_CFF2 | SubsetFlags.CFF_IDENTITY_CHARSET
        wanted.pin_all_axes_to_default(self.shaper.face)
        wanted.pin_axis_location(self.shaper.face, "wght", self.weight)
        wanted.drop_table_tag_set.add(int.from_bytes(b"SVG "))
        # Without ligatures and local forms, a glyph is a character, so the PDF's text can be searched.
        for feature in (b"liga", b"locl"):
            wanted.layout_feature_tag_set.discard(int.from_bytes(feature))
        return bytes(uharfbuzz.subset(self.shaper.face, wanted).blob.data)

    def unshaped_subset(self, characters: Iterable[str]) -> bytes:
        """Returns a subset without ligatures and local forms, so that a PDF's text can be searched."""
        wanted = uharfbuzz.SubsetInput()
        wanted.unicode_set.update(set(map(ord, characters)))
        wanted.drop_table_tag_set.add(int.from_bytes(b"GSUB"))
        return bytes(uharfbuzz.subset(self.shaper.face, wanted).blob.data)

    @property
    def lends(self) -> bool:
        face = self.shaper.face
        licence = int.from_bytes(face.reference_table("OS/2").data[8:10])
        flags = int.from_bytes(face.reference_table("head").data[16:18])
        return not (licence & _NO_EMBEDDING or flags & _LAST_RESORT)

    @property
    def unlikeness(self) -> tuple[object, ...]:
        """Returns a sort key, which is less for a font that looks more like the kit's."""
        name, style = self.shaper.face.get_name, self.shaper.get_style_value
        family = name(OTNameIdPredefined.TYPOGRAPHIC_FAMILY) or name(OTNameIdPredefined.FONT_FAMILY) or ""
        return (
            bool(style(StyleTag.ITALIC) or style(StyleTag.SLANT_ANGLE)),
            _LIKEST.index(family) if family in _LIKEST else len(_LIKEST) + ("Sans" not in family),
            family,
            abs(style(StyleTag.WIDTH) - 100),
            abs(style(StyleTag.WEIGHT) - self.weight),
        )


@cache
def own(weight: int) -> Font:
    path = CONTENT / "fonts" / _OWN[weight]
    if CAN_BORROW:
        return Font(path, 0, weight)
    from workshop.print.fonts.bare_font import BareFont

    return BareFont(path, 0, weight)


def folders() -> list[Path]:
    """Returns where the system keeps everyone's fonts, and the user's."""
    if sys.platform == "win32":
        return [Path(os.environ["WINDIR"], "Fonts"), platformdirs.user_fonts_path()]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), platformdirs.user_fonts_path()]
    shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    return [*(Path(each, "fonts") for each in shared), platformdirs.user_fonts_path(), Path.home() / ".fonts"]


@cache
def installed(weight: int) -> list[Font]:
    """Lists the laptop's fonts, those most like the kit's first. It opens them all, so run it in a worker."""
    if not CAN_BORROW:
        return []
    fonts = (Font(path, index, weight) for path, index in _faces())
    return sorted((font for font in fonts if font.lends), key=lambda font: font.unlikeness)


def _faces() -> Iterator[tuple[Path, int]]:
    for path in sorted({path for folder in folders() for path in folder.rglob("*")}):
        if path.suffix.lower() in _SUFFIXES:
            with suppress(uharfbuzz.HarfBuzzError):  # a file that this user may not read
                yield from ((path, index) for index in range(_face(path, 0).count))


@cache
def _face(path: Path, index: int) -> "uharfbuzz.Face":
    return uharfbuzz.Face(_face(path, 0).blob if index else uharfbuzz.Blob.from_file_path(path), index)
