"""A kit as a zip file of PNG pictures that Tabletop Simulator imports."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from math import ceil
from zipfile import ZipFile, ZipInfo

import pypdfium2
from PIL import Image

from workshop.box.kit import Cutouts, Deck, Document, Face, Kit, Part, Size
from workshop.print.preview import page_image, png
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.grid import PAPERS
from workshop.print.sheets.sheet import Frame, Run, alone

# A custom deck is at most 10 by 7 cards in 4096 pixels, and its last place shows for a hidden card.
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4096
_PIXELS_PER_MM = 8


def faces_run(kit: Kit, parts: Sequence[Part], renderer: KitRenderer) -> Run:
    """Returns a run with each distinct face on a page of its own, then the documents."""
    frames = dict.fromkeys(
        Frame(face, part.size)
        for part in parts
        if isinstance(part, Cutouts)
        for piece in part.pieces
        for face in (piece.front, piece.back)
        if face
    )
    texts = [text for part in parts if isinstance(part, Document) for text in part.texts]
    return Run(renderer.say(kit.title), PAPERS[renderer.options.paper], [*map(alone, frames)], texts)


def make_zip(
    kit: Kit, parts: Sequence[Part], renderer: KitRenderer, run: Run, pdf: bytes
) -> tuple[bytes, int]:
    """Returns the zip file, and how many pictures it holds. `pdf` is that of `faces_run`."""
    files: dict[str, bytes] = {}
    notes = [*renderer.each(kit.title), "", *renderer.each("print.tabletop.how"), ""]
    with pypdfium2.PdfDocument(pdf) as document:
        numbers = {(frame.face, frame.size): number for number, frame in enumerate(run.frames)}
        for part in parts:
            if isinstance(part, Cutouts):
                for name, image, note in _pictures(part, document, numbers, renderer):
                    files[name] = png(image)
                    notes.append(f"{name}: {note}")
        for number in range(len(run.sheets), len(document)):
            image = page_image(document, number, round(run.paper.width * _PIXELS_PER_MM))
            files[f"page-{number - len(run.sheets) + 1:02}.png"] = png(image)
    notes += ["", *(line for key in (kit.credit, *kit.about) for line in renderer.each(key))]
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in {"README.txt": "\n".join(notes).encode("utf-8-sig"), **files}.items():
            archive.writestr(ZipInfo(name), data)  # with no date, so the bytes are always the same
    return file.getvalue(), len(files)


def _pictures(
    part: Cutouts,
    document: pypdfium2.PdfDocument,
    numbers: dict[tuple[Face, Size], int],
    renderer: KitRenderer,
) -> Iterator[tuple[str, Image.Image, str]]:
    """Yields each picture's file name, the picture, and what to tell Tabletop Simulator about it."""
    width = round(part.size.width * _PIXELS_PER_MM)
    if isinstance(part, Deck):
        width = int(min(_PIXELS / _COLUMNS, (_PIXELS / _ROWS - 1) * part.size.width / part.size.height))

    @cache
    def picture(face: Face) -> Image.Image:
        return page_image(document, numbers[face, part.size], width)

    if not isinstance(part, Deck):
        for number, piece in enumerate(part.pieces, 1):
            note = renderer.say("print.tabletop.tile", n=piece.copies)
            yield f"{part.name}-{number}.png", picture(piece.front), note
        return
    for number, (back, cards) in enumerate(_stacks(part), 1):
        columns = min(_COLUMNS, len(cards) + 1)
        rows = max(2, ceil((len(cards) + 1) / columns))
        height = picture(cards[0]).height
        hidden = picture(back) if back else Image.new("RGB", (width, height), "white")
        sheet = Image.new("RGB", (columns * width, rows * height), "white")
        for place, card in enumerate(cards):
            sheet.paste(picture(card), (place % columns * width, place // columns * height))
        sheet.paste(hidden, ((columns - 1) * width, (rows - 1) * height))
        note = renderer.say("print.tabletop.deck", columns=columns, rows=rows, n=len(cards))
        yield f"{part.name}-{number}-faces.png", sheet, note
        yield f"{part.name}-{number}-back.png", hidden, renderer.say("print.tabletop.back")


def _stacks(deck: Deck) -> Iterator[tuple[Face | None, list[Face]]]:
    """Yields the cards that share a back, no more at a time than a sheet holds."""
    most = _COLUMNS * _ROWS - 1
    for back in dict.fromkeys(piece.back for piece in deck.pieces):
        cards = [piece.front for piece in deck.pieces if piece.back is back for _ in range(piece.copies)]
        for start in range(0, len(cards), most):
            yield back, cards[start : start + most]
