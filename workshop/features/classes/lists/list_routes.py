"""Bringing class lists in: pasting or uploading, the preview, saving, and putting last year's away."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import gevent
from flask import Blueprint, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from workshop.features.classes import class_editor
from workshop.features.classes.lists import class_drafts, merging
from workshop.features.classes.lists.class_drafts import ListDraft
from workshop.features.classes.lists.headings import KINDS
from workshop.features.classes.lists.preview import Card, Preview
from workshop.features.classes.lists.reading import a_few
from workshop.ids import ClassId
from workshop.language import WORDS, translations
from workshop.model import names
from workshop.model.classes import MOST_CLASSES, SchoolClass
from workshop.packs.grids import MAX_BYTES
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.web import replies, visitor
from workshop.web.console import access
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

LONGEST_TO_MEND = 300_000  # characters: sending more back would hold up the lessons
AT_ONCE = 10  # classes that are written together

T = TypeVar("T")

routes = Blueprint("class_lists", __name__, url_prefix="/classes")


@dataclass
class Outcome:
    """What saving would do with one of the list's classes."""

    index: int
    card: Card
    name: str
    ticked: bool
    saved: SchoolClass | None = None  # the class in use under that name
    update: merging.Merged | None = None
    problem: Refused | None = None  # with the update
    usual_new_year: bool = False
    new_year: bool = False

    @property
    def unlisted(self) -> list[str]:
        return a_few([each.name for each in self.update.unlisted] if self.update else [])


def _rest() -> None:
    """Lets the lessons' requests through."""
    gevent.sleep(0.001)


def _with_rests(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        _rest()
        yield item
    _rest()


def _given(text: str) -> tuple[bytes | str, str | Text]:
    file = request.files.get("file")
    if file and file.filename and text.strip():
        raise Refused("classes.both_given")
    if file and file.filename:
        return file.read(MAX_BYTES + 1), file.filename
    if not text.strip():
        raise Refused("classes.nothing_given")
    return text, translations()["roster.pasted"]


@dataclass(frozen=True, kw_only=True)
class AllClasses(Context):
    classes: list[SchoolClass]
    put_away: list[SchoolClass]
    text: str
    problem: str | None


@routes.get("")
def listing() -> Response:
    draft, words = class_drafts.find(request.args.get("draft")), WORDS[replies.language()]
    classes = sorted(services().lessons.store.classes(), key=lambda each: (each.name, each.put_away or ""))
    return replies.page(
        "console/classes.html",
        AllClasses(
            classes=[each for each in classes if not each.put_away],
            put_away=[each for each in classes if each.put_away],
            text=draft.text if draft else "",
            problem=words.refusal(draft.problem) if draft and draft.problem else None,
        ),
        title=words("classes.title"),
    )


@routes.post("/preview")
@access.uploads(long_text=True)  # a pasted list may be as large as a file
def read() -> Response:
    text = visitor.field("text")
    draft = ListDraft(text if len(text) <= LONGEST_TO_MEND else "")
    try:
        draft.read(*_given(text))
    except Refused as refused:
        draft.problem = refused
    class_drafts.keep(draft)
    return redirect((urls.classes if draft.problem else urls.list_preview)(draft=draft.key), 303)


def _outcomes(draft: ListDraft, shown: Preview) -> Iterator[Outcome]:
    _rest()
    classes = services().lessons.store.classes()
    for card in _with_rests(shown.cards):
        index = draft.listed.index(card.name)
        outcome = Outcome(index, card, draft.names[index], index not in draft.skipped)
        if saved := merging.namesake(classes, outcome.name):
            listed = card.listed
            outcome.saved, outcome.usual_new_year = saved, merging.is_another_year(saved, listed)
            outcome.new_year = draft.new_year.get(index, outcome.usual_new_year)
            try:
                outcome.update = merging.merge(saved, listed)
            except Refused as refused:
                outcome.problem = refused
        yield outcome


@dataclass(frozen=True, kw_only=True)
class PreviewPage(Context):
    key: str
    shown: Preview
    outcomes: list[Outcome]
    kinds: Sequence[str]
    with_rests: Callable[[Iterable[object]], Iterator[object]]


@routes.get("/preview")
def preview() -> Response:
    draft = class_drafts.find(request.args.get("draft"))
    if not (draft and draft.held):
        return redirect(urls.classes())
    shown = draft.preview(request.args.get("page", 0, int))
    return replies.page(
        "console/class_preview.html",
        PreviewPage(
            key=draft.key,
            shown=shown,
            outcomes=list(_outcomes(draft, shown)),
            kinds=KINDS,
            with_rests=_with_rests,
        ),
        title=WORDS[replies.language()]("classes.check"),
    )


def _posted_draft() -> ListDraft:
    if (draft := class_drafts.find(visitor.field("draft"))) is None:
        raise Refused("classes.preview_gone")
    return draft


def _back_to(draft: ListDraft) -> Response:
    return redirect(urls.list_preview(draft=draft.key, page=request.form.get("page", 0, int)), 303)


@routes.post("/preview/correct")
def correct() -> Response:
    (draft := _posted_draft()).take(request.form)
    return _back_to(draft)


@routes.post("")
def save() -> Response:
    draft = _posted_draft()
    seen = draft.corrections, list(draft.names)
    draft.take(request.form)
    shown = draft.preview(request.form.get("page", 0, int))
    if len(draft.names) > len(seen[1]):  # a class that she has not been shown
        return _back_to(draft)
    try:
        changes = _changes(draft, shown)
    except Refused as refused:
        if refused.reason.startswith("roster.") and seen != (draft.corrections, draft.names):
            return _back_to(draft)  # which shows what her last change has led to
        raise
    _posted_draft()  # a second click may have saved it meanwhile
    class_drafts.forget()
    try:
        saved = _write(changes)
    except Refused:
        class_drafts.keep(draft)
        raise
    return redirect(urls.school_class(saved[-1].id) if len(changes) == 1 else urls.classes(), 303)


def _changes(draft: ListDraft, shown: Preview) -> list[list[SchoolClass]]:
    """Returns what is to be stored for each ticked class. If any cannot be saved, all are refused."""
    if shown.faults:
        raise Refused(shown.faults[0].reason, **shown.faults[0].details)
    changes, taken, ticked = [], set(), request.form.getlist("save", int)
    for outcome in _outcomes(draft, shown):
        if outcome.index not in ticked or not (outcome.card.size or outcome.card.faults):
            continue
        if outcome.card.faults:
            raise Refused("roster.rows_to_settle", n=outcome.card.faults)
        if names.plain(name := class_editor.title(outcome.name)) in taken:
            raise Refused("classes.name_taken", name=name)
        taken.add(names.plain(name))
        changes.append(_change(outcome, name))
    if not changes:
        raise Refused("classes.none_ticked")
    if len(services().lessons.store.classes()) + sum(not each[-1].id for each in changes) > MOST_CLASSES:
        raise Refused("classes.too_many", most=MOST_CLASSES)
    return changes


def _change(outcome: Outcome, name: str) -> list[SchoolClass]:
    """Returns the classes to store for one listed class.

    An old one is put away only if the form gives its id.
    """
    if outcome.saved and request.form.get(f"year.{outcome.index}") != str(outcome.saved.id):
        if outcome.update is None:
            raise outcome.problem or Refused("classes.preview_gone")
        return [outcome.update.school_class]
    new = merging.merge(None, replace(outcome.card.listed, name=name)).school_class
    return [replace(outcome.saved, put_away=_today()), new] if outcome.saved else [new]


def _write(changes: list[list[SchoolClass]]) -> list[SchoolClass]:
    saved = []
    for first in _with_rests(range(0, len(changes), AT_ONCE)):
        batch = [each for change in changes[first : first + AT_ONCE] for each in change]
        saved += class_editor.save(services().lessons, batch, _rest)
    return saved


def _today() -> str:
    return datetime.date.today().isoformat()


@routes.post("/<int(max=1000000000):id>/put-away")
def put_away(id: ClassId) -> Response:
    """Puts a class away, or brings it back."""
    lessons = services().lessons
    changed = replace(
        class_editor.find(lessons, id), put_away=_today() if visitor.field("away", bool) else None
    )
    class_editor.save(lessons, [changed], _rest)
    return redirect(urls.school_class(id), 303)
