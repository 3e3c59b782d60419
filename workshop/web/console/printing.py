"""The print shop, and a facilitator's own cards."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from typing import Any

from flask import Blueprint, jsonify, redirect, request, send_file, url_for
from msgspec.structs import replace
from werkzeug import Response

from workshop.bots.study import forecast
from workshop.box import AnyBox, find
from workshop.features.cards import edited_cards, own_cards
from workshop.language import WORDS
from workshop.lesson import preparing
from workshop.lesson.room import Room
from workshop.model.settings import USUAL_PRESET, Settings, preset
from workshop.packs import files
from workshop.packs.faults import Fault
from workshop.packs.grids import MAX_BYTES
from workshop.print.contents import Outline
from workshop.print.job import has_compact, outline, print_kit
from workshop.print.options import MOST_MM, MOST_TABLES, Options
from workshop.print.proof import proof
from workshop.rules.refusal import Refused
from workshop.web import replies, visitor
from workshop.web.console import jobs
from workshop.web.console.drawing_ahead import KitOrder
from workshop.web.services import services

LONGEST_READ = 60  # seconds

routes = Blueprint("printing", __name__)
routes.register_blueprint(jobs.routes)


def _room() -> Room | None:
    code = request.args.get("lesson")
    return services().lessons.room(code) if code else None


def _box(game: str) -> AnyBox:
    return find(services().boxes, game)


def _pack(game: str) -> Any:
    return own_cards.in_use(_room())[_box(game).name]


def _new_settings(game: str) -> Settings:
    language = replies.language()
    settings = preset(USUAL_PRESET, WORDS[language]("console.default_name"), language)
    return replace(settings, game=game, mode=_box(game).playable())


def _remembered_settings(game: str) -> Settings:
    """Another game's may not suit this one."""
    usual, last = _new_settings(game), preparing.last_lesson(services().lessons.store)
    if last is None or last.settings.game != game:
        return usual
    return replace(last.settings, name=usual.name, school_class=None)


def _to_the_cards(game: str, room: Room | None) -> Response:
    return redirect(url_for(".shop", lesson=room and room.code, game=game, cards=1), 303)


@routes.get("/print")
def shop() -> Response:
    room, words = _room(), WORDS[replies.language()]
    box = _box(
        request.args.get("game") or (room.lesson.settings.game if room else next(iter(services().boxes)))
    )
    game = box.name
    options = Options(lang=room.lesson.settings.language if room else words.language)
    packs = own_cards.in_use(room)
    jobs.tray().ahead.start(_kit_order(game, options))
    return replies.page(
        "console/print.html",
        title=words("console.print_shop"),
        lesson=room and room.lesson,
        query=f"?lesson={room.code}" if room else "",
        game=game,
        options=options,
        outline=outline(box, packs[game], options) if box.kit else Outline([]),
        sizes=_sizes(box, packs[game], options),
        own={name for name, pack in packs.items() if pack != _box(name).standard_pack()},
        summaries={name: files.summary(_box(name), pack, words) for name, pack in packs.items()},
        changed=game if "cards" in request.args else None,
        change=own_cards.last_change(room, game),
        library=own_cards.library().sets(),
        held=[own_cards.library().holding(name, pack) for name, pack in packs.items()],
        at_library="library" in request.args,
        not_dealt=own_cards.not_dealt(room) if room else {},
        lessons=[lesson for lesson in services().lessons.store.lessons() if lesson.status != "ended"],
        most={"tables": MOST_TABLES, "mm": MOST_MM, "bytes": MAX_BYTES},
    )


def _sizes(box: AnyBox, pack: object, options: Options) -> dict[str, int]:
    """The sheets that these choices take in each size of kit, if the game has more than one."""
    sizes = {"full": False, "compact": True} if has_compact(box) else {}
    return {size: outline(box, pack, replace(options, compact=on)).sheets for size, on in sizes.items()}


def _kit_options() -> Options:
    """No parts would mean the complete kit, which is not what clearing every box asks for."""
    options = jobs.form_options()
    if not options.parts:
        raise Refused("shop.no_parts")
    return options


def _kit_order(game: str, options: Options) -> KitOrder:
    return KitOrder(_box(game), _pack(game), options, services().teacher_id)


@routes.post("/print/<game>/sheets")
def count_sheets(game: str) -> Response:
    words, options = WORDS[replies.language()], _kit_options()
    counted = outline(_box(game), _pack(game), options)
    jobs.tray().ahead.start(_kit_order(game, options))
    parts = {part.name: words("shop.sheets", n=part.sheets) for part in counted.parts}
    sizes = {size: words("shop.total", n=n) for size, n in _sizes(_box(game), _pack(game), options).items()}
    if options.format == "png":  # pictures take no paper
        return jsonify(parts=dict.fromkeys(parts, ""), sizes=dict.fromkeys(sizes, ""), total="")
    return jsonify(parts=parts, sizes=sizes, total=words("shop.total", n=counted.sheets))


@routes.post("/print/<game>")
def make_kit(game: str) -> Response:
    kit = _kit_order(game, _kit_options())
    return jobs.start(partial(print_kit, kit.box, kit.pack, owner=kit.owner), kit.options, f"{game}-kit", kit)


@routes.get("/cards/<game>.xlsx")
def workbook(game: str) -> Response:
    arguments = _box(game), _pack(game), replies.language()
    data = services().background_workers.run(files.write_workbook, *arguments, seconds=LONGEST_READ)
    return send_file(BytesIO(data), as_attachment=True, download_name=f"{game}-cards.xlsx")


def _use(game: str, pack: object, notes: Sequence[Fault] = (), file: str = "") -> Response:
    own_cards.use(room := _room(), game, pack, notes, file)
    return _to_the_cards(game, room)


@routes.post("/cards")
def upload() -> Response:
    """The file itself tells which game it is for. The kinds of card that it lacks stay as they are."""
    file = request.files.get("file")
    if file is None or not file.filename:
        raise Refused("shop.cards.no_file")
    data, name = file.read(MAX_BYTES + 1), file.filename

    def read(before: dict[str, Any]) -> files.Reading:
        arguments = services().boxes, data, name, before, proof
        return services().background_workers.run(files.read_file, *arguments, seconds=LONGEST_READ)

    reading = read(own_cards.in_use(_room()))
    game, notes = reading.game, reading.notes
    chosen = own_cards.chosen(_room(), game)
    if origin := edited_cards.origin(own_cards.library(), _box(game), reading.pack, chosen):
        cards, pack = origin
        reading = read({game: pack})
        notes = [Fault("pack.note.edit_of", {"name": cards.name}), *reading.notes]
    return _use(game, reading.pack, notes, name)


@routes.post("/cards/<game>/earlier")
def use_earlier(game: str) -> Response:
    if (change := own_cards.last_change(_room(), _box(game).name)) is None:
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
    room = lessons.room(code) if code else lessons.create(_remembered_settings(game))
    own_cards.use(room, game, pack)
    return _to_the_cards(game, room) if code else redirect(f"/console/lesson/{room.code}/settings", 303)


@routes.post("/print/forecast/<game>")
def forecast_for_a_new_lesson(game: str) -> Response:
    if _box(game).bots is None:
        return replies.message("")
    pack, settings = _pack(game), _new_settings(game)
    arguments = settings.options.get(game, {}), settings.table_size, settings.minutes["play"]
    expected = services().background_workers.run(forecast, _box(game), pack, *arguments, seconds=LONGEST_READ)
    words = WORDS[replies.language()]
    text = words(expected.key, **expected.details)
    return replies.message(words("shop.cards.forecast", n=sum(settings.minutes.values()), forecast=text))
