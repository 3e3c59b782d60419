"""The editor's page, and what its script asks for. An `id` is that of a set in the library."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, request, send_file
from werkzeug import Response

from workshop.box import find
from workshop.features.cards import card_routes, own_cards
from workshop.features.studio import changes, faces, fit, pictures, sheets
from workshop.features.studio.changes import Change
from workshop.features.studio.desk import Desk, desk
from workshop.features.studio.drafts import OpenDraft
from workshop.features.studio.trial import try_cards
from workshop.language import WORDS, Words
from workshop.lesson.room import Room
from workshop.model.lesson import Lesson
from workshop.packs.checks import Place
from workshop.packs.images import MEDIA_TYPE
from workshop.print.fonts import font_files
from workshop.print.proof import proof
from workshop.rules.refusal import Refused
from workshop.storage.card_sets import CardSet, digest
from workshop.web import replies, visitor
from workshop.web.console import access
from workshop.web.contexts import Context
from workshop.web.services import services
from workshop.web.urls import urls

LONGEST_JOB = 60  # seconds
A_WEEK = 7 * 24 * 3600
SET = "/<int(max=1000000000):id>"

routes = Blueprint("studio", __name__, url_prefix="/studio")


@dataclass(frozen=True, kw_only=True)
class EditorPage(Context):
    cards: CardSet
    set_name: str
    other_sets: Sequence[CardSet]
    lesson: Lesson | None
    locked: bool  # the lesson has begun to play, and keeps its cards
    has_bots: bool
    sizes: Sequence[str]
    chooser: pictures.Chooser | None
    first_faces: Sequence[faces.PageFace]


def _words() -> Words:
    return WORDS[replies.language()]


def _open(id: int) -> OpenDraft:
    return OpenDraft(services().lessons.store, services().boxes, id, replies.language())


def _is_locked(room: Room | None, game: str) -> bool:
    return room is not None and any(match.game == game for match in room.matches.values())


def _json(**fields: object) -> Response:
    return Response(msgspec.json.encode(fields), mimetype="application/json")


def _faces(opened: OpenDraft, shown: Desk) -> list[faces.PageFace]:
    """Draws the shown card in every size and language, so that the page can measure them all."""
    card = opened.box, opened.reading.pack, shown.layout.part, shown.index
    images = urls.draft_images(opened.cards.id)
    drawn = (
        faces.page_face(*card, lang, size, images) for size in faces.sizes(opened.box) for lang in faces.LANGS
    )
    return [face for face in drawn if face] if shown.row else []


def _update(opened: OpenDraft, key: str, notice: str = "", also: Sequence[sheets.Problem] = ()) -> Response:
    shown = desk(opened, key, request.form.get("part", ""), _words(), also)
    html = replies.pages().render("studio/desk.html", shown)
    key = shown.row.key if shown.row else ""
    drawn = _faces(opened, shown)
    return _json(card=key, part=shown.layout.part, desk=html, faces=drawn, notice=notice, name=opened.name)


def _unready(opened: OpenDraft, also: Sequence[sheets.Problem] = ()) -> Response:
    """Turns to the first card that needs mending."""
    keys = (problem.key for problem in (*opened.reading.problems, *also) if problem.key)
    return _update(opened, next(keys, request.form.get("card", "")), _words()("studio.mend_first"), also)


def _set_to_edit(room: Room | None) -> CardSet:
    library, unfinished = own_cards.library(), services().lessons.store.unfinished_drafts()
    if "set" in request.form:
        cards: CardSet | None = (asked := library.find(visitor.field("set", int)))
        box, pack = services().boxes[asked.game], library.pack(asked)
    else:
        box, afresh = find(services().boxes, visitor.field("game")), "standard" in request.form
        pack = box.standard_pack() if afresh else own_cards.in_use(room)[box.name]
        cards = library.holding(box.name, pack)
        if afresh and cards and cards.id in unfinished:
            cards = None
        elif not afresh and own_cards.chosen(room, box.name) is None:
            # As after a restart, she has chosen no cards: she goes on where she left off.
            cards = next((s for s in library.sets() if s.game == box.name and s.id in unfinished), cards)
    if cards and cards in library.sets():
        return cards
    if copy := next((each for each in library.untouched() if each.digest == digest(pack)), None):
        return copy
    services().lessons.store.check_room()
    return library.add(box.name, pack, cards.name if cards else _words()("library.usual_name"))


@routes.post("")
def begin() -> Response:
    """Opens a `set`, or a `game`'s cards in use or `standard` ones. Any that are not hers get a copy."""
    room = own_cards.asked_room()
    return redirect(urls.editor(_set_to_edit(room).id, lesson=room and room.code), 303)


@routes.get(SET)
def page(id: int) -> Response:
    opened, room = _open(id), own_cards.asked_room()
    shown, game = desk(opened, request.args.get("card", ""), "", _words()), opened.box.name
    around = EditorPage(
        cards=opened.cards,
        set_name=opened.name,
        other_sets=[s for s in own_cards.library().offered() if s.game == game and 0 < s.id != id],
        lesson=room.lesson if room else None,
        locked=_is_locked(room, game),
        has_bots=opened.box.bots is not None,
        sizes=faces.sizes(opened.box),
        chooser=pictures.chooser(opened.box),
        first_faces=_faces(opened, shown),
    )
    return replies.page("studio/editor.html", around, shown, title=_words()("studio.title"))


@routes.post(SET)
@access.uploads(long_text=True)
def change(id: int) -> Response:
    """Makes any `changes`, and shows a `card`. One that is refused does not hold up the others."""
    try:
        asked = msgspec.json.decode(request.form.get("changes", "[]"), type=list[Change])
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused("form.invalid", cause=str(error)) from error
    opened, key, notice = _open(id), request.form.get("card", ""), ""
    for each in asked:
        try:
            outcome = changes.apply(opened.box, opened.draft, each)
        except Refused as refused:
            notice = _words().refusal(refused)
        else:
            key, notice = outcome.shows or key, _words()(outcome.notice) if outcome.notice else notice
    if asked:
        opened.save()
    return _update(opened, key, notice)


@routes.post(f"{SET}/fit")
def check_fit(id: int) -> Response:
    opened = _open(id)
    if (place := changes.place_of(opened.draft, visitor.field("card"))) is None:
        raise Refused("studio.no_card")
    arguments = opened.box, opened.reading.pack, Place(*place), not opened.reading.problems
    found = services().background_workers.run(fit.check, *arguments, seconds=LONGEST_JOB)
    faults = [(sheets.field_of(fault.field or ""), fault.problem(_words())) for fault in found.faults]
    return _json(faults=faults, overflows=found.overflows)


@routes.post(f"{SET}/try")
def try_them(id: int) -> Response:
    opened, room, server = _open(id), own_cards.asked_room(), services()
    if opened.reading.problems:
        return _unready(opened)
    game = opened.box.name
    plays_them = room and room.lesson.settings.game == game and room.lesson.settings.plan.play_minutes
    settings = room.lesson.settings if room and plays_them else card_routes.remembered_settings(game)
    arguments = server.boxes, server.lessons.store.path.parent, settings, opened.reading.pack
    report = server.background_workers.run(try_cards, *arguments, seconds=LONGEST_JOB)
    return _json(report=replies.pages().render("studio/trial.html", report))


@routes.post(f"{SET}/use")
def use(id: int) -> Response:
    """Puts a draft to use.

    Cards that pass a workbook's checks replace their set, and go where uploaded ones do.
    """
    opened = _open(id)
    if opened.reading.problems:
        return _unready(opened)
    pack: Any = opened.reading.pack
    faults, _ = services().background_workers.run(proof, opened.box, pack, True, seconds=LONGEST_JOB)
    unprintable = [sheets.located(opened.draft, fault) for fault in faults]
    opened, room = _open(id), own_cards.asked_room()
    if unprintable:
        return _unready(opened, unprintable)
    opened.replace_set(pack)
    if _is_locked(room, game := opened.box.name):
        return _update(opened, request.form.get("card", ""), _words()("studio.library_only"))
    own_cards.use(room, game, pack, edited=True)
    return _json(go=urls.print_shop(lesson=room and room.code, game=game, cards=1))


@routes.post(f"{SET}/images")
@access.uploads(pictures.LARGEST_UPLOAD)
def upload_image(id: int) -> Response:
    """Stores an uploaded image, and answers with the name that a card's cell can then be given."""
    own_cards.library().find(id, own=True)
    image = pictures.uploaded_image()
    return replies.message(_open(id).add_image(image))


@routes.get(f"{SET}/images/<name>")
def image(id: int, name: str) -> Response:
    kept = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(_open(id).images.get(name) or abort(404), mimetype=MEDIA_TYPE, headers=kept)


@routes.get("/fonts/<int:weight>")
def font(weight: int) -> Response:
    """Serves the kit's font, so that the page breaks lines where paper does."""
    if weight not in font_files.WEIGHTS:
        abort(404)
    return send_file(font_files.own(weight).path, "font/ttf", max_age=A_WEEK)
