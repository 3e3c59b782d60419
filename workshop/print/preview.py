"""Pictures of a finished PDF's pages."""

from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL.Image import Image


def page_image(pdf: pypdfium2.PdfDocument, index: int, width: int) -> Image:
    page = pdf[index]
    # PDFium rounds the size up, so aim a little under.
    image: Image = page.render(scale=(width - 0.01) / page.get_width()).to_pil()
    return image


def png(image: Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def page_png(path: Path, index: int, width: int = 600) -> bytes:
    """Returns one page of a PDF as a PNG. `index` counts from 0, and is less than the job's `pages`."""
    with pypdfium2.PdfDocument(path) as pdf:
        return png(page_image(pdf, index, width))
