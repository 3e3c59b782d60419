"""Makes a run's PDF. Importing this fails where Pango is missing.

WeasyPrint draws each distinct face once, as a page. Those pages then become forms, which the real pages
only point to: so copies, backs and further tables cost next to nothing.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pydyf

from workshop.print import preflight
from workshop.print.assets import Assets
from workshop.print.kit import Face, Size
from workshop.print.layout import Typesetter
from workshop.print.sheet import Frame, Placed, Run, Sheet, alone

POINTS_PER_MM = 72 / 25.4
_BATCH = 16
_LAYOUT_SHARE = 0.7
# The cosine and sine of each turn, with y pointing up as it does in a PDF.
_TURNS = {0: (1, 0), 90: (0, -1), 180: (-1, 0), 270: (0, 1)}


def make_pdf(run: Run, assets: Assets, progress: Callable[[float], None]) -> tuple[bytes, int]:
    """The PDF, and how many pages it has."""
    with _no_garbage_collection():
        document, pages, texts = _lay_out(run, assets, lambda done: progress(done * _LAYOUT_SHARE))
        sheets = list(run.sheets)
        for text in run.texts:
            sheets += map(alone, texts[text])
            if run.duplex and len(texts[text]) % 2:
                sheets.append(Sheet(run.paper))
        document = document.copy(list(pages.values()))
        document.metadata.title = run.title
        document.metadata.generator = "Workshop"
        pdf = document.write_pdf(finisher=lambda _, pdf: _assemble(pdf, list(pages), sheets), full_fonts=True)
    return pdf, len(sheets)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Nearly all that layout allocates lives until the end, so looking for garbage only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _lay_out(
    run: Run, assets: Assets, progress: Callable[[float], None]
) -> tuple[Any, dict[Frame, Any], dict[Face, list[Frame]]]:
    """One of the WeasyPrint documents, every frame's page, and the frames that each text became."""
    typesetter = Typesetter(run, assets)
    frames = run.frames
    pages: dict[Frame, Any] = {}
    texts: dict[Face, list[Frame]] = {text: [] for text in run.texts}
    work, done = sum(len(face.html) for face in run.faces), 0
    for start in range(0, len(frames), _BATCH):
        batch = frames[start : start + _BATCH]
        document = typesetter.frames(batch)
        pages.update(zip(batch, document.pages, strict=True))
        done += sum(len(frame.face.html) for frame in batch)
        progress(min(done / work, 1))
    for text, leaves in texts.items():
        document = typesetter.text(text)
        leaves += [Frame(Face(text.id, text.draw), run.paper) for _ in document.pages]
        pages.update(zip(leaves, document.pages, strict=True))
        done += len(text.html)
        progress(min(done / work, 1))
    preflight.refuse(
        fault for frame, page in pages.items() for fault in preflight.overflows(frame.face, page)
    )
    return document, pages, texts


def _assemble(pdf: pydyf.PDF, frames: list[Frame], sheets: list[Sheet]) -> None:
    forms = {}
    for frame, number in zip(frames, pdf.pages["Kids"][::3], strict=True):
        page = pdf.objects[number]
        form = pdf.objects[int(page["Contents"].split()[0])]
        form.extra.update(
            Type="/XObject", Subtype="/Form", BBox=page["MediaBox"], Resources=page["Resources"]
        )
        page.clear()
        forms[frame] = form
    pdf.pages.update(Kids=pydyf.Array(), Count=0)
    # WeasyPrint's bookmarks and anchors point at the pages that are gone.
    pdf.catalog.pop("Outlines", None)
    pdf.catalog.pop("Names", None)
    pdf.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})
    for sheet in sheets:
        _add_page(pdf, sheet, forms)


def _add_page(pdf: pydyf.PDF, sheet: Sheet, forms: dict[Frame, pydyf.Stream]) -> None:
    used = pydyf.Dictionary()
    drawing = []
    for placed in sheet.placed:
        form = forms[placed.frame]
        used[f"F{form.number}"] = form.reference
        drawing.append(f"q {_matrix(placed, sheet.size)} cm /F{form.number} Do Q")
    # From here on the units are mm from the top left.
    drawing.append(f"{POINTS_PER_MM:f} 0 0 {-POINTS_PER_MM:f} 0 {sheet.size.height * POINTS_PER_MM:f} cm")
    for pen, lines in sheet.lines:
        drawing.append(f"{pen.width} w {pen.grey} G [{pen.dash or ''}] 0 d")
        drawing += [f"{x1:.3f} {y1:.3f} m {x2:.3f} {y2:.3f} l" for x1, y1, x2, y2 in lines]
        drawing.append("S")
    contents = pydyf.Stream(["\n".join(drawing).encode()], compress=True)
    pdf.add_object(contents)
    page = {
        "Type": "/Page",
        "Parent": pdf.pages.reference,
        "MediaBox": _box(sheet.size, 0),
        "TrimBox": _box(sheet.size, sheet.bleed),
        "Contents": contents.reference,
        "Resources": pydyf.Dictionary({"XObject": used}),
    }
    pdf.add_page(pydyf.Dictionary(page))


def _matrix(placed: Placed, paper: Size) -> str:
    cos, sin = _TURNS[placed.turn]
    across, up = (length / 2 for length in placed.frame.outer)
    x = placed.x - (cos * across - sin * up)
    y = paper.height - placed.y - (sin * across + cos * up)
    return f"{cos} {sin} {-sin} {cos} {x * POINTS_PER_MM:.3f} {y * POINTS_PER_MM:.3f}"


def _box(size: Size, inset: float) -> pydyf.Array:
    corners = (inset, inset, size.width - inset, size.height - inset)
    return pydyf.Array(length * POINTS_PER_MM for length in corners)
