"""PDF forms: drawings that any number of pages can point to."""

from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, FloatObject, IndirectObject, NameObject


def add_forms(writer: PdfWriter, pdf: bytes, zoom: int = 1) -> list[IndirectObject]:
    """Copies each page of `pdf` as a form. What the pages share, such as a font, is copied once.

    Each is made `zoom` times smaller, with its page's corner at the origin.

    PDFium's `page_as_xobject` would copy the fonts again for every page.
    """
    forms = []
    for page in PdfReader(BytesIO(pdf)).pages:
        drawing = page.raw_get("/Contents")
        entries = {
            "/Type": NameObject("/XObject"),
            "/Subtype": NameObject("/Form"),
            "/BBox": page.mediabox,
            "/Resources": page.raw_get("/Resources"),
        }
        if zoom != 1 or page.mediabox.bottom:
            matrix = 1 / zoom, 0, 0, 1 / zoom, 0, -page.mediabox.bottom / zoom
            entries["/Matrix"] = ArrayObject(map(FloatObject, matrix))
        drawing.get_object().update({NameObject(key): value for key, value in entries.items()})
        forms.append(drawing.clone(writer))
    return forms
