"""Jinja, set up alike for screens and for paper."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from workshop.language import WORDS, Language

TEMPLATES = Path(str(files("workshop.templates")))
CONTENT = Path(str(files("workshop.content")))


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
    jinja.globals.update(t=WORDS[language], language=language, icons=icons)
    return jinja
