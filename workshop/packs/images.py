"""A teacher's own images. Only what is drawn again here is stored, never the file that she sent."""

import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING

from workshop.language import translations
from workshop.rules.refusal import Refused

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGABYTES = 15
MOST_BYTES = MOST_MEGABYTES * 1_000_000
# Each keeps decoding under 300 MB. Only a plain JPEG can be decoded at a fraction of its size.
MOST_PIXELS = {
    "jpeg": 60_000_000,
    "png": 50_000_000,
    "gif": 50_000_000,
    "progressive": 25_000_000,  # JPEG
    "animated": 25_000_000,  # PNG
    "webp": 13_000_000,
}
LONGEST_SIDE = 30_000  # pixels
MOST_IMAGES = 40
STORED_BYTES = 24_000  # so that a record holds them all
SIDE = 400  # pixels: about 270 dpi on a printed card
MEDIA_TYPE = "image/webp"
_BAND = 1_000_000  # pixels that are converted at a time
_INKS = ("#00aeef", "#ec008c", "#fff200", "#231f20")  # how cyan, magenta, yellow and black look on paper

Images = Mapping[str, bytes]  # by file name


def file_name(image: bytes) -> str:
    """Names an image after its content, so that a browser may keep it for good."""
    return f"own-{sha256(image).hexdigest()[:16]}.webp"


def is_file_name(typed: str) -> bool:
    """Whether a cell names an image's file, even of a kind that will be refused."""
    return re.search(r"\.(webp|png|jpe?g|gif|svg|heic|bmp|tiff?)$", typed[-5:], re.IGNORECASE) is not None


def is_stored_form(image: bytes) -> bool:
    return len(image) <= STORED_BYTES and image[:4] == b"RIFF" and image[8:12] == b"WEBP"


def check_size(data: bytes) -> None:
    if not data:
        raise Refused("pack.image.empty")
    if len(data) > MOST_BYTES:
        raise Refused("pack.image.too_large", most=MOST_MEGABYTES)


def prepare(data: bytes) -> bytes:
    """Redraws an image for storing: upright, small, in sRGB and with no metadata. Run it in a worker."""
    check_size(data)
    image = _rounded(decoded(data, SIDE))
    while True:
        for quality in (85, 70, 50):
            if len(stored := _encoded(image, quality=quality)) <= STORED_BYTES:
                return stored
        image.thumbnail((max(image.size) * 3 // 4,) * 2)


def in_grey(stored: bytes) -> bytes:
    from PIL import Image

    # Without loss, or the greys would take on a tint.
    return _encoded(Image.open(BytesIO(stored)).convert("LA").convert("RGBA"), lossless=True, method=0)


def _encoded(image: "Image", **options: object) -> bytes:
    image.save(file := BytesIO(), "WEBP", **options)
    return file.getvalue()


def decoded(data: bytes, side: int) -> "Image":
    """Decodes an image as upright RGBA in sRGB, and at most so many pixels a `side`."""
    from PIL import ExifTags, Image, ImageFile, ImageOps

    if (kind := format_of(data)) is None:
        raise Refused(what_else(data))
    ImageFile.LOAD_TRUNCATED_IMAGES = False  # WeasyPrint turns this on, in any worker that has printed
    try:
        with warnings.catch_warnings(action="ignore"):  # of large images and odd EXIF
            original = Image.open(BytesIO(data), formats=FORMATS)
            _check_pixels(original, kind)
            image = _in_srgb(_small(original, side), original.info.get("icc_profile"))
            image.getexif()[ExifTags.Base.Orientation] = original.getexif().get(ExifTags.Base.Orientation, 1)
            image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(kind) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refused("pack.image.damaged") from error
    return Image.frombytes("RGBA", image.size, image.tobytes())  # the pixels, and nothing else


def _too_many_pixels(kind: str) -> Refused:
    name = translations()[f"pack.image.kind.{kind}"]
    return Refused("pack.image.too_many_pixels", kind=name, most=f"{MOST_PIXELS[kind]:,}")


def _check_pixels(image: "ImageFile", kind: str) -> None:
    """Refuses an image with too many pixels, reading only its header."""
    if image.info.get("progressive"):
        kind = "progressive"
    elif image.get_format_mimetype() == "image/apng":
        kind = "animated"
    if image.width * image.height > MOST_PIXELS[kind]:
        raise _too_many_pixels(kind)
    if max(image.size) > LONGEST_SIDE:
        raise Refused("pack.image.too_long", most=f"{LONGEST_SIDE:,}")


def _small(image: "Image", side: int) -> "Image":
    """Shrinks an image to RGBA or CMYK, in bands so that it needs no second whole copy."""
    from PIL import Image

    def factor() -> int:
        return max(1, max(image.size) // max(side, 2 * SIDE))

    image.draft(None, (max(1, image.width // factor()), max(1, image.height // factor())))
    by, (width, height) = factor(), image.size
    rows = by * max(1, _BAND // (width * by))
    small = Image.new("CMYK" if image.mode == "CMYK" else "RGBA", (ceil(width / by), ceil(height / by)))
    for top in range(0, height, rows):
        band = image.crop((0, top, width, min(top + rows, height)))
        if band.mode == "I;16":  # converting would clip these greys to white
            band = band.point(lambda level: level / 256)
        small.paste(band.convert(small.mode).reduce(by), (0, top // by))
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    return small


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """Converts an image to RGBA in the colours that its profile describes.

    A damaged profile counts as none.
    """
    from PIL import Image, ImageChops, ImageCms, ImageOps

    with suppress(OSError, ImageCms.PyCMSError):
        own = ImageCms.ImageCmsProfile(BytesIO(profile or b""))
        source = image.convert("L") if own.profile.xcolor_space == "GRAY" else image
        if seen := ImageCms.profileToProfile(source, own, ImageCms.createProfile("sRGB"), outputMode="RGB"):
            seen.putalpha(image.getchannel("A") if image.mode == "RGBA" else 255)
            return seen
    if image.mode != "CMYK":
        return image
    paper = Image.new("RGB", image.size, "white")  # Pillow's own conversion takes the inks to be pure light
    for ink, amount in zip(_INKS, image.split(), strict=True):
        paper = ImageChops.multiply(paper, ImageOps.colorize(amount, "white", ink))
    return paper.convert("RGBA")


def format_of(data: bytes) -> str | None:
    starts = {"jpeg": b"\xff\xd8\xff", "png": b"\x89PNG", "gif": b"GIF8"}
    if data[8:12] == b"WEBP":
        return "webp"
    return next((format for format, start in starts.items() if data.startswith(start)), None)


def what_else(data: bytes) -> str:
    """Returns the reason to refuse a file that has none of the `FORMATS`."""
    if data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        return "pack.image.heic"
    return "pack.image.svg" if b"<svg" in data[:2000].lower() else "pack.image.other"


def _rounded(image: "Image") -> "Image":
    """Rounds an image's corners like the cards' own. A cut-out, such as a logo, keeps its shape."""
    from PIL import Image, ImageDraw

    if image.getchannel("A").getextrema() == (255, 255):
        mask = Image.new("L", (4 * image.width, 4 * image.height))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), min(mask.size) // 14, fill=255)
        image.putalpha(mask.reduce(4))
    return image
