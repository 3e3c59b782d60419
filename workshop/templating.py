"""Jinja, set up alike for screens and for paper."""

from functools import lru_cache
from importlib.resources import files
from pathlib import Path

import qrcode
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from qrcode.image.svg import SvgPathFillImage

from workshop.language import WORDS, Language

TEMPLATES = Path(str(files("workshop.templates")))
CONTENT = Path(str(files("workshop.content")))


@lru_cache(maxsize=32)
def qr(url: str) -> Markup:
    """A QR code as inline SVG."""
    return Markup(qrcode.make(url, image_factory=SvgPathFillImage, border=2).to_string(encoding="unicode"))


def environment(language: Language, icons: str) -> Environment:
    """Templates that speak one language through `t`, and find content/icons at the URL `icons`."""
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(t=WORDS[language], language=language, icons=icons, qr=qr)
    # For a small macro that is drawn over and over: `{% set icon = remembered(_icon) %}`.
    jinja.globals["remembered"] = lru_cache(maxsize=1024, typed=True)
    return jinja
