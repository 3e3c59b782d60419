"""What a teacher may choose about a kit."""

from collections.abc import Mapping
from typing import Annotated, Literal
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from workshop.language import LANGUAGES, Language
from workshop.rules.refusal import Refused

MOST_TABLES = 50
MOST_MM = 5
_NUMBERS = ("tables", "offset_x", "offset_y", "bleed")

Lang = Literal["zh-Hant", "en", "both"]
Paper = Literal["a4", "letter"]
Backs = Literal["none", "long-edge", "short-edge", "fold"]
Format = Literal["pdf", "html", "png"]
Offset = Annotated[float, Meta(ge=-MOST_MM, le=MOST_MM)]


class Options(Struct, frozen=True):
    """The choices for one print job. Lengths are in mm. No `parts` means the complete kit."""

    parts: tuple[str, ...] = ()
    tables: Annotated[int, Meta(ge=1, le=MOST_TABLES)] = 1
    lang: Lang = "zh-Hant"
    paper: Paper = "a4"
    greyscale: bool = False
    backs: Backs = "none"
    # How far to move the backs, right and down, as one looks at the back of the sheet.
    offset_x: Offset = 0
    offset_y: Offset = 0
    bleed: Annotated[float, Meta(ge=0, le=MOST_MM)] = 0
    one_per_page: bool = False
    format: Format = "pdf"
    compact: bool = False

    @property
    def languages(self) -> tuple[Language, ...]:
        return LANGUAGES if self.lang == "both" else (self.lang,)

    @property
    def duplex(self) -> bool:
        return self.backs in ("long-edge", "short-edge")


def read_options(form: Mapping[str, object]) -> Options:
    """Reads options from a form's strings, where `parts` is a list. A blank field keeps its default."""
    given = {}
    for name in Options.__struct_fields__:
        if (value := form.get(name)) in (None, ""):
            continue
        try:
            # Python reads numbers as people type them, such as "+.5", and msgspec only as JSON has them.
            given[name] = float(normalize("NFKC", str(value))) if name in _NUMBERS else value
            msgspec.convert({name: given[name]}, Options, strict=False)
        except (ValueError, msgspec.ValidationError):
            raise Refused(f"print.bad.{name}", value=value, tables=MOST_TABLES, mm=MOST_MM) from None
    return msgspec.convert(given, Options, strict=False)
