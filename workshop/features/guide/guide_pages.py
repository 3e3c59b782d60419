"""Reads the pages and pictures of docs/teachers, which is installed as `workshop.guide`."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from workshop.language import Language
from workshop.web.urls import urls

PAGE_NAMES = (
    "start",
    "lesson",
    "trouble",
    "classes",
    "plans",
    "results",
    "cards",
    "deck",
    "data",
)  # in reading order


@dataclass(frozen=True)
class GuidePage:
    name: str
    title: str
    html: Markup


def _folder() -> Path:
    return Path(str(files("workshop.guide")))


@cache
def pictures() -> dict[str, Path]:
    return {file.name: file for file in (_folder() / "images").glob("*.webp")}


@cache
def pages(language: Language) -> dict[str, GuidePage]:
    return {name: _read(language, name) for name in PAGE_NAMES}


def _read(language: Language, name: str) -> GuidePage:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((_folder() / language / f"{name}.md").read_text(encoding="utf-8"))
    for token in tokens:
        for child in token.children or ():
            _point_at_the_console(child)
    title = tokens[1].content  # the text of the heading with which every page opens
    return GuidePage(name, title, Markup(markdown.renderer.render(tokens, markdown.options, {})))


def _point_at_the_console(token: Token) -> None:
    """Rewrites a link or an image to the console's address.

    The files use relative paths, for the repository.
    """
    if token.type == "image":
        token.attrs["src"] = urls.guide_picture(Path(str(token.attrs["src"])).name)
    elif token.type == "link_open":
        token.attrs["href"] = urls.guide_page(Path(str(token.attrs["href"])).stem)
