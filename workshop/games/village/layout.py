"""The Village on a phone."""

from itertools import pairwise

from msgspec import Struct

from workshop.box.layout import Layout, Macros
from workshop.box.regions import GAME, Regions, region
from workshop.box.scene import Headline, TableScene, Viewer
from workshop.games.village.screens import logged
from workshop.rules.game import Fact
from workshop.rules.village import facts
from workshop.rules.village.state import FollowUp
from workshop.rules.village.view import View


class Task(Struct, frozen=True):
    """What a phone's owner should do now. `step` names its sentence, under `village.screen.now`."""

    step: str
    awaited: tuple[int, ...]
    yours: bool = False
    follow_up: FollowUp | None = None
    together: bool = False


class Board(Layout):
    def __init__(self, macros: Macros) -> None:
        self.page, self.board, self.dialogs = (macros(part) for part in ("phones", "board", "dialogs"))

    def table(self, scene: TableScene) -> Regions:
        seating, public = scene.seating, scene.view.public
        if seating.live:
            return self._dialogs(scene) | self._board(scene)
        return self._dialogs(scene) | {"v-end": region(self.page.end, seating, public.tally)}

    def _board(self, scene: TableScene) -> Regions:
        seating, public = scene.seating, scene.view.public
        page, pack, tally = self.page, seating.pack, public.tally
        face_up = None if tally.last_round else public.next_event
        closed = just_closed(scene)
        regions: Regions = {
            "v-round": region(
                page.round, tally.round, public.awaited, bool(public.turns), public.terms.contribute_points
            ),
            "v-posts": region(page.posts, seating, scene.posts),
            "v-seats": region(page.seats, seating),
            "v-event": region(page.event, pack, tally.round, tally.event, face_up),
            "v-goal": region(page.goal, tally),
            "v-tree": region(page.tree, pack, tally.tree),
            "v-sites": region(self.board.sites, places(scene, closed)),
            "v-room": region(self.board.room, len(public.board), public.terms.board_room),
        }
        for seat, points in enumerate(tally.scores):
            regions[f"v-score-{seat}"] = str(points)
        for site in public.board:
            regions[f"v-site-{site.id}"] = region(self.board.site, seating, site)
        for project, headline in closed.items():
            regions[f"v-site-{project}"] = region(self.board.closed, pack, project, headline.id)
        return regions

    def _dialogs(self, scene: TableScene) -> Regions:
        dialogs, seating = self.dialogs, scene.seating
        return {
            "v-ticker": region(dialogs.ticker),
            "v-latest": region(dialogs.latest, seating, next(logged(scene.recent), None)),
            "v-news": region(dialogs.news, seating.pack, news(scene)),
            "v-sheet": region(dialogs.sheet, seating.pack, seating.names),
        }

    def seat(self, scene: TableScene, viewer: Viewer) -> Regions:
        page, seating, view = self.page, scene.seating, viewer.view
        if not seating.live:
            return {GAME: region(page.ending_frame)}
        lapsed = next(
            (f for f in scene.latest if isinstance(f, facts.StepsLapsed) and f.seat == view.seat), None
        )
        pack, now, last_round = seating.pack, task(view), view.public.tally.last_round
        return {
            GAME: region(page.frame, viewer.seat),
            "v-timer": region(page.timer, viewer.until or (scene.timer and scene.timer.until)),
            "v-points": region(page.points, action_points(view)),
            "v-top": region(page.top, seating.names, now, last_round, viewer.hints and now.yours),
            "v-own": region(page.own, pack, view.peek),
            "v-lapsed": region(page.lapsed, seating, lapsed) if lapsed and now.yours else "",
            "v-trades": region(self.dialogs.trades, seating, view.trades) if view.trades else "",
            "v-projects": region(page.hand, pack, view.projects, None),
            "v-resources": region(page.hand, pack, view.resources, view.gift),
            "v-actions": region(page.actions, view.moves, now.step if now.yours else None, viewer.can_undo),
        }

    def headline(self, scene: TableScene, id: str) -> str | None:
        """A closing, or one of the sheets that a phone fetches while it is open."""
        dialogs, seating, public = self.dialogs, scene.seating, scene.view.public
        closings = {one.fact: one.id for one in scene.headlines if isinstance(one.fact, facts.ProjectClosed)}
        match id:
            case "log":
                return str(dialogs.log(seating, log(scene.recent, public.tally.round), closings))
            case "goal":
                return str(dialogs.goal(seating, public.tally, closings))
            case "players":
                return str(dialogs.players(seating, public.seats))
        for fact, following in pairwise((*scene.recent, None)):
            if isinstance(fact, facts.ProjectClosed) and closings[fact] == id:
                growth = following if isinstance(following, facts.TreeGrew) else None
                return str(dialogs.closing(seating, fact, growth))
        return None


def task(view: View) -> Task:
    """It is the same for all who wait, so they share one rendering."""
    table, turn, together = view.public, view.turn, bool(view.public.turns)
    if table.phase == "giving":
        return Task("give", (), True) if view.moves else Task("others_give", table.awaited)
    if turn is None:
        return Task("others_play" if together else "wait", table.awaited, together=together)
    if turn.phase == "refill":
        step = "refill"
    elif turn.follow_up:
        step = turn.follow_up.step
    elif len(view.moves) == 1:
        step = "stuck" if turn.action_points else "spent"
    else:
        step = "wild" if view.wild else "act"
    return Task(step, (view.seat or 0,), True, turn.follow_up, together)


def action_points(view: View) -> int | None:
    """The seat's own, or in ordered turns those of whoever is playing."""
    turn = view.turn if view.public.turns else view.public
    return turn.action_points if turn and turn.phase == "actions" else None


def just_closed(scene: TableScene) -> dict[str, Headline]:
    """With everyone at once, these keep their places until the round ends, so that the rest do not move."""
    public = scene.view.public
    return {
        one.fact.project: one
        for one in (scene.headlines if public.turns else ())
        if isinstance(one.fact, facts.ProjectClosed) and one.fact.round == public.tally.round
    }


def places(scene: TableScene, closed: dict[str, Headline]) -> tuple[str, ...]:
    """The projects on the board, in the order in which they were started."""
    on_board = [site.id for site in scene.view.public.board]
    if not closed:
        return tuple(on_board)
    started = {fact.project: n for n, fact in enumerate(scene.recent) if isinstance(fact, facts.Started)}
    return tuple(sorted([*closed, *on_board], key=lambda project: started.get(project, -1)))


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
