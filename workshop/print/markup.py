"""The HTML and CSS around faces, which WeasyPrint and the browser share."""

from collections.abc import Sequence
from html import escape

from workshop.box.kit import Size
from workshop.print.assets import Assets
from workshop.print.sheets.sheet import Frame

_TEXT_WIDTH = 180
TOP_MARGIN, BOTTOM_MARGIN = 14, 16


def page_rules(paper: Size, sizes: Sequence[Size], zoom: int = 1) -> str:
    """Returns CSS for a document's pages, and a class `size-N` for each of `sizes`.

    `zoom` enlarges the paper.
    """

    def mm(*lengths: float) -> str:
        return " ".join(f"{length * zoom:g}mm" for length in lengths)

    margins = mm(TOP_MARGIN, (paper.width - _TEXT_WIDTH) / 2, BOTTOM_MARGIN)
    rules = [f"@page {{ size: {mm(*paper)}; margin: {margins}; }}"]
    for number, (width, height) in enumerate(sizes):
        rules.append(f"@page size-{number} {{ size: {mm(width, height)}; margin: 0; }}")
        rules.append(f".size-{number} {{ page: size-{number}; width: {width:g}mm; height: {height:g}mm; }}")
    return "\n".join(rules) + "\n"


def frame_style(frame: Frame, assets: Assets) -> str:
    face, (width, height), bleed = frame
    return f"width:{width:g}mm;height:{height:g}mm;padding:{bleed:g}mm;background:{assets.ground(face)}"


def framed(frame: Frame, assets: Assets, classes: str = "", style: str = "") -> str:
    """Wraps a face's HTML in its frame. Either `classes` or `style` must give it its `frame_style`."""
    html = assets.html(frame.face)
    if frame.bleed:
        html = f'<div class="trim" data-field="text">{html}</div>'
    return f'<div class="frame {classes}" data-id="{escape(frame.face.id)}" style="{style}">{html}</div>'


def end_mark(id: str) -> str:
    """Returns an element that takes no room, and shows where the text before it ends."""
    return f'<div class="end-mark" id="{id}"></div>'
