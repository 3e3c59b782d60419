"""Laptops with known fonts, whatever this machine has."""

import os
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import sbixGlyph, sbixStrike
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image

from workshop.print.fonts import emoji, font_files, lettering

PACKAGES = "fonts-noto-cjk, fonts-noto-color-emoji and fonts-dejavu-core"
DEBIAN = [
    Path("/usr/share/fonts", name)
    for name in (
        "opentype/noto/NotoSansCJK-Regular.ttc",
        "opentype/noto/NotoSansCJK-Bold.ttc",
        "truetype/noto/NotoColorEmoji.ttf",
        "truetype/dejavu/DejaVuSans.ttf",
        "truetype/dejavu/DejaVuSans-Bold.ttf",
    )
]


def _forget():
    for remembered in (font_files.installed, emoji.picture, lettering.stretches):
        remembered.cache_clear()


@contextmanager
def laptop(home, files=()):
    """Gives the only folder of fonts that this process, and any that it starts, will find."""
    if sys.platform != "linux" or not all(file.exists() for file in files):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs Linux with Debian's {PACKAGES}")
    folder = home / "share" / "fonts"
    folder.mkdir(parents=True)
    for file in files:
        (folder / file.name).symlink_to(file)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("XDG_DATA_HOME", str(home / "own"))
        patch.setenv("XDG_DATA_DIRS", str(folder.parent))
        _forget()
        try:
            yield folder
        finally:
            _forget()


def block_font(path, characters, change=lambda builder: None, width=800):
    """Draws each character as a solid block, 0.8 em high, which no real font would."""
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((0, 0))
        for corner in (0, 800), (width, 800), (width, 0):
            pen.lineTo(corner)
        pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "block"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "block": (1000, 0)})
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": path.stem, "styleName": "Regular", "psName": path.stem})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    change(builder)
    builder.save(path)


def red(builder):
    """In coloured layers, as Windows 10's emoji are."""
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.setupCOLR({"block": [("block", 0)]})


def painted_red(builder):
    """As Windows 11's emoji are."""
    builder.setupCPAL([[(1, 0, 0, 1)]])
    solid = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
    builder.setupCOLR({"block": {"Format": 10, "Glyph": "block", "Paint": solid}}, version=1)


def red_bitmap(builder):
    """As Apple's emoji are."""
    Image.new("RGBA", (64, 64), "red").save(png := BytesIO(), "PNG")
    strike = sbixStrike.Strike(ppem=64)
    strike.glyphs["block"] = sbixGlyph.Glyph(glyphName="block", graphicType="png ", imageData=png.getvalue())
    builder.font["sbix"] = newTable("sbix")
    builder.font["sbix"].strikes[64] = strike


def growing(builder):
    """A variable font that is thin unless told otherwise. In bold its block is 0.6 em wider."""
    builder.setupFvar([("wght", 100, 100, 700, "Weight")], [])
    wider = [(0, 0), (0, 0), (600, 0), (600, 0), *[(0, 0)] * 4]
    builder.setupGvar({"block": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
