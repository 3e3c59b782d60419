"""A note that a teacher hands to the school's IT staff, when devices cannot reach her laptop."""

from pathlib import Path

from msgspec import Struct

from workshop.print.drawing import Progress
from workshop.print.handouts.handout import document, handout_renderer, write_handout
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.web.urls import urls


class Laptop(Struct, frozen=True):
    name: str
    program: str
    port: int
    url: str
    adapters: tuple[tuple[str, str, str], ...]  # each one's address, name and MAC address
    windows: bool
    firewall: tuple[tuple[str, str, bool], ...] = ()  # each profile, its verdict, and whether it is in use


def print_it_note(laptop: Laptop, options: Options, path: Path, progress: Progress) -> Printed:
    renderer = handout_renderer(options)
    check = laptop.url + urls.device_check()
    texts = [
        renderer.face("it-note", "handouts/it_note.html:it_note", laptop, check, language=language)
        for language in options.languages
    ]
    return write_handout(document("it_note.name", texts), renderer, path, progress, ["print/it-note.css"])
