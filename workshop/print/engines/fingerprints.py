"""Digests of all that shapes a drawn face. Two faces with the same one look the same on paper.

No engine is loaded for them, since that would take longer than the rest of a job that draws nothing.
"""

import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib import metadata, util
from pathlib import Path

from workshop.box.kit import Face, Size
from workshop.print.assets import ICON_URL, Assets
from workshop.print.engines import chromium, pango
from workshop.print.fonts import font_files, typesetting
from workshop.print.markup import frame_style, framed
from workshop.print.sheets.sheet import Frame, Item, face_of
from workshop.storage import disk
from workshop.templating import TEMPLATES

LIBRARIES = (
    *("weasyprint", "pydyf", "tinycss2", "tinyhtml5", "cssselect2", "pyphen"),
    *("fonttools", "uharfbuzz", "pillow", "pypdf"),
)
OUR_CODE = ((Path(__file__).parents[1], "*.py"), (TEMPLATES / "static" / "print", "*.js"))


class Fingerprints:
    """Makes the digests for one job. `shared` stands for what is the same for all of its faces."""

    def __init__(self, assets: Assets, paper: Size) -> None:
        self._assets, self._paper = assets, paper
        self._picture = cache(lambda name: sha256(assets.own_images.get(name) or assets.icon(name)).digest())
        fonts = [font_files.own(weight).digest for weight in font_files.WEIGHTS]
        self.shared = _digest(assets.css, assets.greyscale, fonts, _code(), *_engines())

    def of(self, item: Item) -> str:
        """Returns one item's digest.

        Templates, translations, cards and options all reach it through the finished HTML.
        """
        face, assets = face_of(item), self._assets
        if isinstance(item, Frame):
            html, place = framed(item, assets), frame_style(item, assets)
        else:
            html, place = assets.html(item), repr((type(item).__name__, self._paper))
        pictures = list(map(self._picture, ICON_URL.findall(html)))
        return _digest(self.shared, html, place, pictures, _borrowed(face))


def _digest(*things: object) -> str:
    return sha256(ascii(things).encode()).hexdigest()[:32]


def _borrowed(face: Face) -> list[str]:
    return [font.digest for family in typesetting.letters([face.html]) for font in family]


def _code() -> list[bytes]:
    files = sorted(file for folder, pattern in OUR_CODE for file in folder.rglob(pattern))
    return [sha256(file.read_bytes()).digest() for file in files]


def _engines() -> Iterator[object]:
    """Yields whatever decides which engine draws, and how."""
    for name in LIBRARIES:
        yield [found.version for found in metadata.distributions(name=name)]
    yield getattr(util.find_spec("weasyprint"), "origin", None)
    yield sys.version_info[:2]
    yield pango.versions()
    yield [disk.stamp(Path(program)) for program in chromium.installed()]
