"""Bringing class lists in: pasting or uploading, the preview, and saving."""

import codecs
import secrets
from dataclasses import dataclass, field
from typing import cast

from flask import Blueprint, current_app, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from workshop.language import WORDS, translations
from workshop.lesson import register
from workshop.lesson.classes import SchoolClass
from workshop.packs.grids import MAX_BYTES
from workshop.roster import merging, reading
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.services import services

LONGEST_READ = 120  # seconds

routes = Blueprint("class_lists", __name__, url_prefix="/classes")


@dataclass
class Draft:
    """The latest list, which is only in memory until it is saved. `text` is kept so that it can be mended."""

    text: str
    roster: reading.Roster | None = None
    problem: Refused | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(4))


def _draft(key: str | None) -> Draft | None:
    draft = cast("Draft | None", current_app.extensions.get("class_list"))
    return draft if draft and draft.key == key else None


def forget_draft() -> None:
    current_app.extensions.pop("class_list", None)


def _read(text: str) -> reading.Roster:
    file = request.files.get("file")
    if file and file.filename and text.strip():
        raise Refused("classes.both_given")
    if file and file.filename:
        return services().background_workers.run(
            reading.read, file.read(MAX_BYTES + 1), file.filename, seconds=LONGEST_READ
        )
    if not text.strip():
        raise Refused("classes.nothing_given")
    return reading.read(codecs.BOM_UTF8 + text.encode(errors="replace"), translations()["roster.pasted"])


@routes.get("")
def listing() -> Response:
    draft, words = _draft(request.args.get("draft")), WORDS[replies.language()]
    return replies.page(
        "console/classes.html",
        title=words("classes.title"),
        classes=sorted(services().lessons.store.classes(), key=lambda each: each.name),
        text=draft.text if draft else "",
        problem=draft and draft.problem and words.refusal(draft.problem),
    )


@routes.post("/preview")
def read() -> Response:
    draft = Draft(visitor.field("text"))
    try:
        draft.roster = _read(draft.text)
    except Refused as refused:
        draft.problem = refused
    current_app.extensions["class_list"] = draft
    return redirect(f"/console/classes{'' if draft.problem else '/preview'}?draft={draft.key}", 303)


def _outcome(
    classes: list[SchoolClass], listed: reading.ListedClass
) -> tuple[merging.Merged | None, Refused | None]:
    try:
        return merging.merge(classes, listed), None
    except Refused as refused:
        return None, refused


@routes.get("/preview")
def preview() -> Response:
    draft, classes = _draft(request.args.get("draft")), services().lessons.store.classes()
    if not (draft and draft.roster):
        return redirect("/console/classes")
    return replies.page(
        "console/class_preview.html",
        title=WORDS[replies.language()]("classes.check"),
        key=draft.key,
        notes=draft.roster.notes,
        found=[(listed, *_outcome(classes, listed)) for listed in draft.roster.classes],
    )


@routes.post("")
def save() -> Response:
    draft, lessons = _draft(visitor.field("draft")), services().lessons
    if not (draft and draft.roster):
        raise Refused("classes.preview_gone")
    ticked, classes = request.form.getlist("save", int), lessons.store.classes()
    chosen = [
        replace(listed, name=register.title(request.form.get(f"name.{index}", listed.name)))
        for index, listed in enumerate(draft.roster.classes)
        if index in ticked
    ]
    if not chosen:
        raise Refused("classes.none_ticked")
    saved = register.save(lessons, [merging.merge(classes, listed).school_class for listed in chosen])
    forget_draft()
    return redirect(f"/console/classes/{saved[0].id}" if len(saved) == 1 else "/console/classes", 303)
