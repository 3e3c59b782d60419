"""What a device, the projector and the teacher's desk are told about the deck."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from workshop.box.making import SIZES, CardSize, Made
from workshop.features.class_deck import ideas, licence, proposing, reviewing
from workshop.lesson import class_cards
from workshop.lesson.room import Room
from workshop.model.deck import ClassCard
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused
from workshop.rules.text import Text

VOTE = 1  # the slide on which the licence is chosen


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a card can be made of."""

    game: str
    pack: Any
    categories: Mapping[str, Text]
    jobs: Mapping[str, Text]
    job_counts: range
    pictures: Mapping[str, tuple[str, Text]]
    longest: Mapping[str, int]
    sizes: tuple[CardSize, ...] = SIZES


class Shown(NamedTuple):
    card: ClassCard
    made: Made


class Counts(NamedTuple):
    drafts: int
    sent: int  # ever
    reviewed: int
    waiting: int
    merged: int
    remixed: int


class Ballot(NamedTuple):
    votes: dict[str, int]
    chosen: str
    tied: list[str]


class Suggestion(NamedTuple):
    """A suggestion that waits for its author, and who sent it."""

    card: ClassCard
    senders: list[str]


@dataclass(frozen=True, kw_only=True)
class Bench:
    """What a player's device shows: a review, or else a draft, or else what she can do next."""

    choices: Choices
    reading: Shown | None
    draft: Shown | None
    faults: list[Refused]  # of the draft's texts
    own: list[Shown]  # those that were sent
    suggestions: list[Suggestion]
    sealed: int  # her cards that this device may not show
    may_begin: bool
    may_review: bool
    has_table_mates: bool
    remixable: tuple[Made, ...]
    licences: tuple[str, ...]
    vote: str | None
    is_voting: bool  # the whole class is


def choices(room: Room) -> Choices:
    making, pack = ideas.making_of(room), ideas.pack_of(room)
    return Choices(
        game=ideas.game_of(room),
        pack=pack,
        categories=making.categories(pack),
        jobs=making.jobs(pack),
        job_counts=making.job_counts,
        pictures=making.pictures(),
        longest=ideas.LONGEST,
    )


def shown(room: Room, card: ClassCard) -> Shown:
    image = room.images.get(card.idea.picture, b"")
    return Shown(card, class_cards.named(room.lesson, room.history, card, image))


def counts(room: Room) -> Counts:
    cards, merged = room.lesson.deck.cards.values(), room.lesson.deck.merged
    return Counts(
        drafts=sum(card.state == "draft" for card in cards),
        sent=sum(card.sent > 0 for card in cards),
        reviewed=sum(card.review is not None and card.review.counts for card in cards),
        waiting=len(class_cards.waiting(room.lesson, room.history)),
        merged=len(merged),
        remixed=sum(card.is_remix for card in merged),
    )


def ballot(room: Room) -> Ballot:
    return Ballot(licence.tally(room), licence.chosen(room), licence.tied(room))


def bench(room: Room, player: Player) -> Bench:
    making, table = ideas.making_of(room), room.lesson.find_table(player.table)
    reading, draft = reviewing.being_read(room, player), proposing.draft_of(room, player)
    sent = [card for card in proposing.made_by(room, player) if card.sent]
    own = [card for card in sent if proposing.may_show(room, player, card)]
    is_free = not (reading or draft)
    return Bench(
        choices=choices(room),
        reading=shown(room, reading) if reading else None,
        draft=shown(room, draft) if draft else None,
        faults=list(ideas.too_long(making, draft.idea)) if draft else [],
        own=[shown(room, card) for card in own if card.state != "draft"],
        suggestions=[
            Suggestion(card, [room.lesson.players[id].name for id in card.review.by])
            for card in own
            if card.review and card.unanswered
        ],
        sealed=len(sent) - len(own),
        may_begin=proposing.may_begin(room, player),
        may_review=is_free and reviewing.to_review(room, player) is not None,
        has_table_mates=table is not None
        and any(not each.bot and each.device != player.device for each in room.members(table)),
        remixable=(*reversed(room.made), *making.inherited(ideas.pack_of(room))) if is_free else (),
        licences=licence.choices(room),
        vote=room.lesson.deck.votes.get(player.id),
        is_voting=room.lesson.slide >= VOTE,
    )
