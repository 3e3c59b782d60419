"""Makes small kits, and reads PDFs back with PDFium, which knows nothing of how they were made."""

from dataclasses import dataclass

import pypdfium2
from PIL import ImageChops

from workshop.box.kit import POKER_CARD, Deck, Face, Kit, Piece
from workshop.print.job import write
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer

MM = 72 / 25.4


@dataclass(frozen=True)
class Found:
    """Something placed on a page, in mm from the bottom left. `up` is the way that its top points."""

    x: float
    y: float
    width: float
    height: float
    up: tuple[int, int]
    text: str


def squeezed(text):
    return "".join(text.split())


def text_of(page):
    return squeezed(page.get_textpage().get_text_range())


def size_of(page):
    return tuple(length / MM for length in page.get_size())


def pieces(page, size):
    """Everything on the page that measures `size` to within 0.1 mm, either way up."""
    text = page.get_textpage()
    found = []
    for form in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1):
        left, bottom, right, top = bounds = form.get_bounds()
        width, height = (right - left) / MM, (top - bottom) / MM
        if all(abs(a - b) < 0.1 for a, b in zip(sorted((width, height)), sorted(size), strict=True)):
            matrix = form.get_matrix()
            x, y, up = (left + right) / 2 / MM, (bottom + top) / 2 / MM, (round(matrix.c), round(matrix.d))
            found.append(Found(x, y, width, height, up, squeezed(text.get_text_bounded(*bounds))))
    return found


def picture(page, pixels_per_mm=4):
    return page.render(scale=pixels_per_mm / MM).to_pil().convert("RGB")


def clear_margin(page, pixels_per_mm=5):
    """How near any ink comes to the paper's edge, in mm."""
    ink = ImageChops.invert(picture(page, pixels_per_mm)).point(lambda level: 255 * (level > 24)).getbbox()
    if ink is None:
        return float("inf")
    left, top, right, bottom = (pixels / pixels_per_mm for pixels in ink)
    width, height = size_of(page)
    return min(left, top, width - right, height - bottom)


def face(id, html=None, ground="sun"):
    return Face(id, lambda: html or f'<div style="padding: 3mm">{id}.</div>', ground)


def numbered_deck(count, size=POKER_CARD):
    """Each card has a back of its own, so a back in the wrong place shows."""
    cards = [Piece(face(f"front{n}"), face(f"back{n}", ground="sky")) for n in range(count)]
    return Deck("deck", "village.kit.part.events", size, cards)


def printed(path, *parts, about=(), **options):
    kit = Kit("village.name", "village.face.credit", [], parts, about)
    return write(kit, KitRenderer(Options(**{"lang": "en", **options})), path, lambda done: None)


def pdf_of(folder, *parts, **options):
    return pypdfium2.PdfDocument(printed(folder / "kit.pdf", *parts, **options).path.read_bytes())
