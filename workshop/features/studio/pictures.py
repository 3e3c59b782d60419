"""Choosing a card's picture: the standard ones, and an upload. studio/pictures.html draws the chooser."""

from dataclasses import dataclass

from flask import request

from workshop.box import AnyBox
from workshop.features.studio.sheets import PICTURE
from workshop.packs import images
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.web.services import services

LARGEST_UPLOAD = images.MOST_BYTES + 1_000_000  # an image just past its limit still gets its own message
LONGEST_DECODING = 30  # seconds


@dataclass(frozen=True)
class Chooser:
    standard: dict[str, tuple[str, Text]]  # each picture's icon and name, by its id
    most_bytes: int = images.MOST_BYTES
    most_megabytes: int = images.MOST_MEGABYTES
    most_images: int = images.MOST_IMAGES


def chooser(box: AnyBox) -> Chooser | None:
    """Returns the standard pictures to choose from, or None for a game whose cards take none."""
    form = box.workbook()
    columns = (column for layout in form.layouts for column in layout.columns if column.name == PICTURE)
    if form.gallery is None or (choices := next(columns).choices) is None:
        return None
    return Chooser({id: (icon, choices.names[id]) for id, icon in form.gallery.standard().items()})


def uploaded_image() -> bytes:
    """Returns the request's `file`, redrawn by a worker in the form that a pack stores."""
    if not (file := request.files.get("file")):
        raise Refused("shop.cards.no_file")
    images.check_size(data := file.read(images.MOST_BYTES + 1))
    return services().background_workers.run(images.prepare, data, seconds=LONGEST_DECODING)
