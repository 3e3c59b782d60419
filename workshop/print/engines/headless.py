"""Draws faces with an installed browser, where Pango is missing. It gives what `layout.draw` gives."""

import logging
from collections.abc import Callable
from html import escape
from io import BytesIO
from itertools import pairwise

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import Destination, RectangleObject

from workshop.box.kit import POINTS_PER_MM, Size
from workshop.print import browser
from workshop.print.assets import Assets
from workshop.print.engines import chromium
from workshop.print.engines.chromium import NotPrinted
from workshop.print.engines.drawn import Drawing, Drawn
from workshop.print.markup import TOP_MARGIN, end_mark, frame_style, framed, page_rules
from workshop.print.preflight import Fault
from workshop.print.sheets.sheet import Frame, Run
from workshop.print.sheets.stacking import Block

# A browser rounds every edge to a pixel, 0.26 mm. So it draws this much larger, and its pages are shrunk.
ZOOM = 8
_SPARE = 1  # mm beyond a frame, since a page's size is rounded too
_HALF_DONE = 4  # seconds
_SCRIPT = browser.script("headless.js")
_POLICY = browser.policy(_SCRIPT)

log = logging.getLogger(__name__)


def draw(
    run: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None], seconds: float
) -> Drawn:
    """Draws each of the run's frames and texts once. The texts must all differ."""
    page, programs, longest = _page(run, assets, fonts), chromium.installed(), 0.0

    def waited(elapsed: float) -> None:
        nonlocal longest
        longest = max(longest, elapsed)
        progress(longest / (longest + _HALF_DONE))

    for program in filter(chromium.prints, programs):
        try:
            return _read(run, chromium.print_page(program, page, seconds / len(programs), waited))
        except (NotPrinted, PyPdfError) as error:
            log.warning("%s did not print: %s", program, error)
            chromium.forget(program)  # a policy may have come since its trial
    raise NotPrinted


def _paper(frame: Frame) -> Size:
    return Size(frame.outer.width + _SPARE, frame.outer.height + _SPARE)


def _page(run: Run, assets: Assets, fonts: dict[int, bytes]) -> bytes:
    sizes = list(dict.fromkeys(map(_paper, run.frames)))
    css = browser.font_css(fonts, run.faces) + page_rules(run.paper, sizes, ZOOM) + assets.css
    css += f"body {{ zoom: {ZOOM} }} html {{ print-color-adjust: exact; -webkit-print-color-adjust: exact }}"
    # Anything wider than its page would make the browser shrink all of them.
    css += ".sheet { contain: strict } .document { overflow-x: clip; overflow-clip-margin: 5mm }"
    css += "@media screen { .document { width: 180mm } }"
    body = [
        f'<div class="sheet size-{sizes.index(_paper(frame))}">'
        f"{framed(frame, assets, style=frame_style(frame, assets))}</div>"
        for frame in run.frames
    ]
    for number, text in enumerate(run.texts):
        name = f"text-{number}"
        html, attributes = assets.html(text), f'class="document" id="{name}" data-id="{escape(text.id)}"'
        if isinstance(text, Block):
            html += end_mark(f"end-{number}")
            attributes += ' style="display: flow-root"'  # so that it starts above its first margin
        else:  # each text counts its own pages
            css += f"@page {name} {{ counter-increment: {name}; @bottom-center {{ content: counter({name});"
            css += f" font-family: Kit; font-size: {8 * ZOOM}pt }} }}"
            attributes += f' style="page: {name}"'
        body.append(f"<div {attributes}>{html}</div>")
    head = f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    head += f"<style>{css}</style><script>{_SCRIPT}</script>"
    return browser.with_icons(f'<!doctype html><html lang="zh-Hant">{head}<body>{"".join(body)}', assets)


def _read(run: Run, pdf: bytes) -> Drawn:
    """Reads drawings and faults from a PDF. Its script reports by named destinations: see headless.js."""
    reader, frames = PdfReader(BytesIO(pdf)), run.frames
    places = {name.removeprefix("/"): place for name, place in reader.named_destinations.items()}
    if "checked" not in places:
        raise NotPrinted("it did not run the preflight")
    faces = [*(frame.face for frame in frames), *run.texts]
    found = (name.split("-", 2)[1:] for name in places if name.startswith("fault-"))
    if faults := sorted((int(number), field) for number, field in found):
        return Drawn({}, [Fault("print.fault.overflow", faces[n].id, field) for n, field in faults])

    firsts = [places.get(f"text-{number}") for number in range(len(run.texts))]
    starts = [reader.get_destination_page_number(first) if first else None for first in firsts]
    bounds = [start for start in (*starts, len(reader.pages)) if start is not None]
    if None in starts or bounds[0] != len(frames):
        raise NotPrinted("its pages are not the ones asked for")
    ends = [0.0] * len(frames) + [
        _end(firsts[number], places.get(f"end-{number}")) if isinstance(text, Block) else 0
        for number, text in enumerate(run.texts)
    ]
    writer = PdfWriter()
    for number, page in enumerate(reader.pages):
        size = frames[number].outer if number < len(frames) else run.paper
        width, height = (length * ZOOM * POINTS_PER_MM for length in size)
        top = page.mediabox.top
        if max(abs(page.mediabox.width - width), abs(top - height)) > 2 * _SPARE * ZOOM * POINTS_PER_MM:
            raise NotPrinted("it chose a paper size of its own")
        page.mediabox = RectangleObject((0, top - height, width, top))
        writer.add_page(page, excluded_keys=["/Annots"])
    file = BytesIO()
    writer.write(file)
    pdf, spans = file.getvalue(), pairwise([*range(len(frames)), *bounds])
    return Drawn(
        {
            item: Drawing(pdf, first, after - first, end, ZOOM)
            for item, (first, after), end in zip(run.items, spans, ends, strict=True)
        }
    )


def _end(start: Destination | None, end: Destination | None) -> float:
    """Returns where a block ends, in mm from its page's top.

    Chromium leaves out the margin, so it is added.
    """
    if start is None or end is None or start.top is None or end.top is None:
        raise NotPrinted("it did not say where a block ends")
    return TOP_MARGIN + float(start.top - end.top) / ZOOM / POINTS_PER_MM
