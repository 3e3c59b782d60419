"""The fields of questions/sheet.html, which a lesson's editor and a plan's both have."""

from flask import request

from workshop.features.questions import sheets
from workshop.packs.grids import MAX_BYTES
from workshop.web.services import services

LONGEST_READING = 30  # seconds


def sent() -> sheets.Sheet | None:
    """Reads the questions in the file, or else in the pasted text, if there is either."""
    file = request.files.get("sheet")
    data = file.read(MAX_BYTES + 1) if file else request.form.get("pasted", "")
    if not file and not data.strip():
        return None
    return services().background_workers.run(sheets.read, data, seconds=LONGEST_READING)


def is_instead() -> bool:
    """Whether the sent questions replace those that are there."""
    return "instead" in request.form
