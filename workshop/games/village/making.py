"""A class's own projects. Their numbers are worked out from their size, within the standard deck's range."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from workshop.box.kit import TextBox
from workshop.box.making import CardSize, Heading, Idea, Made, Making
from workshop.games.village import pictures
from workshop.games.village.pack import categories_of, standard_pack
from workshop.games.village.wording import Wording
from workshop.packs.images import file_name
from workshop.print.fonts.font_files import BOLD, REGULAR
from workshop.rules.text import Text
from workshop.rules.village.cards import CATEGORIES, Edition, Need, Pack, Picture, Project

JOB_COUNTS = range(3, 5)
_TRACKS = 6  # as on every standard project


class _Tier(NamedTuple):
    goal_a_track: float
    initiator_points: int
    best_points: int


_TIERS: dict[CardSize, _Tier] = {
    "small": _Tier(2, 4, 2),
    "medium": _Tier(4, 6, 3),
    "large": _Tier(5.5, 8, 4),
}


def project(pack: Pack, made: Made) -> Project:
    """No job gets more than two tracks, and the scarcest get one. A draft may lack anything."""
    idea, tier = made.idea, _TIERS[made.idea.size]
    jobs = sorted(idea.jobs[: JOB_COUNTS[-1]], key=lambda job: -pack.job[job].count)
    tracks = [2 if place < _TRACKS - len(jobs) else 1 for place in range(len(jobs))]
    return Project(
        made.id,
        Text(idea.name, idea.name),
        next((each for each in CATEGORIES if each == idea.category), CATEGORIES[0]),
        tier.initiator_points,
        tier.best_points,
        tuple(Need(job, n, int(n * tier.goal_a_track)) for job, n in zip(jobs, tracks, strict=True)),
        Text(idea.about, idea.about),
        credit=made.credit,
    )


def blanks(pack: Pack) -> dict[CardSize, Project]:
    """The numbers for a card of each size that is filled in by hand, with the fewest jobs."""
    jobs = tuple(pack.job)[: JOB_COUNTS[0]]
    return {size: project(pack, Made("", Idea(jobs=jobs, size=size))) for size in _TIERS}


def _picture(made: Made) -> Picture:
    is_standard = made.idea.picture in pictures.standard_art()
    return Picture(made.id, made.idea.picture if is_standard else "", made.image)


def add(pack: Pack, cards: Sequence[Made]) -> Pack:
    own = {each.id: project(pack, each) for each in cards}
    pack = replace(pack, projects=tuple((own | pack.project | own).values()))
    return pictures.with_pictures(pack, pack.picture | {each.id: _picture(each) for each in cards})


def with_card(wording: Wording, made: Made) -> Wording:
    """For drawing one card. It keeps the pack's names, which take long to work out for an edition."""
    own = copy(wording)
    own.pack = add(wording.pack, [made])
    return own


def _as_made(pack: Pack, card: Project) -> Made:
    picture = pack.picture.get(card.id) or Picture(card.id)
    size = min(_TIERS, key=lambda size: abs(_TRACKS * _TIERS[size].goal_a_track - card.goal))
    jobs = tuple(need.job for need in card.needs)
    art = file_name(picture.image) if picture.image else picture.standard
    idea = Idea(card.name.zh, card.about.zh, card.category, jobs, size, art)
    return Made(card.id, idea, card.credit, picture.image)


def inherited(pack: Pack) -> list[Made]:
    return [_as_made(pack, card) for card in pack.projects if card.credit]


def heading(pack: Pack) -> Heading | None:
    return next((Heading(each.name, each.author, each.licence) for each in pack.edition), None)


def edition(pack: Pack, cards: Sequence[Made], heading: Heading) -> Pack:
    """Every card that names its makers stays. The others fill up, a category at a time, smallest first."""
    whole = add(pack, cards)
    kept = [card for card in whole.projects if card.credit]
    spare = sorted((card for card in whole.projects if not card.credit), key=lambda card: card.goal)
    while spare and len(kept) < len(standard_pack().projects):
        categories = [card.category for card in kept]
        counts = [categories.count(card.category) for card in spare]
        kept.append(spare.pop(counts.index(min(counts))))
    gone = {card.id for card in spare}
    return replace(
        whole,
        projects=tuple(kept),
        pictures=tuple(picture for picture in whole.pictures if picture.id not in gone),
        edition=(Edition(*heading),),
    )


def _pictures() -> dict[str, tuple[str, Text]]:
    """The emblems come first, since they suit a school."""
    art, names = pictures.standard_art(), pictures.standard_names()
    ids = (id for prefix in ("emblem-", "project-") for id in art if art[id].startswith(prefix))
    return {id: (art[id], names[id]) for id in ids}


MAKING = Making[Pack](
    categories=lambda pack: {each.id: each.name for each in categories_of(pack)},
    jobs=lambda pack: {job.id: job.name for job in pack.jobs if job.count},
    job_counts=JOB_COUNTS,
    pictures=_pictures,
    # The name at its largest type, and what a compact card with four jobs leaves above its credit.
    boxes={"name": TextBox(8.4, 2, BOLD), "about": TextBox(16.5, 4, REGULAR)},
    add=add,
    inherited=inherited,
    heading=heading,
    edition=edition,
)
