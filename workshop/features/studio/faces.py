"""One card's printed face as HTML for a page, drawn by the kit's own template. studio/face.js shows it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from workshop.box import AnyBox
from workshop.box.kit import Cutouts, Sample
from workshop.print.assets import ICON_URL, Assets, has_icon
from workshop.print.contents import all_parts
from workshop.print.job import kit_of
from workshop.print.options import Lang, Options
from workshop.print.renderer import KitRenderer
from workshop.web.urls import urls

KitSize = Literal["full", "compact"]
LANGS: tuple[Lang, ...] = ("zh-Hant", "en", "both")


class PageFace(Struct, frozen=True):
    """A card's face for a web page, measured in mm. One with no `height` takes the room that it needs."""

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
    """Returns one card as the kit prints it, or None if it has no face or too little on it to be worded."""
    if box.kit is None:
        return None
    renderer = KitRenderer(Options(lang=lang, compact=size == "compact"), box.renaming(pack))
    try:
        found = box.kit().sample(pack, renderer, part, index, size == "compact") or _cover(
            box, pack, renderer
        )
        return found if found and found.face.html else None
    except LookupError:  # such as a ban that names no action yet
        return None


def _cover(box: AnyBox, pack: object, renderer: KitRenderer) -> Sample | None:
    for part in all_parts(kit_of(box, pack, renderer), renderer):
        if part.name == "cover" and isinstance(part, Cutouts):
            return Sample(part.pieces[0].front, part.size)
    return None


@cache
def stylesheets(box: AnyBox, size: KitSize) -> Sequence[str]:
    return kit_of(box, box.standard_pack(), KitRenderer(Options(compact=size == "compact"))).stylesheets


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
    """Draws the card at `index` of a pack's `part`. The pack need not be playable.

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
