"""Reading an idea from a form, and whether it makes a card that prints."""

from collections.abc import Iterator
from typing import Any

from flask import request
from msgspec.structs import replace

from workshop.box.making import CardSize, Idea, Making
from workshop.lesson.room import Room
from workshop.model import typed
from workshop.packs.checks import UNPRINTABLE
from workshop.print.fonts import lettering
from workshop.print.fonts.text_room import MeasuredBox
from workshop.rules.refusal import Refused
from workshop.web import visitor
from workshop.web.services import services

LONGEST = {"name": 40, "about": 150}  # characters that a field takes. Fewer may fit the card.
LONGEST_WORK = 30  # seconds, for a worker


def game_of(room: Room) -> str:
    return room.lesson.deck.game or room.lesson.settings.game


def can_make(room: Room) -> bool:
    return room.boxes[game_of(room)].making is not None


def making_of(room: Room) -> Making[Any]:
    if (load := room.boxes[game_of(room)].making) is None:
        raise Refused("deck.no.game")
    return load()


def pack_of(room: Room) -> Any:
    """Returns the cards that the class adds to."""
    return room.chosen_packs[game_of(room)]


def _text(field: str) -> str:
    try:
        return typed.line(UNPRINTABLE.sub(" ", visitor.field(field)), LONGEST[field], "deck.no.blank")
    except Refused as refused:
        if refused.reason == "deck.no.blank":
            return ""
        raise


def from_the_form(room: Room) -> Idea:
    """Reads an idea from the request's form. It may be unfinished, and has no picture."""
    making, pack, ticked = making_of(room), pack_of(room), request.form.getlist("jobs")
    category = visitor.field("category")
    return Idea(
        _text("name"),
        _text("about"),
        category if category in making.categories(pack) else "",
        tuple(job for job in making.jobs(pack) if job in ticked),
        visitor.field("size", CardSize),
    )


def with_picture_of(idea: Idea, other: Idea) -> Idea:
    return replace(idea, picture=other.picture)


def too_long(making: Making[Any], idea: Idea) -> Iterator[Refused]:
    for field, size in making.boxes.items():
        text, box = getattr(idea, field), MeasuredBox(*size)
        if box.fullness(text) > 1:
            yield Refused(f"deck.no.long_{field}", n=max(1, len(text) - box.fitting(text)))


def check(room: Room, idea: Idea) -> None:
    """Refuses what is unfinished or would not print. Other requests may run meanwhile."""
    making = making_of(room)
    for field in ("name", "about", "category"):
        if not getattr(idea, field):
            raise Refused(f"deck.no.{field}")
    if len(idea.jobs) not in making.job_counts:
        raise Refused("deck.no.jobs", least=making.job_counts[0], most=making.job_counts[-1])
    for refused in too_long(making, idea):
        raise refused
    if not lettering.plain(text := f"{idea.name} {idea.about}"):
        # Only a worker opens the laptop's fonts.
        lacking = services().practice_workers.run(lettering.lacking, text, seconds=LONGEST_WORK)
        if lacking:
            raise Refused("deck.no.glyph", characters=lacking[:5])
