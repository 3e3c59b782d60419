"""The poster and the table tents, which lead a phone to its lesson."""

import re
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct

from workshop.print.drawing import Progress
from workshop.print.handouts.handout import handout_renderer, pages, write_handout
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.templating import qr


class Wifi(Struct, frozen=True):
    name: str
    password: str = ""  # none on an open network

    @property
    def to_scan(self) -> str:
        """Returns the text of a QR code that a phone's camera takes for a network to join."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"


class Invitation(Struct, frozen=True):
    name: str
    code: str
    url: str  # to type, where the code is asked for
    scan_url: str
    table_urls: Mapping[int, str]  # by table
    wifi: Wifi | None = None
    by_number: bool = False  # a class joins by seat number
    hosted: bool = False  # any network will do


def print_poster(invitation: Invitation, options: Options, path: Path, progress: Progress) -> Printed:
    renderer = handout_renderer(options)
    codes = _qr(invitation.scan_url), invitation.wifi and _qr(invitation.wifi.to_scan)
    face = renderer.face("poster", "handouts/signs.html:poster", invitation, *codes, renderer)
    return write_handout(pages("handout.poster.name", [face], renderer), renderer, path, progress)


def print_tents(invitation: Invitation, options: Options, path: Path, progress: Progress) -> Printed:
    renderer = handout_renderer(options)
    faces = [
        renderer.face(f"tent-{table}", "handouts/signs.html:tent", invitation, table, _qr(url), renderer)
        for table, url in invitation.table_urls.items()
    ]
    return write_handout(pages("handout.tents.name", faces, renderer), renderer, path, progress)


def _qr(url: str) -> Markup:
    """Returns a QR code without a size of its own, which WeasyPrint would prefer to the stylesheet's."""
    return Markup(re.sub(r' (width|height)="[\d.]+mm"', "", qr(url)))
