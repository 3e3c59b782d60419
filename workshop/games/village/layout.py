"""The regions of the Village on a phone."""

from itertools import islice, pairwise

from msgspec import Struct

from workshop.box.layout import Layout, Macros
from workshop.box.regions import GAME, Regions, region
from workshop.box.scene import Headline, TableScene, Viewer
from workshop.games.village.screens import cause, logged
from workshop.rules.game import Fact
from workshop.rules.village import facts
from workshop.rules.village.cards import BOARD_ROOM
from workshop.rules.village.state import FollowUp
from workshop.rules.village.view import Public, View


class Task(Struct, frozen=True):
    """What a phone's owner should do now. `step` names its sentence, under `village.screen.now`."""

    step: str
    awaited: tuple[int, ...]
    yours: bool = False
    follow_up: FollowUp | None = None
    together: bool = False


class Notice(Struct, frozen=True):
    """What befell a player without their doing. `key` names its sentence, under `village.screen.notice`."""

    key: str
    n: int = 0


class Log(Struct, frozen=True):
    lines: list[tuple[Fact, str | None]]  # newest first, each with its `cause` if it may have moved cards
    cut_at: int | None  # the round that it goes back to, if the game began earlier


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
        closed = just_closed(scene)
        rows, room = places(scene, closed), public.terms.board_room
        regions: Regions = {
            "v-round": region(
                page.round, tally.round, public.awaited, bool(public.turns), public.terms.contribute_points
            ),
            "v-posts": region(page.posts, seating, scene.posts),
            "v-seats": region(page.seats, seating),
            "v-event": region(page.event, pack, tally.event, face_up(public)),
            "v-goal": region(page.goal, tally.round, tally.last_round, len(tally.closed), tally.end_after),
            "v-tree": region(page.tree, pack, tally.tree),
            "v-sites": region(self.board.sites, rows),
            "v-lots": region(
                self.board.lots, room - len(public.board), min(room, BOARD_ROOM) - len(rows), not rows
            ),
        }
        for seat, points in enumerate(tally.scores):
            regions[f"v-score-{seat}"] = str(points)
        for site in public.board:
            regions[f"v-site-{site.id}"] = region(self.board.site, seating, site)
        for project in closed.keys() & rows:
            regions[f"v-site-{project}"] = region(self.board.closed, pack, project, closed[project].id)
        return regions

    def _dialogs(self, scene: TableScene) -> Regions:
        dialogs, seating = self.dialogs, scene.seating
        return {
            "v-ticker": region(dialogs.ticker),
            "v-latest": region(dialogs.latest, seating, next(logged(scene.recent), None)),
            "v-closings": region(dialogs.closings, seating.pack, seating.match, closings(scene)),
            "v-sheet": region(dialogs.sheet, seating.pack, seating.names),
        }

    def seat(self, scene: TableScene, viewer: Viewer) -> Regions:
        page, seating, view = self.page, scene.seating, viewer.view
        if not seating.live:
            return {GAME: region(page.ending_frame)}
        pack, now, last_round = seating.pack, task(view), view.public.tally.last_round
        stood_in = now.yours and seating.is_a_bots(viewer.seat)
        return {
            GAME: region(page.frame, viewer.seat, viewer.coaching),
            "v-timer": region(page.timer, viewer.until or (scene.timer and scene.timer.until)),
            "v-points": region(page.points, action_points(view)),
            "v-top": region(page.top, seating.names, now, last_round, notice(scene.recent, view), stood_in),
            "v-own": region(page.own, pack, view.peek),
            "v-trades": region(self.dialogs.trades, seating, view.trades) if view.trades else "",
            "v-projects": region(page.hand, pack, view.projects, None),
            "v-resources": region(page.hand, pack, view.resources, view.gift),
            "v-actions": region(
                page.actions, view.moves, now.step if now.yours else None, viewer.can_undo, viewer.hints
            ),
        }

    def headline(self, scene: TableScene, id: str) -> str | None:
        """Draws a closing, or one of the sheets that a phone fetches while it is open."""
        dialogs, seating, public = self.dialogs, scene.seating, scene.view.public
        tally, ids = public.tally, {one.fact: one.id for one in closings(scene)}
        match id:
            case "log":
                return str(dialogs.log(seating, log(scene.recent, tally.round), ids))
            case "goal":
                return str(dialogs.goal(seating, tally, ids))
            case "event":
                return str(dialogs.event(seating.pack, tally.round, tally.event, face_up(public)))
            case "players":
                return str(dialogs.players(seating, public.seats))
        for fact, following in pairwise((*scene.recent, None)):
            if isinstance(fact, facts.ProjectClosed) and ids[fact] == id:
                growth = following if isinstance(following, facts.TreeGrew) else None
                return str(dialogs.closing(seating, fact, growth))
        return None


def task(view: View) -> Task:
    """Returns what a seat should do now. It is the same for all who wait, so they share one rendering."""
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


def notice(happened: tuple[Fact, ...], view: View) -> Notice | None:
    """Returns what befell a seat without its doing, which is shown until its next move."""
    own = (
        fact
        for fact in reversed(happened)
        if getattr(fact, "seat", -1) == view.seat and not isinstance(fact, facts.CaughtUp)
    )
    if view.turn and (view.turn.phase == "refill" or view.turn.follow_up):
        return None
    match list(islice(own, 2)):
        case [facts.StepsLapsed(step=step, n=n), *_] if view.turn:
            return Notice(f"lapsed.{step}", n)
        case [facts.TurnEnded(), facts.TimedOut()]:
            return Notice("timed_out")
        case [facts.GiftChosen(), facts.TimedOut()]:
            return Notice("gift_taken")
    return None


def face_up(public: Public) -> str | None:
    return None if public.tally.last_round else public.next_event


def action_points(view: View) -> int | None:
    """Returns the seat's action points, or in ordered turns those of whoever is playing."""
    turn = view.turn if view.public.turns else view.public
    return turn.action_points if turn and turn.phase == "actions" else None


def closings(scene: TableScene) -> tuple[Headline, ...]:
    return tuple([one for one in scene.headlines if isinstance(one.fact, facts.ProjectClosed)])


def just_closed(scene: TableScene) -> dict[str, Headline]:
    """Returns the projects closed this round when all play at once.

    They keep their rows, so nothing shifts.
    """
    public = scene.view.public
    return {
        one.fact.project: one
        for one in (scene.headlines if public.turns else ())
        if isinstance(one.fact, facts.ProjectClosed) and one.fact.round == public.tally.round
    }


def places(scene: TableScene, closed: dict[str, Headline]) -> tuple[str, ...]:
    """Returns the board's rows.

    A closed project keeps its own until the round ends, or a new project takes it.
    """
    on_board = [site.id for site in scene.view.public.board]
    if not closed:
        return tuple(on_board)
    started = {fact.project: n for n, fact in enumerate(scene.recent) if isinstance(fact, facts.Started)}
    free = {
        fact.project: n
        for n, fact in enumerate(scene.recent)
        if isinstance(fact, facts.ProjectClosed) and fact.project in closed
    }
    rows: list[str] = []
    for project in sorted([*closed, *on_board], key=lambda project: started.get(project, -1)):
        gone = (n for n, id in enumerate(rows) if id in free and free[id] < started.get(project, -1))
        place = next(gone, len(rows))
        rows[place : place + 1] = [project]
    return tuple(rows)


def log(happened: tuple[Fact, ...], round: int) -> Log:
    """Returns the log of this round and the one before, which reaches back past everyone's last turn."""
    lines: list[tuple[Fact, str | None]] = []
    then = round
    for fact in logged(happened):
        if isinstance(fact, facts.EventRevealed):
            lines.append((fact, cause(fact.round, fact.event)))
            if fact.round < round:
                return Log(lines, fact.round)
            then = fact.round - 1
        else:
            lines.append((fact, cause(then, fact.card) if isinstance(fact, facts.ForcePlayed) else None))
    return Log(lines, None)
