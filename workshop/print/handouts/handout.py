"""What a lesson's printables share. They are kits too, so they also print without Pango."""

from collections.abc import Callable, Sequence
from pathlib import Path

from workshop.box.kit import Deck, Document, Face, Kit, Part, Piece, Size
from workshop.language import STANDARD_NAMES, Renaming
from workshop.packs.images import Images
from workshop.print.drawing import Progress
from workshop.print.fonts.lettering import with_boxes
from workshop.print.fonts.typesetting import rewritten
from workshop.print.job import Printed, write
from workshop.print.options import Options
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.grid import PAPERS

# A printable with all that it says: it still needs its options, a file and someone to tell its progress.
Job = Callable[[Options, Path, Progress], Printed]


def handout_renderer(options: Options, renaming: Renaming = STANDARD_NAMES) -> KitRenderer:
    """Returns a renderer with only the options that apply to handouts, and with no ruler or crop marks."""
    return KitRenderer(
        Options(
            lang=options.lang,
            paper=options.paper,
            greyscale=options.greyscale,
            format=options.format,
            one_per_page=True,
        ),
        renaming,
    )


def pages(title: str, faces: Sequence[Face], renderer: KitRenderer, *, landscape: bool = False) -> Part:
    """Makes a part in which each face fills a sheet of paper."""
    width, height = PAPERS[renderer.options.paper]
    size = Size(height, width) if landscape else Size(width, height)
    return Deck("pages", title, size, [Piece(_with_boxes(face)) for face in faces])


def document(title: str, texts: Sequence[Face]) -> Part:
    return Document("document", title, [_with_boxes(text) for text in texts], pages=2)


def write_handout(
    part: Part,
    renderer: KitRenderer,
    path: Path,
    progress: Progress,
    stylesheets: Sequence[str] = (),
    images: Images | None = None,
) -> Printed:
    kit = Kit(part.title, "common.product", ["print/handouts.css", *stylesheets], [part])
    return write(kit, renderer, path, progress, images)


def _with_boxes(face: Face) -> Face:
    """Puts a box for each character that no font has, so that a student's name never stops a print job."""
    return Face(face.id, lambda: rewritten(face.html, with_boxes), face.ground)
