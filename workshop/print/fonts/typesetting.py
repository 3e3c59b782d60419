"""Puts lettering's choices into a face's HTML, so that WeasyPrint and a browser draw the same thing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from html import escape, unescape

from workshop.print.fonts import emoji
from workshop.print.fonts.font_files import REGULAR, WEIGHTS
from workshop.print.fonts.lettering import Family, Stretch, plain, stretches
from workshop.print.renderer import ICONS

# Our templates escape every `<` and `>` that is not part of a tag.
_TEXT = re.compile(r"(?:(?<=>)|^)[^<]+")
_LABEL_OR_TEXT = re.compile(rf"<text\b([^>]*)>([^<]*)</text>|{_TEXT.pattern}")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def rewritten(html: str, change: Callable[[str], str]) -> str:
    """Returns the HTML with each text changed, and the tags as they were."""
    return html if plain(html) else _TEXT.sub(lambda text: escape(change(unescape(text[0]))), html)


def typeset(html: str) -> str:
    def one(found: re.Match[str]) -> str:
        attributes, label = found.groups()
        text = unescape(found[0] if label is None else label)
        if plain(text):
            return found[0]
        if label is None:
            # One element, as a flexbox would set several apart.
            return f"<kit-text>{''.join(map(_inline, stretches(text)))}</kit-text>"
        return _outlines(text, dict(_ATTRIBUTE.findall(attributes)))

    return html if plain(html) else _LABEL_OR_TEXT.sub(one, html)


def letters(htmls: Iterable[str]) -> dict[Family, set[str]]:
    """Returns the characters that each family draws in any text that is not plain."""
    used: dict[Family, set[str]] = defaultdict(set)
    for html in htmls:
        for text in map(unescape, () if plain(html) else _TEXT.findall(html)):
            for stretch in () if plain(text) else stretches(text):
                if isinstance(stretch.drawn, Family):
                    used[stretch.drawn].update(stretch.text)
    return used


def _inline(stretch: Stretch) -> str:
    """Returns a stretch as HTML, in tags that no other rule in a stylesheet names."""
    text, drawn = stretch
    if drawn == "picture":
        # The hidden character holds its place, where preflight can see whether it fits.
        return f'<kit-emoji>〓<img src="{ICONS}/{emoji.file_name(text)}" alt="{escape(text)}"></kit-emoji>'
    if drawn is None or (drawn.name == "Kit" and stretch.scale == 1):
        return escape(text)
    style = f"font-family:{drawn.name},Kit;font-size:{stretch.scale:.3f}em"
    return f'<kit-letters style="{style}">{escape(text)}</kit-letters>'


def _outlines(text: str, attributes: dict[str, str]) -> str:
    """Draws an SVG label as outlines.

    An SVG label. WeasyPrint would set its text a letter at a time, unjoined and with marks adrift.
    """
    weight = min(WEIGHTS, key=lambda weight: abs(weight - int(attributes.get("font-weight", REGULAR))))
    shapes, width = [], 0.0
    for stretch in stretches(text):
        for shape, ems in _shapes(stretch, weight):
            shapes.append(f'<g transform="translate({width:.4f})">{shape}</g>')
            width += ems
    size = float(attributes["font-size"])
    x = float(attributes["x"]) - size * width * _ANCHORS[attributes.get("text-anchor", "start")]
    place = f"translate({x:.2f} {attributes['y']}) scale({size:g})"
    return f'<g transform="{place}" fill="{attributes.get("fill", "black")}">{"".join(shapes)}</g>'


def _shapes(stretch: Stretch, weight: int) -> Iterator[tuple[str, float]]:
    """Yields a stretch as SVG with an em as its unit, and its width."""
    from fontTools.pens.svgPathPen import SVGPathPen  # the server imports this module, and draws nothing

    text, drawn = stretch
    if drawn == "picture":
        yield f'<image href="{ICONS}/{emoji.file_name(text)}" y="-0.88" width="1" height="1"/>', 1
    elif drawn:
        font = drawn.at(weight)
        glyphs, width = font.shaped(text)
        paths = []
        for glyph in glyphs:
            pen = SVGPathPen(None, "{:g}".format)
            font.trace(glyph.id, pen)
            paths.append(f'<path transform="translate({glyph.x} {glyph.y})" d="{pen.getCommands()}"/>')
        scale = stretch.scale / font.em
        yield f'<g transform="scale({scale:.7f} {-scale:.7f})">{"".join(paths)}</g>', width * scale
