"""Windows on ARM, which has no uharfbuzz."""

import subprocess
import sys

import pypdfium2
from fontTools.pens.boundsPen import BoundsPen

from tests.print.reading import text_of
from workshop.print.fonts import font_files
from workshop.print.fonts.bare_font import BareFont

WITHOUT = """
import sys
sys.modules["uharfbuzz"] = None
import workshop.app.server
from workshop.print.fonts.lettering import with_boxes
assert with_boxes("小明 Zoë 김🦊") == "小明 Zoë □□"
from workshop.cli import main
main()
"""


def test_it_measures_and_draws_as_harfbuzz_does():
    real = font_files.own(font_files.BOLD)
    bare = BareFont(real.path, real.index, real.weight)
    assert (bare.em, bare.shaped("開源 mud")) == (real.em, real.shaped("開源 mud"))
    [glyph], _ = real.shaped("村")
    pens = BoundsPen(None), BoundsPen(None)
    for font, pen in zip((bare, real), pens, strict=True):
        font.trace(glyph.id, pen)
    assert pens[0].bounds == pens[1].bounds


def test_the_server_loads_and_a_kit_prints(tmp_path):
    arguments = ["print", "village", "--parts", "aids", "--lang", "zh-Hant", "-o", tmp_path / "kit.pdf"]
    subprocess.run([sys.executable, "-c", WITHOUT, *arguments], check=True)
    assert "玩家提示卡" in text_of(pypdfium2.PdfDocument((tmp_path / "kit.pdf").read_bytes())[0])
