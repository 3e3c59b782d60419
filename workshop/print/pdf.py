"""Makes a run's PDF, from faces that WeasyPrint draws or, where Pango is missing, a browser.

Each distinct face is drawn once, as a form that the pages only point to: so copies, backs and further
tables cost next to nothing.
"""

from dataclasses import replace
from io import BytesIO

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, IndirectObject, NameObject, RectangleObject

from workshop.print.assets import Assets
from workshop.print.drawing import Progress, drawings
from workshop.print.face_cache import FaceCache
from workshop.print.kit import POINTS_PER_MM, Face, Size
from workshop.print.sheets.forms import Forms
from workshop.print.sheets.sheet import Frame, PaperSheet, Placed, Run
from workshop.print.sheets.stacking import Stacks

_LAYOUT_SHARE = 0.8  # of the whole job
# The cosine and sine of each turn, with y pointing up as it does in a PDF.
_TURNS = {0: (1, 0), 90: (0, -1), 180: (-1, 0), 270: (0, 1)}


def make_pdf(run: Run, assets: Assets, progress: Progress, cache: FaceCache | None) -> tuple[bytes, int]:
    """The PDF, and how many pages it has."""
    stacks = Stacks(run.texts)
    parted = replace(run, texts=stacks.to_draw(run.texts))
    drawn = drawings(parted, assets, lambda done: progress(done * _LAYOUT_SHARE), cache)

    pdf = PdfWriter()
    copier = Forms(pdf)
    forms: dict[Frame, IndirectObject] = {}
    leaves: dict[Face, list[Frame]] = {}
    for item in parted.items:
        if isinstance(item, Frame):
            frames = [item]
        else:
            frames = leaves[item] = [
                Frame(Face(item.id, item.draw), run.paper) for _ in range(drawn[item].length)
            ]
        forms.update(zip(frames, copier.add(drawn[item]), strict=True))

    sheets, ends = list(run.sheets), {text: drawn[text].end for text in leaves}
    for text in run.texts:
        sheets += (own := list(stacks.sheets(text, leaves, ends, run.paper)))
        if run.duplex and len(own) % 2:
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
