"""A teacher's own images. Only what is drawn again here is stored, never the file that she sent."""

import warnings
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING

from workshop.rules.refusal import Refused

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGABYTES = 15
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_PIXELS = 60_000_000
MOST_IMAGES = 40
STORED_BYTES = 24_000  # so that a record holds them all
SIDE = 400  # pixels: about 270 dpi on a printed card
MEDIA_TYPE = "image/webp"

Images = Mapping[str, bytes]  # by file name


def file_name(image: bytes) -> str:
    """Named after its content, so that a browser may keep it for good."""
    return f"own-{sha256(image).hexdigest()[:16]}.webp"


def is_stored_form(image: bytes) -> bool:
    return len(image) <= STORED_BYTES and image[:4] == b"RIFF" and image[8:12] == b"WEBP"


def check_size(data: bytes) -> None:
    if not data:
        raise Refused("pack.image.empty")
    if len(data) > MOST_BYTES:
        raise Refused("pack.image.too_large", most=MOST_MEGABYTES)


def prepare(data: bytes) -> bytes:
    """Upright, small, and with no metadata. This decodes a stranger's file, so a server uses a worker."""
    check_size(data)
    image = _rounded(_decoded(data))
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


def _decoded(data: bytes) -> "Image":
    from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

    ImageFile.LOAD_TRUNCATED_IMAGES = False  # WeasyPrint turns this on, in any worker that has printed
    too_many = Refused("pack.image.too_many_pixels", most=f"{MOST_PIXELS:,}")
    try:
        with warnings.catch_warnings(action="ignore"):  # of large images and odd EXIF
            image: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise too_many
            image.draft(None, (2 * SIDE, 2 * SIDE))
            if image.mode == "I;16":  # converting would clip these greys to white
                image = image.point(lambda level: level / 256)
            image = image.convert("RGBA")
            image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
            image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError as error:
        raise too_many from error
    except UnidentifiedImageError as error:
        raise Refused(_what_else(data)) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refused("pack.image.damaged") from error
    return Image.frombytes("RGBA", image.size, image.tobytes())  # the pixels, and nothing else


def _what_else(data: bytes) -> str:
    if data.startswith((b"\xff\xd8\xff", b"\x89PNG", b"GIF8")) or data[8:12] == b"WEBP":
        return "pack.image.damaged"
    if data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        return "pack.image.heic"
    return "pack.image.svg" if b"<svg" in data[:2000].lower() else "pack.image.other"


def _rounded(image: "Image") -> "Image":
    """Corners like the cards' own. A cut-out, such as a logo, keeps its shape."""
    from PIL import Image, ImageDraw

    if image.getchannel("A").getextrema() == (255, 255):
        mask = Image.new("L", (4 * image.width, 4 * image.height))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), min(mask.size) // 14, fill=255)
        image.putalpha(mask.reduce(4))
    return image
