"""PDF forms: drawings that any number of pages can point to."""

from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject, NameObject


def add_forms(writer: PdfWriter, pdf: bytes) -> list[IndirectObject]:
    """Copies each page of `pdf` as a form. What the pages share, such as a font, is copied once.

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
        drawing.get_object().update({NameObject(key): value for key, value in entries.items()})
        forms.append(drawing.clone(writer))
    return forms
