"""The Village on a phone."""

from itertools import pairwise

from msgspec import Struct

from workshop.language import Language
from workshop.rules.game import Fact
from workshop.rules.village import facts
from workshop.rules.village.state import FollowUp
from workshop.rules.village.view import Public, View
from workshop.web.games.village import logged
from workshop.web.history import Headline
from workshop.web.layouts.layout import Layout
from workshop.web.pages import macros
from workshop.web.regions import GAME, NOTHING, Regions, cached
from workshop.web.scenes import Company, TableScene, You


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
            "v-goal": (page.goal, tally),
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
        return {
            "v-ticker": (cached, sheets.ticker),
            "v-latest": (sheets.latest, company, next(logged(scene.recent), None)),
            "v-news": (sheets.news, company.pack, news(scene)),
            "v-sheet": (cached, sheets.sheet, company.pack, company.names),
        }

    def seat(self, scene: TableScene, you: You) -> Regions:
        page, company, view = self.page, scene.company, you.view
        if not company.live:
            return {GAME: (cached, page.ending_frame)}
        lapsed = next((fact for fact in scene.latest if isinstance(fact, facts.StepsLapsed)), None)
        pack, now, last_round = company.pack, task(view), view.public.tally.last_round
        return {
            GAME: (cached, page.frame, you.seat is not None),
            "v-top": (cached, page.top, company.names, now, last_round, you.hints and now.yours),
            "v-own": (cached, page.own, pack, view.peek),
            "v-lapsed": (page.lapsed, company, lapsed) if lapsed and now.yours else NOTHING,
            "v-trades": (self.sheets.trades, company, view.trades) if view.trades else NOTHING,
            "v-projects": (page.hand, pack, view.projects, None),
            "v-resources": (page.hand, pack, view.resources, view.gift),
            "v-actions": (cached, page.actions, view.moves, now.step if now.yours else None, you.can_undo),
        }

    def headline(self, scene: TableScene, id: str) -> str | None:
        """A closing, or one of the sheets that a phone fetches while it is open."""
        sheets, company, public = self.sheets, scene.company, scene.view.public
        closings = {one.fact: one.id for one in scene.headlines if isinstance(one.fact, facts.ProjectClosed)}
        match id:
            case "log":
                return str(sheets.log(company, log(scene.recent, public.tally.round), closings))
            case "goal":
                return str(sheets.goal(company, public.tally, closings))
            case "players":
                return str(sheets.players(company, public.seats))
        for fact, following in pairwise((*scene.recent, None)):
            if isinstance(fact, facts.ProjectClosed) and closings[fact] == id:
                growth = following if isinstance(following, facts.TreeGrew) else None
                return str(sheets.closing(company, fact, growth))
        return None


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


def log(happened: tuple[Fact, ...], round: int) -> list[Fact]:
    """This round and the one before, newest first: that reaches back past everyone's last turn."""
    lines = []
    for fact in logged(happened):
        lines.append(fact)
        if isinstance(fact, facts.EventRevealed) and fact.round < round:
            break
    return lines


def news(table: TableScene) -> tuple[Headline, ...]:
    """This round's event and the log's closings. A phone announces each once, however late it hears."""
    round = table.view.public.tally.round
    return tuple(
        one
        for one in table.headlines
        if (isinstance(one.fact, facts.ProjectClosed) and one.fact.round >= round - 1)
        or (isinstance(one.fact, facts.EventRevealed) and one.fact.round == round)
    )
