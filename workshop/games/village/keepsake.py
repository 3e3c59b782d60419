"""The Village's part of a take-home page: a student's projects, and the way into the real ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from workshop.box.keepsake import Keepsake, KeepsakeItem, Played
from workshop.games.village.wording import Wording
from workshop.language import Words
from workshop.results import Entrant, GameResults
from workshop.rules.village import facts
from workshop.rules.village.cards import Pack
from workshop.templating import icon_files


@dataclass
class _Site:
    project: str
    initiator: int
    started_by_them: bool
    workers: set[int] = field(default_factory=set)
    joined_by_them: bool = False
    closed: bool = False


def _sites(game: GameResults, own: Entrant) -> Iterator[_Site]:
    """Yields each project that was begun, with the student's part in it. On paper, only those that closed."""
    open_sites: dict[str, _Site] = {}
    for step, fact in game.facts:
        match fact:
            case facts.Started():
                open_sites[fact.project] = _Site(
                    fact.project, fact.seat, game.was_playing(own, step, fact.seat)
                )
            case facts.Recruited() | facts.TokenMoved(by=1) if site := open_sites.get(fact.project):
                site.workers.add(fact.seat)
                site.joined_by_them |= game.was_playing(own, step, fact.seat)
            case facts.ProjectClosed():
                scored = {seat for seat, share in enumerate(fact.shares) if share.positions}
                if (site := open_sites.pop(fact.project, None)) is None:
                    site = _Site(fact.project, fact.initiator, game.was_playing(own, step, fact.initiator))
                    site.joined_by_them = any(game.was_playing(own, step, seat) for seat in scored)
                site.workers, site.closed = site.workers | scored, True
                yield site
    yield from open_sites.values()


def _entry(project: str, started: bool, closed: bool, wording: Wording) -> KeepsakeItem:
    card, words, story = wording.pack.project[project], wording.words, wording.story(project)
    notes = [
        words("village.take_home.started" if started else "village.take_home.joined"),
        words("village.take_home.closed" if closed else "village.take_home.open"),
    ]
    if story is None:
        return KeepsakeItem(
            wording.chosen_art(project) or card.category,
            wording.name(project),
            tuple(notes),
            words.of(card.about),
        )
    if story.imagined:
        notes.append(story.title)
    # Only a standard project has a first step, and art of its own.
    art = f"project-{project}"
    picture = art if story.first_step and f"{art}.svg" in icon_files() else card.category
    told = story.text or words.of(card.about)
    return KeepsakeItem(
        wording.chosen_art(project) or picture,
        wording.name(project),
        tuple(notes),
        told,
        story.first_step,
        story.link,
        story.href,
    )


def keepsake(played: Played, pack: Pack, words: Words) -> Keepsake:
    own: list[tuple[_Site, bool]] = []
    helped: list[str] = []
    helped_by: list[str] = []
    for game, entrant in played:
        for site in _sites(game, entrant):
            if site.started_by_them:
                own.append((site, True))
                helped_by += [game.names[other] for other in sorted(site.workers - {entrant.seat})]
            elif site.joined_by_them:
                own.append((site, False))
                helped += [game.names[site.initiator]] if site.initiator != entrant.seat else []
    started = {site.project for site, mine in own if mine}
    closed = {site.project for site, _ in own if site.closed}
    projects, wording = dict.fromkeys(site.project for site, _ in own), Wording(pack, words)
    entries = tuple(_entry(each, each in started, each in closed, wording) for each in projects)
    last_word = words("village.take_home.last_word" if entries else "village.take_home.none")
    return Keepsake(entries, tuple(dict.fromkeys(helped)), tuple(dict.fromkeys(helped_by)), last_word)
