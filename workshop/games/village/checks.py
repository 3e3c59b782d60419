"""What the Village's cards must meet, so that any table can be dealt and every project can close."""

import json
import re
from collections.abc import Iterator

import msgspec

from workshop.box.faults import Fault
from workshop.box.licences import LICENCES
from workshop.games.village import pictures
from workshop.games.village.pack import standard_pack
from workshop.language import translations
from workshop.packs.checks import MAX_CARDS, Place, too_many
from workshop.rules.village.cards import (
    CATEGORIES,
    FEWEST_EVENTS,
    JOBS,
    PROJECT_HAND,
    RESOURCE_HAND,
    SEATS,
    TOP_POSITION,
    VOCABULARY,
    Card,
    Effect,
    Event,
    Force,
    Job,
    Need,
    Pack,
    Project,
)

PARTS = ("projects", "jobs", "forces", "events")
MAX_ID = 40
ID = re.compile(rf"[\w-]{{1,{MAX_ID}}}")
MAX_TRACKS = 10
MAX_BYTES = 1_800_000  # as JSON, which leaves a record room for its moves
POINTS = range(100)
COUNTS = range(MAX_CARDS + 1)
AMOUNTS = dict.fromkeys(VOCABULARY, range(1, 10)) | {
    "head_start": range(1, TOP_POSITION + 1),
    "initiator_bonus": POINTS[1:],
    "token_bonus": POINTS[1:],
}
EFFECT_FIELDS = ("amount", "category", "action", "job")


def counts(pack: Pack) -> dict[str, int]:
    """Counts the cards in each part, copies included. A count that is itself a fault adds none."""
    decks: dict[str, tuple[Job | Force | Event, ...]] = {part: getattr(pack, part) for part in PARTS[1:]}
    copies = {part: sum(card.count for card in deck if card.count in COUNTS) for part, deck in decks.items()}
    return {"projects": len(pack.projects), **copies}


def faults(pack: Pack) -> Iterator[Fault]:
    yield from too_many(max(sum(counts(pack).values()), sum(len(getattr(pack, part)) for part in PARTS)))
    yield from _deal(pack)
    standard = standard_pack()
    seen: dict[str, Card] = {}
    # Ids that the teacher did not choose go first, so that a clash is laid on her own row.
    own = {part for part in PARTS if part != "jobs" and getattr(pack, part) != getattr(standard, part)}
    for part in sorted(PARTS, key=own.__contains__):
        for index, card in enumerate(getattr(pack, part)[:MAX_CARDS]):
            at = Place(part, index)
            if not ID.fullmatch(card.id):
                yield at.fault("id", "pack.village.bad_id", most=MAX_ID)
            elif card.id in seen:
                yield at.fault("id", "pack.village.repeated_id", other=seen[card.id].name)
            seen.setdefault(card.id, card)
            yield from _card(at, card, pack)
    yield from _jobs(pack)
    yield from _categories(pack)
    yield from _edition(pack)
    if pack.tree != standard.tree:
        yield Fault("pack.village.tree", part="tree")
    yield from pictures.faults(pack)
    adorned = pack.pictures or any(
        project.story or project.link or project.credit for project in pack.projects
    )
    if (
        adorned
        and len(json.dumps(msgspec.to_builtins(pack), ensure_ascii=False).encode(errors="replace"))
        > MAX_BYTES
    ):
        yield Fault("pack.picture.too_heavy")


def _deal(pack: Pack) -> Iterator[Fault]:
    held, seats = counts(pack), SEATS[-1]
    for part, reason, n, least in (
        ("projects", "pack.village.few_projects", held["projects"], seats * PROJECT_HAND),
        ("jobs", "pack.village.few_resources", held["jobs"] + held["forces"], seats * RESOURCE_HAND),
        ("events", "pack.village.few_events", held["events"], FEWEST_EVENTS),
    ):
        if n < least:
            yield Fault(reason, {"n": n, "least": least, "seats": seats}, part)


def _jobs(pack: Pack) -> Iterator[Fault]:
    if missing := [job.name for job in standard_pack().jobs if job.id not in pack.job]:
        yield Fault("pack.village.missing_jobs", {"jobs": missing}, "jobs")
    for job in filter(None, map(pack.job.get, JOBS)):
        stuck = [project.name for project in pack.projects if job.id in {need.job for need in project.needs}]
        if stuck and job.count == 0:
            yield Fault("pack.village.no_job_cards", {"job": job.name, "projects": stuck}, "jobs")


def _categories(pack: Pack) -> Iterator[Fault]:
    if pack.categories and {category.id for category in pack.categories} != set(CATEGORIES):
        yield Fault("pack.village.three_categories", part="categories")
    for index, category in enumerate(pack.categories[: 2 * len(CATEGORIES)]):
        at, above = Place("categories", index), pack.categories[:index]
        yield from at.name(category.name)
        if category.about:
            yield from at.text("about", category.about)
        if any(other.id == category.id for other in above):
            yield at.fault("category", "pack.village.category_twice")
        elif any(other.name.zh == category.name.zh or other.name.en == category.name.en for other in above):
            yield at.fault("name", "pack.village.same_category_name")


def _edition(pack: Pack) -> Iterator[Fault]:
    for edition in pack.edition[:1]:
        at = Place("edition", 0)
        yield from at.name(edition.name)
        if edition.author:
            yield from at.text("author", edition.author)
        if edition.licence not in ("", *LICENCES):
            yield at.fault("licence", "pack.cell.not_a_choice", choices=LICENCES)
    if pack.edition[1:]:
        yield Place("edition", 1).fault("name", "pack.village.one_edition")


def _card(at: Place, card: Card, pack: Pack) -> Iterator[Fault]:
    yield from at.name(card.name)
    if isinstance(card, Project):
        yield from _project(at, card, pack)
        return
    yield from at.within("count", card.count, COUNTS)
    if not isinstance(card, Job):
        yield from _effect(at, card.effect, "event" if isinstance(card, Event) else "force", pack)
    elif card.id not in JOBS:
        yield at.fault("id", "pack.cell.not_a_choice", choices=JOBS)


def _project(at: Place, project: Project, pack: Pack) -> Iterator[Fault]:
    yield from at.text("about", project.about)
    if project.story:
        yield from at.text("story", project.story)
    if project.credit:
        yield from at.text("credit", project.credit)
    yield from at.cell("link", project.link)
    yield from at.within("initiator_points", project.initiator_points, POINTS)
    yield from at.within("best_points", project.best_points, POINTS)
    if not project.needs:
        yield at.fault("needs", "pack.village.no_needs")
    if (tracks := sum(need.tracks for need in project.needs)) > MAX_TRACKS:
        yield at.fault("needs", "pack.village.many_tracks", n=tracks, most=MAX_TRACKS)
    needed = set()
    for need in project.needs[: MAX_TRACKS + 1]:
        yield from _need(at, need, pack, repeated=need.job in needed)
        needed.add(need.job)


def _need(at: Place, need: Need, pack: Pack, *, repeated: bool) -> Iterator[Fault]:
    card = pack.job.get(need.job)
    job = card.name if card else need.job
    if need.job not in JOBS:
        yield _unknown_job(at, "needs", need.job, pack)
    elif repeated:
        yield at.fault("needs", "pack.village.job_twice", job=job)
    if need.tracks < 1 or need.goal < 1:
        yield at.fault("needs", "pack.village.empty_need", job=job)
    elif need.goal > (reach := need.tracks * TOP_POSITION):
        yield at.fault(
            "needs", "pack.village.unreachable", job=job, n=need.tracks, goal=need.goal, reach=reach
        )


def _unknown_job(at: Place, field: str, job: str, pack: Pack) -> Fault:
    jobs = [pack.job.get(each.id, each).name for each in standard_pack().jobs]
    return at.fault(field, "pack.village.unknown_job", job=job, jobs=jobs)


def _effect(at: Place, effect: Effect, on: str, pack: Pack) -> Iterator[Fault]:
    usage = VOCABULARY.get(effect.kind)
    if usage is None or on not in usage.on:
        yield at.fault("effect", f"pack.village.no_such_{on}_effect")
        return
    name = translations()[f"pack.effect.{effect.kind}"]
    for field in EFFECT_FIELDS:
        given = getattr(effect, field)
        if given and field not in usage.needs + usage.may_have:
            yield at.fault(field, "pack.village.effect_ignores", effect=name)
        elif field == "amount" and field in usage.needs:
            yield from at.within(field, effect.amount, AMOUNTS[effect.kind])
        elif not given and field in usage.needs:
            yield at.fault(field, "pack.village.effect_needs", effect=name)
        elif field == "job" and given and given not in JOBS:
            yield _unknown_job(at, field, given, pack)
