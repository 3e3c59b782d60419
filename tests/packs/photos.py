from io import BytesIO

from PIL import ExifTags, Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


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
