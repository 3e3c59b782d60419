"""Emoji as pictures. Pango ignores the font that it is given for them, and leaves Windows' ones blank."""

from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

import regex

from workshop.print.fonts import font_files
from workshop.print.fonts.font_files import REGULAR, Font

if TYPE_CHECKING:
    from PIL.Image import Image

FILE_NAME = regex.compile(r"emoji((?:-[0-9a-f]+)+)\.png")
_PIXELS = 256  # to the em: 300 dpi in a certificate's name
_UNSEEN = regex.compile(r"\p{DI}")


def file_name(emoji: str) -> str:
    return f"emoji{''.join(f'-{ord(character):x}' for character in emoji)}.png"


def png(name: str, greyscale: bool) -> bytes:
    """Returns the PNG of the emoji that has this `file_name`."""
    image = picture("".join(chr(int(code, 16)) for code in name.removesuffix(".png").split("-")[1:]))
    if image is None:
        raise FileNotFoundError(name)
    file = BytesIO()
    (image.convert("LA") if greyscale else image).save(file, "PNG")
    return file.getvalue()


@lru_cache(maxsize=128)
def picture(emoji: str) -> "Image | None":
    """Draws an emoji as a square, with the first font that has it. Those in colour come first."""
    if not font_files.CAN_BORROW:
        return None
    from PIL import ImageOps  # most jobs have no emoji, and the server has no use for Pillow

    for font in sorted(
        [*font_files.installed(REGULAR), font_files.own(REGULAR)], key=lambda font: not font.coloured
    ):
        if font.has(_UNSEEN.sub("", emoji)) and (ink := (image := _painted(font, emoji)).getbbox()):
            return ImageOps.pad(image.crop(ink), (_PIXELS, _PIXELS))
    return None


def _painted(font: Font, emoji: str) -> "Image":
    import uharfbuzz
    from PIL import Image

    glyphs, width = font.shaped(emoji)
    scale = _PIXELS / font.em
    # With an em to spare at each side and below the baseline, and two above it.
    size = round(width * scale) + 2 * _PIXELS, 3 * _PIXELS
    image = Image.new("RGBA", size)
    for glyph in glyphs:
        x, y = _PIXELS + glyph.x * scale, _PIXELS + glyph.y * scale
        if bitmap := font.shaper.get_glyph_color_png(glyph.id).data:
            left, top, across, up = (length * scale for length in font.shaper.get_glyph_extents(glyph.id))
            layer = Image.open(BytesIO(bitmap)).convert("RGBA").resize((round(across), round(-up)))
            image.alpha_composite(layer, (round(x + left), round(size[1] - y - top)))
        else:
            paint = uharfbuzz.RasterPaint()
            paint.transform = scale, 0, 0, scale, x, y
            paint.extents = uharfbuzz.RasterExtents(0, 0, *size, 0)
            paint.paint_glyph(font.shaper, glyph.id)
            image.alpha_composite(Image.frombytes("RGBA", size, paint.render().buffer, "raw", "BGRa", 0, -1))
    return image
