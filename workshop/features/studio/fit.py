"""Checks that one card fits, with the code that prints it. This is a worker's job.

The page measures each face as it is typed, with the script that a browser prints with. That cannot tell which
characters the laptop's fonts lack, and WeasyPrint may break a line elsewhere, so this has the last word.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from workshop.box import AnyBox
from workshop.box.faults import Fault
from workshop.box.kit import Face
from workshop.features.studio import faces
from workshop.packs.checks import Place
from workshop.print.assets import Assets
from workshop.print.engines.engine_choice import draw
from workshop.print.engines.pango import has_pango
from workshop.print.proof import proof
from workshop.print.sheets.sheet import Frame, Run, alone

Overflow = tuple[str, str, str]  # a kit's size, its language, and a field


class Fit(NamedTuple):
    faults: list[Fault]  # those for which a workbook would be refused
    overflows: (
        list[Overflow] | None
    )  # None where a browser prints, since the page's own check is then the same


def check(box: AnyBox, pack: Any, at: Place, sound: bool) -> Fit:
    faults, _ = proof(box, pack, sound, only=at)
    return Fit(faults, list(_overflows(box, pack, at)) if has_pango() else None)


def _overflows(box: AnyBox, pack: Any, at: Place) -> Iterator[Overflow]:
    for size in faces.sizes(box):
        samples = {lang: faces.sample(box, pack, at.part, at.index, lang, size) for lang in faces.LANGS}
        # Each is called by its language, which is how its faults are told apart.
        frames = [
            Frame(Face(lang, each.face.draw, each.face.ground), each.size)
            for lang, each in samples.items()
            if each and not each.flows
        ]
        if frames:
            assets = Assets(faces.stylesheets(box, size), greyscale=False, own=box.images(pack))
            drawn = draw(Run("", frames[0].size, [alone(frame) for frame in frames]), assets)
            yield from dict.fromkeys((size, fault.id, fault.field) for fault in drawn.faults)
