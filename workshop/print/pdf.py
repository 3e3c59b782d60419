"""Makes a run's PDF, from faces that WeasyPrint draws or, where Pango is missing, a browser.

Each distinct face is drawn once, as a form that the pages only point to: so copies, backs and further
tables cost next to nothing.
"""

from dataclasses import replace
from io import BytesIO
from itertools import starmap

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, IndirectObject, NameObject, RectangleObject

from workshop.box.kit import POINTS_PER_MM, Face, Size
from workshop.print.assets import Assets
from workshop.print.drawing import Progress, drawings
from workshop.print.engines.drawn import Drawing
from workshop.print.face_cache import FaceCache
from workshop.print.sheets.forms import Forms
from workshop.print.sheets.sheet import Frame, Item, PaperSheet, Placed, Run
from workshop.print.sheets.stacking import Layer, blocks_of, page_numbers, stacked

_LAYOUT_SHARE = 0.8  # of the whole job
_USUAL_PAGES = 8  # so many page numbers are drawn before any stack's length is known
# The cosine and sine of each turn, with y pointing up as it does in a PDF.
_TURNS = {0: (1, 0), 90: (0, -1), 180: (-1, 0), 270: (0, 1)}


def make_pdf(run: Run, assets: Assets, progress: Progress, cache: FaceCache | None) -> tuple[bytes, int]:
    """Returns a run's PDF, and how many pages it has."""
    drawn, pages = _drawn(run, assets, lambda done: progress(done * _LAYOUT_SHARE), cache)
    pdf = PdfWriter()
    copier = Forms(pdf)
    forms = {frame: copier.add(drawn[frame], 0) for frame in run.frames}
    leaves: dict[tuple[Face, int], Frame] = {}

    def placed(face: Face, page: int, lowered: float) -> Placed:
        if (face, page) not in leaves:
            leaves[face, page] = Frame(Face(face.id, face.draw), run.paper)
            forms[leaves[face, page]] = copier.add(drawn[face], page)
        return Placed(leaves[face, page], run.paper.width / 2, run.paper.height / 2 + lowered)

    sheets = list(run.sheets)
    for text in run.texts:
        sheets += (PaperSheet(run.paper, list(starmap(placed, layers))) for layers in pages[text])
        if run.duplex and len(pages[text]) % 2:
            sheets.append(PaperSheet(run.paper))
    for sheet in sheets:
        _add_page(pdf, sheet, forms)
    pdf.pdf_header = "%PDF-1.7"
    pdf.metadata = {"/Title": run.title, "/Creator": "Workshop"}
    pdf.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    pdf.compress_identical_objects()  # each share brought the same fonts
    file = BytesIO()
    pdf.write(file)
    return file.getvalue(), len(sheets)


def _drawn(
    run: Run, assets: Assets, progress: Progress, cache: FaceCache | None
) -> tuple[dict[Item, Drawing], dict[Face, list[list[Layer]]]]:
    """Returns all the drawings, and what lies on each page of each text."""
    blocks, numbers = blocks_of(run.texts), page_numbers(_USUAL_PAGES)
    texts = [each for text in run.texts for each in blocks.get(text, [text])]
    drawn = drawings(replace(run, texts=[numbers, *texts] if blocks else texts), assets, progress, cache)
    pages = {text: stacked(own, drawn, run.paper) for text, own in blocks.items()}
    if (longest := max(map(len, pages.values()), default=0)) > _USUAL_PAGES:
        numbers = page_numbers(longest)
        drawn |= drawings(run.only([numbers]), assets, lambda done: None, cache)
    for own in pages.values():
        for page, layers in enumerate(own):
            layers.append((numbers, page, 0))
    for text in run.texts:
        if text not in blocks:
            pages[text] = [[(text, page, 0)] for page in range(drawn[text].length)]
    return drawn, pages


def _add_page(pdf: PdfWriter, sheet: PaperSheet, forms: dict[Frame, IndirectObject]) -> None:
    used = DictionaryObject()
    drawing = []
    for placed in sheet.placed:
        form = forms[placed.frame]
        used[NameObject(f"/F{form.idnum}")] = form
        drawing.append(f"q {_matrix(placed, sheet.size)} cm /F{form.idnum} Do Q")
    # From here on the units are mm from the top left.
    drawing.append(f"{POINTS_PER_MM:f} 0 0 {-POINTS_PER_MM:f} 0 {sheet.size.height * POINTS_PER_MM:f} cm")
    for pen, lines in sheet.lines:
        drawing.append(f"{pen.width} w {pen.grey} G [{pen.dash or ''}] 0 d")
        drawing += [f"{x1:.3f} {y1:.3f} m {x2:.3f} {y2:.3f} l" for x1, y1, x2, y2 in lines]
        drawing.append("S")
    contents = ContentStream(None, pdf)
    contents.set_data("\n".join(drawing).encode())
    page = pdf.add_blank_page(*(length * POINTS_PER_MM for length in sheet.size))
    page.trimbox = _box(sheet.size, sheet.bleed)
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): used})
    page.replace_contents(contents.flate_encode())


def _matrix(placed: Placed, paper: Size) -> str:
    cos, sin = _TURNS[placed.turn]
    across, up = (length / 2 for length in placed.frame.outer)
    x = placed.x - (cos * across - sin * up)
    y = paper.height - placed.y - (sin * across + cos * up)
    return f"{cos} {sin} {-sin} {cos} {x * POINTS_PER_MM:.3f} {y * POINTS_PER_MM:.3f}"


def _box(size: Size, inset: float) -> RectangleObject:
    corners = (inset, inset, size.width - inset, size.height - inset)
    return RectangleObject([length * POINTS_PER_MM for length in corners])
