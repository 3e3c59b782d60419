"""PDF forms: drawings that any number of pages can point to. Here they move from one PDF to another."""

import re
from dataclasses import dataclass

import pydyf

_REFERENCE = re.compile(rb"(\d+) 0 R\b")
_STREAM = b"\nstream\n"


@dataclass(frozen=True)
class Forms:
    """A PDF's objects as plain bytes, and the `numbers` of those that were its pages."""

    objects: dict[int, bytes]
    numbers: list[int]


def pages_as_forms(pdf: pydyf.PDF) -> Forms:
    numbers = []
    for page in (pdf.objects[number] for number in pdf.pages["Kids"][::3]):
        form = pdf.objects[int(page["Contents"].split()[0])]
        form.extra.update(
            Type="/XObject", Subtype="/Form", BBox=page["MediaBox"], Resources=page["Resources"]
        )
        numbers.append(form.number)
    return Forms({each.number: each.data for each in pdf.objects[1:]}, numbers)


class _Copy(pydyf.Object):  # type: ignore[misc]
    data = b""

    @property
    def compressible(self) -> bool:
        return _STREAM not in self.data


def add_forms(pdf: pydyf.PDF, forms: Forms) -> list[int]:
    """Copies the forms and all that they refer to, and gives their new numbers."""
    copies: dict[int, int] = {}

    def copy(number: int) -> int:
        if number not in copies:
            new = _Copy()
            pdf.add_object(new)
            copies[number] = new.number
            head, *stream = forms.objects[number].partition(_STREAM)
            head = _REFERENCE.sub(lambda match: b"%d 0 R" % copy(int(match[1])), head)
            new.data = b"".join((head, *stream))
        return copies[number]

    return [copy(number) for number in forms.numbers]
