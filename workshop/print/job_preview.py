"""A picture of one page of a finished job, whether that made a PDF or PNG sheets."""

from zipfile import ZipFile

from PIL import Image

from workshop.print.job import Printed
from workshop.print.preview import page_png, png

WIDTH = 900


def picture(printed: Printed, index: int) -> bytes:
    if printed.format == "pdf":
        return page_png(printed.path, index, WIDTH)
    with ZipFile(printed.path) as archive:
        name = [name for name in archive.namelist() if name.endswith(".png")][index]
        with archive.open(name) as file, Image.open(file) as image:
            image.thumbnail((WIDTH, WIDTH))
            return png(image)
