"""PDF forms: drawings that any number of pages can point to."""

import re
from functools import cache
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, IndirectObject, NameObject

from workshop.print.engines.drawn import Drawing

_NAME = re.compile(rb"/[^\s/<>\[\]()]+")


class Forms:
    """Copies drawn pages into `writer`. What the pages of one PDF share, such as a font, is copied once.

    PDFium's `page_as_xobject` would copy the fonts again for every page.
    """

    def __init__(self, writer: PdfWriter) -> None:
        self._writer = writer
        self._pages = cache(lambda pdf: PdfReader(BytesIO(pdf)).pages)

    def add(self, drawing: Drawing, number: int) -> IndirectObject:
        """Copies a drawing's page as a form, at its size on paper and with its corner at the origin."""
        page, zoom = self._pages(drawing.pdf)[drawing.first + number], drawing.zoom
        contents = page.raw_get("/Contents")
        entries = {
            "/Type": NameObject("/XObject"),
            "/Subtype": NameObject("/Form"),
            "/BBox": page.mediabox,
            "/Resources": _named_in(
                contents.get_object().get_data(), page.raw_get("/Resources").get_object()
            ),
        }
        if zoom != 1 or page.mediabox.bottom:
            matrix = 1 / zoom, 0, 0, 1 / zoom, 0, -page.mediabox.bottom / zoom
            entries["/Matrix"] = ArrayObject(map(FloatObject, matrix))
        contents.get_object().update({NameObject(key): value for key, value in entries.items()})
        form: IndirectObject = contents.clone(self._writer)
        return form


def _named_in(contents: bytes, resources: DictionaryObject) -> DictionaryObject:
    """Returns only the resources that a page uses.

    WeasyPrint gives every page the pictures of all, even of a card that has since been removed.
    """
    names = {name.decode("latin-1") for name in _NAME.findall(contents)}
    used = DictionaryObject()
    for kind, reference in resources.items():
        if isinstance(listed := reference.get_object(), DictionaryObject) and not names.isdisjoint(listed):
            used[kind] = DictionaryObject({name: each for name, each in listed.items() if name in names})
    return used
