"""Making slides from a PDF, pictures or typed words. Only what is drawn here is stored, never her file."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from workshop.language import in_both
from workshop.model import typed
from workshop.model.own_plan import MOST_SLIDES, PICTURE, TYPED, slide_name
from workshop.packs import images
from workshop.packs.formats import COMPOUND, ZIP
from workshop.rules.refusal import Refused

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGABYTES = 50  # sent at once
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_PAGES = 60
WIDTH, HEIGHT = 1920, 1080  # pixels
STORED_BYTES = 300_000
MOST_LINES, LONGEST_LINE = 6, 80
LONGEST_DRAWING = 240  # seconds
_LOCKED = (4, 5)  # PDFium's codes for a password, and for any other protection


class Slide(NamedTuple):
    name: str
    content: bytes


class Upload(NamedTuple):
    name: str
    data: bytes


def of_words(title: str, lines: str) -> Slide:
    heading = typed.line(title, typed.LONGEST_TITLE, "own_plan.refused.no_title")
    content = f"{heading}\n{typed.lines(lines, MOST_LINES, LONGEST_LINE)}".strip().encode()
    return Slide(slide_name(content, TYPED), content)


def words_of(content: bytes) -> tuple[str, str]:
    """Returns a text slide's title and lines."""
    title, _, lines = content.decode(errors="replace").partition("\n")
    return title, lines


def of_files(files: Sequence[Upload], room_for: int) -> list[Slide]:
    """Makes a slide of each picture and each page, in order.

    A slide for each picture and for each page, in order. A server leaves this to a worker.
    """
    slides: list[Slide] = []
    for name, data in files:
        try:
            slides += map(_stored, _pictures(data, room_for - len(slides)))
        except Refused as refused:
            raise about(name, refused) from refused
    return slides


def about(file: str, refused: Refused) -> Refused:
    """Returns the same refusal, with the file's name before it."""
    return Refused("own_plan.refused.file", file=file[:80], cause=in_both(refused))


def _pictures(data: bytes, room_for: int) -> Iterator["Image"]:
    if data.startswith((ZIP, COMPOUND)):
        raise Refused("own_plan.file.office")
    if not images.format_of(data) and b"%PDF-" in data[:1024]:
        yield from _pages(data, room_for)
        return
    if data and not images.format_of(data) and images.what_else(data) == "pack.image.other":
        raise Refused("own_plan.file.other")
    images.check_size(data)
    _check_room(1, room_for)
    yield images.decoded(data, WIDTH)


def _check_room(slides: int, room_for: int) -> None:
    if slides > room_for:
        raise Refused("own_plan.file.no_room", n=max(0, room_for), most=MOST_SLIDES)


def _pages(data: bytes, room_for: int) -> Iterator["Image"]:
    import pypdfium2

    # PDFium would show what is left of a file that was cut short, with the rest of its pages blank.
    if b"%%EOF" not in data.rstrip(b"\0")[-2048:]:
        raise Refused("own_plan.file.damaged")
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MOST_PAGES:
                raise Refused("own_plan.file.too_many_pages", n=len(pdf), most=MOST_PAGES)
            _check_room(len(pdf), room_for)
            for page in pdf:
                width, height = page.get_size()
                # PDFium rounds the size up, so aim a little under.
                yield page.render(scale=min((WIDTH - 0.01) / width, (HEIGHT - 0.01) / height)).to_pil()
                page.close()
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError) as error:
        is_locked = getattr(error, "err_code", None) in _LOCKED
        raise Refused("own_plan.file.locked" if is_locked else "own_plan.file.damaged") from error


def _stored(image: "Image") -> Slide:
    """Encodes an image as a slide, on white, and small enough for a class's devices to fetch at once."""
    from PIL import Image

    image.thumbnail((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    while True:
        for quality in (85, 60):
            flat.save(file := BytesIO(), "WEBP", quality=quality, method=2)
            if len(content := file.getvalue()) <= STORED_BYTES:
                return Slide(slide_name(content, PICTURE), content)
        flat.thumbnail((max(flat.size) * 3 // 4,) * 2)
