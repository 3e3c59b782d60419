"""Jinja and the files that templates name, set up alike for screens and for paper."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

import qrcode
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup
from qrcode.image.svg import SvgPathFillImage

from workshop.language import STANDARD_NAMES, WORDS, Language, Renaming

TEMPLATES = Path(str(files("workshop.templates")))
CONTENT = Path(str(files("workshop.content")))

Macro = Callable[..., str]
C = TypeVar("C")
_CLEARED: list[Any] = []


@cache
def icon_files() -> dict[str, Path]:
    """Returns the shared icons and every game's art, by file name."""
    return {file.name: file for pattern in ("icons/*.svg", "*/art/*.svg") for file in CONTENT.glob(pattern)}


@cache
def static_files() -> dict[str, Path]:
    """Returns the stylesheets and scripts, by their names for `urls.static`. A game's are `<game>/<file>`."""
    found = (file for pattern in ("*.css", "*.js") for file in TEMPLATES.rglob(pattern))
    return {file.relative_to(TEMPLATES).as_posix().removeprefix("static/"): file for file in found}


@cache
def static_stamp() -> str:
    """Returns a digest of the stylesheets and scripts. Their addresses hold it, so browsers may keep them."""
    digest = sha256()
    for name, file in sorted(static_files().items()):
        digest.update(name.encode() + file.read_bytes())
    return digest.hexdigest()[:8]


def cleared_with_the_rest(function: C) -> C:
    """Marks an `lru_cache` that may hold names or pieces of lessons, for `clear_caches`."""
    _CLEARED.append(function)
    return function


def clear_caches() -> None:
    for function in _CLEARED:
        function.cache_clear()


@cleared_with_the_rest
@lru_cache(maxsize=4096)
def cached(macro: Macro, *arguments: object) -> str:
    """Draws a macro through the one cache.

    The arguments must be immutable, and all that the macro depends on.
    """
    return macro(*arguments)


@lru_cache(maxsize=32)
def qr(url: str) -> Markup:
    """Draws a QR code as inline SVG."""
    return Markup(qrcode.make(url, image_factory=SvgPathFillImage, border=2).to_string(encoding="unicode"))


def code_groups(code: str) -> list[str]:
    """Groups a code's digits as they are read aloud: 3-3, 4-4 or 3-3-4."""
    return (
        [code[:3], code[3:6], code[6:]] if len(code) > 8 else [code[: len(code) // 2], code[len(code) // 2 :]]
    )


def _icon_url(icons: str, renamed: Mapping[str, str], name: str) -> str:
    """Returns an icon's address. A teacher's own image comes with its suffix."""
    name = renamed.get(name, name)
    return f"{icons}/{name}" if "." in name else f"{icons}/{name}.svg"


def _icon(url: Callable[[str], str], name: str, label: str = "") -> Markup:
    return Markup('<img class="icon" src="{}" alt="{}">').format(url(name), label)


class _Compiled(BytecodeCache):
    """Compiles each template once, however many languages and editions there are."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


def environment(language: Language, icons: str, renaming: Renaming = STANDARD_NAMES) -> Environment:
    """Returns a Jinja environment that speaks one language through `t`, and finds icons at the URL `icons`.

    An edition's names reach them all through `t`, and its pictures through `icon` and `icon_url`.
    """
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
    )
    words, url = WORDS[language].renamed(renaming), partial(_icon_url, icons, dict(renaming.icons))
    icon = partial(cached, partial(_icon, url))
    jinja.globals.update(t=words, language=language, icons=icons, icon=icon, qr=qr, cached=cached)
    jinja.globals.update(icon_url=url, code_groups=code_groups)
    return jinja
