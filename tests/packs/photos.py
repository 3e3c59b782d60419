import struct
from io import BytesIO
from itertools import product

from PIL import ExifTags, Image

RED, BLUE = (220, 30, 30), (30, 30, 220)
PRINTED_GREEN = (75, 147, 96)


def encoded(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def phone_photo():
    """It lies on its side, as a camera stores it. Upright, it is red above and blue below."""
    image = Image.new("RGB", (2000, 1500), BLUE)
    image.paste(RED, (0, 0, 1000, 1500))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Model: "Our Phone"})
    return encoded(image, "JPEG", exif=exif)


def press_profile():
    """The smallest ICC profile for CMYK: each mix of full inks, in Lab. All but black are green."""
    white, green = bytes((255, 128, 128)), bytes((140, 128 - 34, 128 + 20))
    mixes = product((0, 1), repeat=4)
    corners = b"".join(bytes((0, 128, 128)) if mix[3] else green if any(mix) else white for mix in mixes)
    unit = struct.pack(">9i", *(65536 * (row == column) for row, column in product(range(3), repeat=2)))
    table = b"mft1" + bytes((0, 0, 0, 0, 4, 3, 2, 0)) + unit + bytes(range(256)) * 4 + corners
    table += bytes(range(256)) * 3
    header = struct.pack(">I4xI12s12x4s", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table
