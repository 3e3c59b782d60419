"""Finds what would print wrongly, before any paper is used."""

from collections.abc import Container, Iterable, Iterator, Sequence
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple
from unicodedata import normalize

from workshop.box.kit import Face
from workshop.language import WORDS, translations
from workshop.print.assets import ICON_URL, has_icon
from workshop.print.fonts.lettering import described, lacking, plain
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

_MOST_LISTED = 20
VOID_TAGS = ("img", "br", "hr", "col", "wbr")


class Fault(NamedTuple):
    reason: str
    id: str
    field: str
    value: str = ""


def characters(faces: Iterable[Face]) -> set[str]:
    """Returns the faces' characters, both as typed and with their marks composed."""
    typed = [unescape(face.html) for face in faces]
    return {character for text in typed for character in {*text, *normalize("NFC", text)}}


def missing(faces: Iterable[Face], own_images: Container[str] = ()) -> Iterator[Fault]:
    """Yields a fault for characters that no font has, and for images that are not there."""
    for face in faces:
        if not plain(unescape(face.html)):
            finder = _Finder(face.id)
            finder.feed(face.html)
            finder.close()
            yield from finder.faults
        for name in ICON_URL.findall(face.html):
            if not has_icon(name) and name not in own_images:
                yield Fault("print.fault.image", face.id, "image", name)


def refuse(found: Iterable[Fault]) -> None:
    """Stops the job if there are faults, and lists them."""
    if faults := list(dict.fromkeys(found)):
        raise Refused("print.fault.stopped", n=len(faults), faults=_listed(faults))


def _listed(faults: Sequence[Fault]) -> Text:
    zh, en = (
        [
            words(fault.reason, id=fault.id, field=_field_name(fault.field), value=fault.value)
            for fault in faults[:_MOST_LISTED]
        ]
        + ["…"] * (len(faults) > _MOST_LISTED)
        for words in (WORDS["zh-Hant"], WORDS["en"])
    )
    return Text("\n".join(zh), "\n".join(en))


def _field_name(field: str) -> Text | str:
    return translations().get(f"print.field.{field}", field)


class _Finder(HTMLParser):
    """Finds the fields that hold characters which no font has."""

    def __init__(self, id: str) -> None:
        super().__init__()
        self.id = id
        self.fields = ["text"]
        self.faults: list[Fault] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in VOID_TAGS:
            self.fields.append(dict(attrs).get("data-field") or self.fields[-1])

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID_TAGS and len(self.fields) > 1:
            self.fields.pop()

    def handle_data(self, data: str) -> None:
        for character in lacking(data):
            self.faults.append(Fault("print.fault.glyph", self.id, self.fields[-1], described(character)))
