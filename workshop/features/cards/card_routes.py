"""Downloading a game's cards as a workbook or an edition, uploading her own, and playing with them."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from flask import Blueprint, redirect, request, send_file
from msgspec.structs import replace
from werkzeug import Response

from workshop.bots.study import forecast
from workshop.box import AnyBox, find
from workshop.box.faults import Fault
from workshop.features.cards import edited_cards, edition_parts, own_cards
from workshop.language import WORDS
from workshop.lesson import preparing
from workshop.lesson.room import Room
from workshop.model import shipped
from workshop.model.settings import USUAL_PRESET, Settings, preset
from workshop.packs import archive, files
from workshop.print.proof import proof
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.console import access
from workshop.web.services import services
from workshop.web.urls import urls

LONGEST_READ = 60  # seconds
LARGEST_UPLOAD = archive.MOST_BYTES + 1_000_000  # a file just past its limit still gets its own message

routes = Blueprint("cards", __name__)


def _box(game: str) -> AnyBox:
    return find(services().boxes, game)


def _new_settings(game: str) -> Settings:
    language = replies.language()
    settings = preset(USUAL_PRESET, WORDS[language]("console.default_name"), language)
    return replace(settings, game=game, mode=_box(game).playable())


def remembered_settings(game: str) -> Settings:
    """Returns the last lesson's settings if they suit a new lesson of this game, or else the usual ones."""
    usual, last = _new_settings(game), preparing.last_lesson(services().lessons.store)
    if last is None or last.settings.game != game or last.plan.id in shipped.course():
        return usual
    return replace(last.settings, name=usual.name, school_class=None)


def _to_the_cards(game: str, room: Room | None) -> Response:
    return redirect(urls.print_shop(lesson=room and room.code, game=game, cards=1), 303)


@routes.get("/cards/<game>.xlsx")
def workbook(game: str) -> Response:
    arguments = _box(game), own_cards.in_use(own_cards.asked_room())[game], replies.language()
    data = services().background_workers.run(files.write_workbook, *arguments, seconds=LONGEST_READ)
    return send_file(BytesIO(data), as_attachment=True, download_name=f"{game}-cards.xlsx")


@routes.get("/cards/<game>.zip")
def edition(game: str) -> Response:
    pack = own_cards.in_use(own_cards.asked_room())[_box(game).name]
    return send_edition(game, pack, files.title(_box(game), pack, replies.language()) or f"{game}-cards")


def send_edition(game: str, pack: object, name: str) -> Response:
    parts = edition_parts.written(own_cards.edition_parts(), request.args)
    arguments = _box(game), pack, replies.language(), parts
    data = services().background_workers.run(files.write_edition, *arguments, seconds=LONGEST_READ)
    name = re.sub(r'[\\/:*?"<>|]', "-", name)  # Windows allows none of these
    return send_file(BytesIO(data), "application/zip", as_attachment=True, download_name=f"{name}.zip")


def _use(game: str, pack: object, notes: Sequence[Fault] = (), file: str = "") -> Response:
    own_cards.use(room := own_cards.asked_room(), game, pack, notes, file)
    return _to_the_cards(game, room)


@routes.post("/cards")
@access.uploads(LARGEST_UPLOAD)
def upload() -> Response:
    """Takes an uploaded file of cards, which itself names its game.

    Kinds of card that it lacks stay unchanged.
    """
    file = request.files.get("file")
    if file is None or not file.filename:
        raise Refused("shop.cards.no_file")
    data, name = file.read(archive.MOST_BYTES + 1), file.filename
    if archive.is_archive(data, name):
        return _upload_edition(data, name)

    def read(before: dict[str, Any]) -> files.Reading:
        arguments = services().boxes, data, name, before, proof
        return services().background_workers.run(files.read_file, *arguments, seconds=LONGEST_READ)

    reading = read(own_cards.in_use(own_cards.asked_room()))
    game, notes = reading.game, reading.notes
    chosen = own_cards.chosen(own_cards.asked_room(), game)
    if origin := edited_cards.origin(own_cards.library(), _box(game), reading.pack, chosen):
        cards, pack = origin
        reading = read({game: pack})
        notes = [Fault("pack.note.edit_of", {"name": cards.name}), *reading.notes]
    return _use(game, reading.pack, notes, name)


def _upload_edition(data: bytes, name: str) -> Response:
    arguments = services().boxes, data, name, None, proof, own_cards.library().images()
    reading = services().background_workers.run(files.read_file, *arguments, seconds=LONGEST_READ)
    parts = own_cards.edition_parts()
    keepers = edition_parts.checked(parts, reading.parts)
    notes = [*reading.notes, *edition_parts.unread(parts, reading.parts)]
    if held := own_cards.library().holding(reading.game, reading.pack):
        notes.insert(0, Fault("pack.note.already_kept", {"name": held.name}))
    response = _use(reading.game, reading.pack, notes, name)
    # Last, so that cards which the lesson refuses leave nothing behind. The next page reads this same list.
    notes += [keep() for keep in keepers]
    return response


@routes.post("/cards/<game>/earlier")
def use_earlier(game: str) -> Response:
    if (change := own_cards.last_change(own_cards.asked_room(), _box(game).name)) is None:
        raise Refused("shop.cards.gone")
    return _use(game, change.before)


@routes.post("/cards/<game>/standard")
def use_standard(game: str) -> Response:
    return _use(game, _box(game).standard_pack())


@routes.post("/cards/<game>/play")
def play_with(game: str) -> Response:
    """Gives cards that belong to no lesson to the chosen one, or to a new one."""
    if (pack := own_cards.loose().get(game)) is None:
        raise Refused("shop.cards.gone")
    code, lessons = visitor.field("lesson"), services().lessons
    room = lessons.room(code) if code else lessons.create(remembered_settings(game))
    own_cards.use(room, game, pack)
    return _to_the_cards(game, room) if code else redirect(urls.lesson_settings(room.code), 303)


@routes.post("/print/forecast/<game>")
def forecast_for_a_new_lesson(game: str) -> Response:
    if _box(game).bots is None:
        return replies.message("")
    pack, settings = own_cards.in_use(own_cards.asked_room())[game], _new_settings(game)
    arguments = settings.options.get(game, {}), settings.table_size, settings.plan.play_minutes
    expected = services().background_workers.run(forecast, _box(game), pack, *arguments, seconds=LONGEST_READ)
    words = WORDS[replies.language()]
    text = words(expected.key, **expected.details)
    return replies.message(words("shop.cards.forecast", n=settings.plan.minutes, forecast=text))
