"""The facilitator's choices, a record's set-up fields, and the piles that they give."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from workshop.rules import game
from workshop.rules.refusal import Refused
from workshop.rules.shuffle import shuffled
from workshop.rules.village.cards import END_AFTER, FEWEST_EVENTS, PROJECT_HAND, SEATS, Pack
from workshop.rules.village.state import Pile, less

Closings = Annotated[int, Meta(ge=1)]
Turns = Literal["in_order", "together"]


class Options(Struct, frozen=True):
    end_after: Closings | None = END_AFTER
    starter_projects: bool = False
    same_deal: bool = False
    same_events: bool = False
    draw_events: bool = False  # for paper tables: the app draws, in place of the printed pile
    turns: Turns = "in_order"  # for tables on devices


class Top(Struct, frozen=True, omit_defaults=True):
    projects: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    events: tuple[str, ...] = ()


class Setup(game.Setup, frozen=True, kw_only=True):
    end_after: Closings | None = END_AFTER
    top: Top = Top()
    without: tuple[str, ...] = ()
    turns: Turns = "in_order"


def set_up(pack: Pack, deal: game.Deal, options: Options) -> Setup:
    beyond = _beyond_starters(pack, deal.seats) if options.starter_projects else ()
    without = tuple(dict.fromkeys(id for id in (*beyond, *deal.without) if id not in deal.first))
    projects, resources, events = (
        shuffled(deck, deal.shared_seed, number) for number, deck in enumerate(_decks(pack, without))
    )
    if deal.first:
        projects = _with_first(projects, deal, options.same_deal)
    top = Top(
        projects=projects if options.same_deal or deal.first else (),
        resources=resources if options.same_deal else (),
        events=events if options.same_events else (),
    )
    end_after = None if deal.endless else options.end_after
    return Setup(
        seats=deal.seats, seed=deal.seed, end_after=end_after, top=top, without=without, turns=options.turns
    )


def _with_first(projects: tuple[str, ...], deal: game.Deal, same_deal: bool) -> tuple[str, ...]:
    """Puts the class's cards on top. The opening hands are shuffled again, so no seat gets them all."""
    seed = deal.shared_seed if same_deal else deal.seed
    first = [id for id in projects if id in deal.first] if same_deal else deal.first
    pile = (*first, *shuffled((id for id in projects if id not in first), seed, 0))
    hands = deal.seats * PROJECT_HAND
    return shuffled(pile[:hands], seed, 1) + pile[hands:]


def _beyond_starters(pack: Pack, seats: int) -> tuple[str, ...]:
    """Returns the projects beyond the cheapest tier, or beyond as many tiers as it takes to deal."""
    dealt = sorted(project.initiator_points for project in pack.projects)[: seats * PROJECT_HAND]
    return tuple(project.id for project in pack.projects if project.initiator_points > dealt[-1])


def _decks(pack: Pack, without: Sequence[str]) -> list[list[str]]:
    decks, gone = (list(pack.project), pack.resource_deck, pack.event_deck), set(without)
    return [[card for card in deck if card not in gone] for deck in decks]


def opening_piles(pack: Pack, setup: Setup) -> tuple[Pile, Pile, Pile, int]:
    """Returns the piles of projects, resources and events, and how many shuffles they took."""
    if setup.seats not in SEATS:
        raise Refused("village.setup.seats", n=setup.seats, low=SEATS[0], high=SEATS[-1])
    for card in setup.without:
        if card not in pack.card:
            raise Refused("village.setup.unknown_card", id=card)
    decks = _decks(pack, setup.without)
    if len(decks[2]) < FEWEST_EVENTS:
        raise Refused("village.setup.few_events", n=FEWEST_EVENTS)
    piles, shuffles = [], 0
    for deck, top in zip(decks, (setup.top.projects, setup.top.resources, setup.top.events), strict=True):
        rest = shuffled(deck, setup.seed, shuffles)
        shuffles += bool(deck)
        for card in top:
            if card not in rest:
                raise Refused("village.setup.not_in_pile", id=card)
            rest = less(rest, card)
        piles.append(Pile(top + rest))
    return piles[0], piles[1], piles[2], shuffles
