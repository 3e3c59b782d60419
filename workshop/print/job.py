"""A print job, from a game and its options to a file."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from workshop.box import AnyBox
from workshop.box.kit import Kit
from workshop.packs.images import Images
from workshop.print import browser, preflight
from workshop.print.assets import Assets
from workshop.print.contents import Outline, all_parts, chosen_parts, outline_of
from workshop.print.engines import chromium
from workshop.print.engines.engine_choice import can_make_pdf
from workshop.print.options import Format, Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.imposition import impose
from workshop.rules.refusal import Refused
from workshop.storage import disk

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Printed:
    """`pages` counts a PDF's pages, a zip file's pictures, or a web page's sheets before its documents."""

    path: Path
    format: Format
    pages: int


def outline(box: AnyBox, pack: object, options: Options) -> Outline:
    """A game's parts and the paper that they take. Nothing is drawn, so this is quick."""
    renderer = KitRenderer(options)
    return outline_of(_kit(box, pack, renderer), renderer)


def has_compact(box: AnyBox) -> bool:
    return box.kit is not None and box.kit().compact is not None


def print_kit(box: AnyBox, pack: object, options: Options, path: Path, progress: Progress) -> Printed:
    """Writes a game's kit. `progress` is told how much is done, from 0 to 1."""
    renderer = KitRenderer(options)
    try:
        return write(_kit(box, pack, renderer), renderer, path, progress, box.images(pack))
    except Refused as refused:
        if options.compact and refused.reason == "print.fault.stopped":
            raise Refused("print.fault.stopped_compact", **refused.details) from None
        raise


def write(
    kit: Kit, renderer: KitRenderer, path: Path, progress: Progress, images: Images | None = None
) -> Printed:
    """Writes any kit. Where no PDF can be made, it writes a web page beside `path` instead."""
    progress(0)
    format, made = renderer.options.format, None
    if format == "html" or can_make_pdf():
        with contextlib.suppress(chromium.NotPrinted):
            made = _make(kit, renderer, format, progress, images)
    if made is None:
        if format == "png":
            raise Refused("print.png_needs_pango")
        format, path = "html", _page_beside(path)
        made = _make(kit, renderer, format, progress, images)
    data, pages = made
    _save(data, path)
    progress(1)
    return Printed(path, format, pages)


def _kit(box: AnyBox, pack: object, renderer: KitRenderer) -> Kit:
    if box.kit is None:
        raise Refused("print.no_kit")
    make = box.kit().compact if renderer.options.compact else box.kit().make
    if make is None:
        raise Refused("print.no_compact")
    return make(pack, renderer)


def _make(
    kit: Kit, renderer: KitRenderer, format: Format, progress: Progress, images: Images | None
) -> tuple[bytes, int]:
    parts = chosen_parts(all_parts(kit, renderer), renderer.options)
    stylesheets = [*kit.stylesheets, "print/browser.css"] if format == "html" else kit.stylesheets
    assets = Assets(stylesheets, renderer.options.greyscale, images)
    if format == "png":
        from workshop.print import tabletop

        run = tabletop.faces_run(kit, parts, renderer)
    else:
        run = impose(kit, parts, renderer)
    preflight.refuse(preflight.missing(run.faces, assets.own_images))
    if format == "html":
        return browser.make_html(run, assets, renderer), len(run.sheets)

    from workshop.print.pdf import make_pdf

    if format == "pdf":
        return make_pdf(run, assets, progress)
    pdf, _ = make_pdf(run, assets, lambda done: progress(done / 2))
    return tabletop.make_zip(kit, parts, renderer, run, pdf)


def _page_beside(path: Path) -> Path:
    """The user did not name this file, so it may replace only a page that we wrote."""
    for number in count(1):
        page = path.with_name(f"{path.stem}{f'-{number}' if number > 1 else ''}.html")
        if not page.exists():
            break
        with contextlib.suppress(OSError), page.open("rb") as file:
            if browser.SIGNATURE.encode() in file.read(2000):
                break
    return page


def _save(data: bytes, path: Path) -> None:
    """The file is replaced whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        disk.replace(draft, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise Refused("file.unwritable", file=str(path), cause=error.strerror) from error
