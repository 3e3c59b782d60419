"""A print job, from a game and its options to a file."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from workshop.box import AnyBox
from workshop.box.kit import Kit, Part
from workshop.packs.images import Images
from workshop.print import browser, preflight
from workshop.print.assets import Assets
from workshop.print.contents import Outline, all_parts, chosen_parts, outline_of
from workshop.print.drawing import Progress, through_cache
from workshop.print.engines import chromium
from workshop.print.face_cache import FaceCache
from workshop.print.options import Format, Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.imposition import impose
from workshop.print.sheets.sheet import Run
from workshop.rules.refusal import Refused
from workshop.storage import disk


@dataclass(frozen=True)
class Printed:
    """A finished file.

    `pages` counts a PDF's pages, a zip file's pictures, or a web page's sheets before its documents.
    """

    path: Path
    format: Format
    pages: int


def outline(box: AnyBox, pack: object, options: Options) -> Outline:
    """Lists a game's parts and the paper that they take. Nothing is drawn, so this is quick."""
    renderer = KitRenderer(options, box.renaming(pack))
    return outline_of(kit_of(box, pack, renderer), renderer)


def has_compact(box: AnyBox) -> bool:
    return box.kit is not None and box.kit().compact is not None


def print_kit(
    box: AnyBox, pack: object, options: Options, path: Path, progress: Progress, owner: str | None = None
) -> Printed:
    """Writes a game's kit. `progress` is told how much is done, from 0 to 1.

    `owner` is the id of a hosted server's teacher.
    """
    renderer = KitRenderer(options, box.renaming(pack))
    try:
        return write(
            kit_of(box, pack, renderer), renderer, path, progress, box.images(pack), FaceCache(owner)
        )
    except Refused as refused:
        if options.compact and refused.reason == "print.fault.stopped":
            raise Refused("print.fault.stopped_compact", **refused.details) from None
        raise


def draw_ahead(box: AnyBox, pack: object, options: Options, owner: str | None, progress: Progress) -> None:
    """Fills the cache for a kit that may be ordered. Its faults are left for that job to name."""
    cache, renderer = FaceCache(owner), KitRenderer(options, box.renaming(pack))
    if options.format == "html" or not cache.has_room():
        return
    with contextlib.suppress(Refused, chromium.NotPrinted):
        _, run, assets = _prepared(kit_of(box, pack, renderer), renderer, options.format, box.images(pack))
        through_cache(run, assets, progress, cache)


def write(
    kit: Kit,
    renderer: KitRenderer,
    path: Path,
    progress: Progress,
    images: Images | None = None,
    cache: FaceCache | None = None,
) -> Printed:
    """Writes any kit. Where no PDF can be made, it writes a web page beside `path` instead.

    Only a game's kit is given a `cache`. Handouts hold students' names and answers, and never are.
    """
    progress(0)
    format, made = renderer.options.format, None
    with contextlib.suppress(chromium.NotPrinted):
        made = _make(kit, renderer, format, progress, images, cache)
    if made is None:
        if format == "png":
            raise Refused("print.png_needs_pango")
        format, path = "html", _page_beside(path)
        made = _make(kit, renderer, format, progress, images, cache)
    data, pages = made
    try:
        disk.write_whole(path, data)
    except OSError as error:
        raise Refused("file.unwritable", file=str(path), cause=error.strerror) from error
    progress(1)
    return Printed(path, format, pages)


def kit_of(box: AnyBox, pack: object, renderer: KitRenderer) -> Kit:
    if box.kit is None:
        raise Refused("print.no_kit")
    make = box.kit().compact if renderer.options.compact else box.kit().make
    if make is None:
        raise Refused("print.no_compact")
    return make(pack, renderer)


def _prepared(
    kit: Kit, renderer: KitRenderer, format: Format, images: Images | None
) -> tuple[Sequence[Part], Run, Assets]:
    parts = chosen_parts(all_parts(kit, renderer), renderer.options)
    stylesheets = [*kit.stylesheets, "print/browser.css"] if format == "html" else kit.stylesheets
    assets = Assets(stylesheets, renderer.options.greyscale, images)
    if format == "png":
        from workshop.print import tabletop

        run = tabletop.faces_run(kit, parts, renderer)
    else:
        run = impose(kit, parts, renderer)
    preflight.refuse(preflight.missing(run.faces, assets.own_images))
    return parts, run, assets


def _make(
    kit: Kit,
    renderer: KitRenderer,
    format: Format,
    progress: Progress,
    images: Images | None,
    cache: FaceCache | None,
) -> tuple[bytes, int]:
    parts, run, assets = _prepared(kit, renderer, format, images)
    if format == "html":
        return browser.make_html(run, assets, renderer), len(run.sheets)

    from workshop.print.pdf import make_pdf

    if format == "pdf":
        return make_pdf(run, assets, progress, cache)

    from workshop.print import tabletop

    pdf, _ = make_pdf(run, assets, lambda done: progress(done / 2), cache)
    return tabletop.make_zip(kit, parts, renderer, run, pdf)


def _page_beside(path: Path) -> Path:
    """Picks a name for a web page beside `path`. The user did not name it, so it may replace only our own."""
    for number in count(1):
        page = path.with_name(f"{path.stem}{f'-{number}' if number > 1 else ''}.html")
        if not page.exists():
            break
        with contextlib.suppress(OSError), page.open("rb") as file:
            if browser.SIGNATURE.encode() in file.read(2000):
                break
    return page
