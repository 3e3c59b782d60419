import random
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from tests.packs.photos import BLUE, PRINTED_GREEN, RED, encoded, phone_photo, press_profile
from workshop.language import WORDS
from workshop.packs import images
from workshop.rules.refusal import Refused


def opened(data):
    return Image.open(BytesIO(images.prepare(data)))


def near(pixel, colour):
    return all(abs(one - other) < 20 for one, other in zip(pixel, colour, strict=False))


def png_claiming(width, height):
    small = encoded(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    photo = phone_photo()
    stored = images.prepare(photo)
    image = Image.open(BytesIO(stored))
    assert (image.format, image.size) == ("WEBP", (300, 400))
    assert near(image.getpixel((150, 50)), RED)
    assert near(image.getpixel((150, 350)), BLUE)
    assert b"Our Phone" in photo
    assert b"Our Phone" not in stored
    assert not {"exif", "xmp", "icc_profile"} & set(image.info)


@pytest.mark.parametrize(
    ("format", "mode"), [("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("GIF", "P")]
)
def test_each_format_keeps_its_colours(format, mode):
    image = Image.new("RGB", (60, 40), RED).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert near(opened(encoded(image, format)).getpixel((30, 20)), RED)


def test_deep_greys_transparency_and_a_sliver_survive():
    assert near(opened(encoded(Image.new("I;16", (40, 40), 0x8000), "PNG")).getpixel((20, 20)), (128,) * 3)
    assert opened(encoded(Image.new("RGBA", (40, 40), (*RED, 90)), "PNG")).getpixel((20, 20))[3] == 90
    assert opened(encoded(Image.new("RGB", (5000, 1)), "PNG")).size == (400, 1)


@pytest.mark.parametrize(
    ("profile", "green"),
    [(press_profile(), PRINTED_GREEN), (None, (0, 165, 0)), (b"rubbish", (0, 165, 0))],
    ids=["profile", "none", "damaged"],
)
def test_a_cmyk_photos_green_does_not_turn_neon(profile, green):
    photo = encoded(Image.new("CMYK", (60, 40), (255, 0, 255, 0)), "JPEG", icc_profile=profile)
    assert near(opened(photo).getpixel((30, 20)), green)


def test_an_rgb_profile_is_applied_too_and_transparency_stays():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    image = opened(encoded(Image.new("RGBA", (40, 40), (*RED, 200)), "PNG", icc_profile=swapped))
    assert near(image.getpixel((20, 20)), (*BLUE, 200))


def test_a_large_image_has_no_seams_between_its_bands():
    large = Image.linear_gradient("L").resize((1703, 2501))
    image = opened(encoded(large, "PNG", compress_level=1))
    assert image.size in ((272, 400), (273, 400))
    assert all(near(image.getpixel((136, y)), (*[y * 255 // 399] * 3, 255)) for y in range(400))


def test_each_kind_has_its_own_limit_on_pixels_which_the_refusal_names(monkeypatch):
    image, other = Image.new("RGB", (30, 20)), Image.new("RGB", (30, 20), RED)
    files = {
        "jpeg": encoded(image, "MPO", save_all=True, append_images=[other]),
        "progressive": encoded(image, "JPEG", progressive=True),
        "animated": encoded(image, "PNG", save_all=True, append_images=[other]),
        **{kind: encoded(image, kind) for kind in ("png", "gif", "webp")},
    }
    for kind, data in files.items():
        assert opened(data).size == (30, 20)
        with monkeypatch.context() as patch, pytest.raises(Refused) as refused:
            patch.setitem(images.MOST_PIXELS, kind, 599)
            images.prepare(data)
        assert "more than 599 pixels" in WORDS["en"].refusal(refused.value)


def test_even_noise_is_stored_small():
    noise = Image.frombytes("RGBA", (400, 400), random.Random(1).randbytes(4 * 400 * 400))
    assert images.is_stored_form(images.prepare(encoded(noise, "PNG")))


REFUSED = {
    "empty": [b""],
    "too_large": [bytes(images.MOST_BYTES + 1)],
    "too_many_pixels": [png_claiming(side, side) for side in (7100, 10_000, 60_000)],
    "too_long": [png_claiming(1, 30_001)],
    "svg": [b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>'],
    "heic": [b"\0\0\0\x18ftypheic\0\0\0\0"],
    "other": [b"%PDF-1.7", *(encoded(Image.new("RGB", (9, 9)), kind) for kind in ("BMP", "TIFF"))],
    "damaged": [
        encoded(Image.radial_gradient("L"), kind)[:end] for kind in images.FORMATS for end in (20, 200)
    ],
}


@pytest.mark.parametrize("reason", REFUSED)
def test_anything_else_is_refused_with_the_cause(reason):
    for data in REFUSED[reason]:
        with pytest.raises(Refused) as refused:
            images.prepare(data)
        assert refused.value.reason == f"pack.image.{reason}"
