"""One card's printed face as HTML for a page, drawn by the kit's own template. studio/face.js shows it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from workshop.box import AnyBox
from workshop.box.kit import Sample
from workshop.print.assets import ICON_URL, Assets, has_icon
from workshop.print.options import Lang, Options
from workshop.print.renderer import KitRenderer
from workshop.web.urls import urls

KitSize = Literal["full", "compact"]
LANGS: tuple[Lang, ...] = ("zh-Hant", "en", "both")


class PageFace(Struct, frozen=True):
    """Lengths are in mm. One with no `height` is part of a page, and takes the room that it needs."""

    size: KitSize
    lang: Lang
    html: str
    width: float
    height: float | None
    ground: str
    stylesheets: Sequence[str]


def sizes(box: AnyBox) -> tuple[KitSize, ...]:
    return () if box.kit is None else ("full", "compact") if box.kit().compact else ("full",)


def sample(box: AnyBox, pack: Any, part: str, index: int, lang: Lang, size: KitSize) -> Sample | None:
    """None for a card that has no face, or too little on it to be worded."""
    if box.kit is None:
        return None
    try:
        found = box.kit().sample(pack, KitRenderer(Options(lang=lang)), part, index, size == "compact")
        return found if found and found.face.html else None
    except LookupError:  # such as a ban that names no action yet
        return None


@cache
def stylesheets(box: AnyBox, size: KitSize) -> Sequence[str]:
    assert box.kit
    make = (size == "compact" and box.kit().compact) or box.kit().make
    return make(box.standard_pack(), KitRenderer(Options())).stylesheets


@cache
def _assets(box: AnyBox) -> Assets:
    return Assets(stylesheets(box, "full"), greyscale=False)


def page_face(
    box: AnyBox,
    pack: Any,
    part: str,
    index: int,
    lang: Lang,
    size: KitSize = "full",
    own_images: str = "/icons",
) -> PageFace | None:
    """Draws the card at `index` of a pack's `part`, in about a millisecond. The pack need not be playable.

    `own_images` is the address under which the pack's own images are served.
    """
    if (found := sample(box, pack, part, index, lang, size)) is None:
        return None
    html = ICON_URL.sub(
        lambda url: f"{'/icons' if has_icon(url[1]) else own_images}/{url[1]}", found.face.html
    )
    sheets = ("theme.css", "print/kit.css", *stylesheets(box, size), "studio/face.css")
    height = None if found.flows else found.size.height
    ground = _assets(box).ground(found.face)
    return PageFace(
        size, lang, html, found.size.width, height, ground, [urls.static(name) for name in sheets]
    )
