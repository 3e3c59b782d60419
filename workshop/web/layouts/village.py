"""The Village on a phone."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from workshop.language import Language
from workshop.rules.game import Fact
from workshop.rules.village import facts
from workshop.rules.village.state import FollowUp
from workshop.rules.village.view import Public, View
from workshop.web.history import Headline
from workshop.web.layouts.layout import Layout
from workshop.web.pages import macros
from workshop.web.regions import GAME, Regions, cached
from workshop.web.scenes import Company, TableScene, You

LOGGED_TURNS = 3  # no more than the fewest seats, so that no seat names two


class Task(Struct, frozen=True):
    """What a phone's owner should do now. `step` names its sentence, under `village.screen.now`."""

    step: str
    awaited: tuple[int, ...]
    yours: bool = False
    follow_up: FollowUp | None = None


class Board(Layout):
    def __init__(self, language: Language) -> None:
        self.page, self.board, self.sheets = (
            macros(language, "village", part) for part in ("phones", "board", "sheets")
        )

    def table(self, scene: TableScene) -> Regions:
        company, public = scene.company, scene.view.public
        if company.live:
            return self._sheets(scene) | self._board(company, public)
        return self._sheets(scene) | {"v-end": (self.page.end, company, public.tally)}

    def _board(self, company: Company, public: Public) -> Regions:
        page, pack, tally = self.page, company.pack, public.tally
        face_up = None if tally.last_round else public.next_event
        regions: Regions = {
            "v-points": (cached, page.points, public.action_points if public.phase == "actions" else None),
            "v-seats": (page.seats, company),
            "v-event": (cached, page.event, pack, tally.round, tally.event, face_up),
            "v-tree": (cached, page.tree, pack, tally.tree),
            "v-sites": (self.board.sites, tuple([site.id for site in public.board])),
            "v-room": (cached, self.board.room, len(public.board), public.terms.board_room),
        }
        for seat, points in enumerate(tally.scores):
            regions[f"v-score-{seat}"] = str, points
        for site in public.board:
            regions[f"v-site-{site.id}"] = self.board.site, company, site
        return regions

    def _sheets(self, scene: TableScene) -> Regions:
        sheets, company = self.sheets, scene.company
        logged = turns(scene.recent, len(company.seats))
        regions: Regions = {
            "v-ticker": (cached, sheets.ticker),
            "v-latest": (sheets.latest, company, logged[0][1]),
            "v-turns": (cached, sheets.turns, tuple([after for after, _ in logged])),
            "v-players": (sheets.players, company, scene.view.public.seats),
            "v-news": (sheets.news, company, news(scene)),
            "v-sheet": (cached, sheets.sheet, company.pack, company.names),
        }
        for after, happened in logged:
            regions[f"v-after-{after}"] = sheets.turn, company, happened, not scene.recent
        return regions

    def seat(self, scene: TableScene, you: You) -> Regions:
        page, company, view = self.page, scene.company, you.view
        if not company.live:
            return {GAME: (cached, page.ending_frame)}
        pack, now, last_round = company.pack, task(view), view.public.tally.last_round
        return {
            GAME: (cached, page.frame, you.seat is not None),
            "v-top": (cached, page.top, company.names, now, last_round, you.hints and now.yours),
            "v-own": (cached, page.own, pack, view.peek),
            "v-projects": (page.hand, pack, view.projects, None),
            "v-resources": (page.hand, pack, view.resources, view.gift),
            "v-actions": (cached, page.actions, view.moves, now.step if now.yours else None, you.can_undo),
        }

    def headline(self, scene: TableScene, id: str) -> str | None:
        fact = next((one.fact for one in scene.headlines if one.id == id), None)
        if not isinstance(fact, facts.ProjectClosed):
            return None
        return str(self.sheets.closing(scene.company, fact, _growth(fact, scene.recent)))


def task(view: View) -> Task:
    """It is the same for all who wait, so they share one rendering."""
    table, yours = view.public, bool(view.moves)
    if table.phase == "giving":
        return Task("give" if yours else "others_give", table.awaited, yours)
    if not yours:
        return Task("wait", table.awaited)
    if table.phase == "refill":
        step = "refill"
    elif table.follow_up:
        step = table.follow_up.step
    elif len(view.moves) == 1:
        step = "stuck" if table.action_points else "spent"
    else:
        step = "wild" if table.wild else "act"
    return Task(step, table.awaited, True, table.follow_up)


def turns(recent: tuple[Fact, ...], seats: int) -> list[tuple[int, tuple[Fact, ...]]]:
    """The latest turns, newest first, each under the seat that it follows. A move changes only the first."""
    found, end = [], len(recent)
    for index in range(end - 1, -1, -1):
        if isinstance(fact := recent[index], facts.TurnEnded):
            found.append((fact.seat, recent[index:end]))
            end = index
            if len(found) == LOGGED_TURNS:
                return found
    ended = found[-1][0] if found else 0
    return [*found, ((ended - 1) % seats, recent[:end])]


def news(table: TableScene) -> tuple[tuple[Headline, facts.TreeGrew | None], ...]:
    """The headlines of the latest move that made any, each closing with the growth that it brought."""
    if not table.headlines:
        return ()
    step = table.headlines[-1].id.rpartition("-")[0] + "-"
    return tuple((one, _growth(one.fact, table.recent)) for one in table.headlines if one.id.startswith(step))


def _growth(fact: Fact, recent: Sequence[Fact]) -> facts.TreeGrew | None:
    if isinstance(fact, facts.ProjectClosed):
        for one, following in pairwise(recent):
            if one is fact and isinstance(following, facts.TreeGrew):
                return following
    return None
