"""The print shop: choosing a kit's parts, and making it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Blueprint, jsonify, request
from msgspec.structs import replace
from werkzeug import Response

from workshop.box import AnyBox, find
from workshop.features.cards import own_cards
from workshop.features.cards.edition_parts import EditionPart
from workshop.language import WORDS
from workshop.model.lesson import Lesson
from workshop.packs import archive, files
from workshop.print.contents import Outline
from workshop.print.job import has_compact, outline, print_kit
from workshop.print.options import MOST_MM, MOST_TABLES, Options
from workshop.rules.refusal import Refused
from workshop.rules.text import Text
from workshop.storage.card_sets import CardSet
from workshop.storage.lessons import Listing
from workshop.web import replies
from workshop.web.console import job_routes
from workshop.web.contexts import Context
from workshop.web.drawing_ahead import KitOrder
from workshop.web.services import services

routes = Blueprint("printing", __name__)


def _box(game: str) -> AnyBox:
    return find(services().boxes, game)


def _pack(game: str) -> Any:
    return own_cards.in_use(own_cards.asked_room())[_box(game).name]


@dataclass(frozen=True, kw_only=True)
class PrintShop(Context):
    lesson: Lesson | None
    lessons: list[Listing]  # those that could take her cards
    query: str
    game: str
    options: Options
    outline: Outline
    sizes: dict[str, int]
    own: set[str]  # the games whose cards are not the standard ones
    downloads: dict[str, str]  # by game: a workbook's suffix, or an edition's for cards with her own images
    summaries: dict[str, list[str]]
    changed: str | None  # the game whose cards she has just changed
    change: own_cards.CardChange | None
    library: list[CardSet]
    held: list[CardSet | None]  # the sets in use
    unfinished: set[int]  # the sets with changes in the editor that she has not used
    to_share: dict[str, list[tuple[EditionPart, Mapping[str, str]]]]  # by game: what may go with its cards
    at_library: bool
    not_dealt: dict[str, list[Text]]
    most: dict[str, int]


@routes.get("/print")
def shop() -> Response:
    room, words = own_cards.asked_room(), WORDS[replies.language()]
    box = _box(
        request.args.get("game") or (room.lesson.settings.game if room else next(iter(services().boxes)))
    )
    game = box.name
    options = Options(lang=room.lesson.settings.language if room else words.language)
    packs = own_cards.in_use(room)
    services().print_jobs.ahead.start(_kit_order(game, options))
    return replies.page(
        "console/print.html",
        PrintShop(
            lesson=room.lesson if room else None,
            query=f"?lesson={room.code}" if room else "",
            game=game,
            options=options,
            outline=outline(box, packs[game], options) if box.kit else Outline([]),
            sizes=_sizes(box, packs[game], options),
            own={name for name, pack in packs.items() if pack != _box(name).standard_pack()},
            downloads={name: "zip" if _box(name).images(pack) else "xlsx" for name, pack in packs.items()},
            summaries={name: files.summary(_box(name), pack, words) for name, pack in packs.items()},
            changed=game if "cards" in request.args else None,
            change=own_cards.last_change(room, game),
            library=own_cards.library().offered(),
            held=[own_cards.library().holding(name, pack) for name, pack in packs.items()],
            unfinished=services().lessons.store.unfinished_drafts(),
            to_share={name: _to_share(name) for name in packs},
            at_library="library" in request.args,
            not_dealt=own_cards.not_dealt(room) if room else {},
            lessons=[lesson for lesson in services().lessons.store.lessons() if lesson.status != "ended"],
            most={"tables": MOST_TABLES, "mm": MOST_MM, "bytes": archive.MOST_BYTES},
        ),
        title=words("console.print_shop"),
    )


def _to_share(game: str) -> list[tuple[EditionPart, Mapping[str, str]]]:
    return [(part, choices) for part in own_cards.edition_parts() if (choices := part.on_offer(game))]


def _sizes(box: AnyBox, pack: object, options: Options) -> dict[str, int]:
    """Counts the sheets that these choices take in each size of kit, if the game has more than one."""
    sizes = {"full": False, "compact": True} if has_compact(box) else {}
    return {size: outline(box, pack, replace(options, compact=on)).sheets for size, on in sizes.items()}


def _kit_options() -> Options:
    """Reads the form's options, refusing one with no parts ticked, which would mean the complete kit."""
    options = job_routes.form_options()
    if not options.parts:
        raise Refused("shop.no_parts")
    return options


def _kit_order(game: str, options: Options) -> KitOrder:
    return KitOrder(_box(game), _pack(game), options, services().teacher_id)


@routes.post("/print/<game>/sheets")
def count_sheets(game: str) -> Response:
    words, options = WORDS[replies.language()], _kit_options()
    counted = outline(_box(game), _pack(game), options)
    services().print_jobs.ahead.start(_kit_order(game, options))
    parts = {part.name: words("shop.sheets", n=part.sheets) for part in counted.parts}
    sizes = {size: words("shop.total", n=n) for size, n in _sizes(_box(game), _pack(game), options).items()}
    if options.format == "png":  # pictures take no paper
        return jsonify(parts=dict.fromkeys(parts, ""), sizes=dict.fromkeys(sizes, ""), total="")
    return jsonify(parts=parts, sizes=sizes, total=words("shop.total", n=counted.sheets))


@routes.post("/print/<game>")
def make_kit(game: str) -> Response:
    kit = _kit_order(game, _kit_options())
    job = partial(print_kit, kit.box, kit.pack, owner=kit.owner)
    return job_routes.start(job, kit.options, f"{game}-kit", kit)
