"""The tutorial's cards in an edition. Its record needs the standard numbers, so they take only her names."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from workshop.box.tutorial import read_tutorial
from workshop.games.village.pack import standard_pack
from workshop.games.village.pictures import standard_art
from workshop.rules.village.cards import Event, Pack, Picture, Project

CardT = TypeVar("CardT", Project, Event)


@lru_cache(maxsize=8)
def tutorial_cards(pack: Pack) -> Pack:
    standard, top = standard_pack(), read_tutorial("village").record["top"]
    if pack == standard:
        return standard
    projects = dict(_cast([standard.project[id] for id in top["projects"]], pack.projects, _unlike_project))
    events = dict(_cast([standard.event[id] for id in top["events"]], pack.events, _unlike_event))
    cast = {role.id: own.id for role, own in projects.items()}
    cast |= {role.id: own.id for role, own in events.items()}
    gone = {*cast, *cast.values()}
    return replace(
        pack,
        projects=(
            *(replace(own, id=role.id, needs=role.needs) for role, own in projects.items()),
            *(card for card in pack.projects if card.id not in gone),
        ),
        jobs=tuple(replace(job, name=pack.job[job.id].name) for job in standard.jobs),
        forces=tuple(card for card in pack.forces if card.id not in gone),
        events=(
            *(replace(role, name=own.name, count=own.count or 1) for role, own in events.items()),
            *(card for card in pack.events if card.id not in gone),
        ),
        pictures=(
            *(_picture(pack, id, own) for id, own in cast.items()),
            *(picture for picture in pack.pictures if picture.id not in gone),
        ),
    )


def _cast(
    roles: Sequence[CardT], cards: Sequence[CardT], unlike: Callable[[CardT, CardT], tuple[int, ...]]
) -> Iterator[tuple[CardT, CardT]]:
    """Gives each of the record's cards to hers with the same id, or else to the one that is most like it."""
    by_id, wanted = {card.id: card for card in cards}, {role.id for role in roles}
    free = [card for card in cards if card.id not in wanted]
    for role in roles:
        if role.id in by_id:
            yield role, by_id[role.id]
        else:
            distances = [unlike(role, card) for card in free]
            yield role, free.pop(distances.index(min(distances)))


def _unlike_project(role: Project, card: Project) -> tuple[int, ...]:
    jobs = {need.job for need in role.needs} ^ {need.job for need in card.needs}
    return len(jobs), abs(role.goal - card.goal)


def _unlike_event(role: Event, card: Event) -> tuple[int, ...]:
    return role.effect.kind != card.effect.kind, not card.count


def _picture(pack: Pack, role: str, own: str) -> Picture:
    """Returns the picture of the teacher's card, never that of the standard card whose part it plays."""
    return replace(pack.picture.get(own) or Picture(own, own if own in standard_art() else ""), id=role)
