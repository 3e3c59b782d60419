"""Takes whichever move adds most to the worth of the board, for each action point that it costs."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from workshop.bots.self_play import at_random
from workshop.box.bots import Suggestion
from workshop.games.village.bots import hand
from workshop.games.village.bots.outlook import Outlook, tokens_short
from workshop.rules.game import Fact, SeatMove
from workshop.rules.village.cards import Pack
from workshop.rules.village.moves import Contribute, Done, PlayForce, Point, Recruit, Start, Swap
from workshop.rules.village.referee import Referee, follow_up_of
from workshop.rules.village.state import FollowUp, Pile, Player, Site, State, Token
from workshop.rules.village.view import View

TOKEN = 1.5  # what the last token in hand is worth; each one before it is worth less
SPARE_ACTION = 0.1  # for a move that is only better than wasting the action point
# Set so that five beginners close about five projects in an hour, as the game's makers expect.
BLUNDERS = 0.3


def suggest(pack: Pack, view: View, happened: Sequence[Fact], seed: str) -> Suggestion | None:
    if view.seat is None or not view.moves:
        return None
    if view.public.phase == "giving":
        return hand.give(pack, view, view.seat)
    if view.turn and view.turn.phase == "refill":
        return hand.refill(pack, view, view.seat)
    turn = _Turn(pack, view, view.seat)
    moves = list(view.moves)
    Random(seed).shuffle(moves)  # only to break ties
    return turn.explain(max(moves, key=turn.gain))


def beginner(pack: Pack, view: View, happened: Sequence[Fact], seed: str) -> Suggestion | None:
    """Plays as a first-time player does, for forecasts: some of its moves are made at random."""
    blunders = Random(f"{seed}/blunder").random() < BLUNDERS
    return (at_random if blunders else suggest)(pack, view, happened, seed)


class _Turn:
    def __init__(self, pack: Pack, view: View, seat: int) -> None:
        self.pack = pack
        self.view = view
        self.seat = seat
        self.public = view.public
        self.follow_up = view.turn.follow_up if view.turn else None
        self.outlook = Outlook(pack, view.public, seat)
        self.sites = {site.id: site for site in view.public.board}
        self.worths: dict[Site, float] = {}

    def worth(self, site: Site) -> float:
        if site not in self.worths:
            self.worths[site] = self.outlook.worth(site)
        return self.worths[site]

    def gain(self, move: SeatMove) -> float:
        follow_up = self.follow_up
        match move:
            case Start():
                return self._placing(move) / (1 if follow_up else max(1, self.public.terms.start_cost))
            case Recruit():
                return self._placing(move)
            case Point() if follow_up:
                return self._pointing(self.sites, move, follow_up)[0]
            case Contribute():
                return self._points(FollowUp("raise", self.public.terms.contribute_points))
            case PlayForce():
                return self._force(move)
            case Swap():
                first, second = (
                    self.pack.event[event].effect.kind in ("ban", "drop_all") for event in self.view.peek
                )
                return 1 if first and not second else -1
        return 0

    def _placed(self, move: Start | Recruit) -> Site:
        if isinstance(move, Recruit):
            return self.sites[move.project].joined(move.job, Token(self.seat, 1))
        site = Site.empty(self.pack.project[move.project], self.seat)
        position = self.public.terms.first_position(move.card, site.needed(move.job).goal)
        return site.joined(move.job, Token(self.seat, position))

    def _placing(self, move: Start | Recruit) -> float:
        gain = self.worth(self._placed(move))
        if isinstance(move, Recruit):
            before = self.sites[move.project]
            gain -= self.worth(before)
            if tokens_short(before.needed(move.job)):
                return gain
        return gain - (0 if self.public.tally.last_round else TOKEN / self.public.seats[self.seat].tokens)

    def _pointing(self, sites: dict[str, Site], move: Point, follow_up: FollowUp) -> tuple[float, Site]:
        after = sites[move.project].moved(move.job, move.track, -1 if follow_up.step == "drop" else 1)
        return self.worth(after) - self.worth(sites[move.project]), after

    def _points(self, follow_up: FollowUp) -> float:
        """Estimates the gain from handing out points one at a time, each where it does most."""
        sites, total = dict(self.sites), 0.0
        for _ in range(follow_up.left):
            steps = Referee(self.pack, self._imagined(sites)).steps(follow_up)
            choices = [self._pointing(sites, step, follow_up) for step in steps if isinstance(step, Point)]
            if not choices or (best := max(choices, key=lambda choice: choice[0]))[0] <= 0:
                break
            total += best[0]
            sites[best[1].id] = best[1]
        return total

    def _placings(self, follow_up: FollowUp) -> float:
        """Estimates the gain from free starts or recruits, each with its own card and project."""
        steps = Referee(self.pack, self._imagined(self.sites)).steps(follow_up)
        gains = {step: self._placing(step) for step in steps if isinstance(step, Start | Recruit)}
        cards, taken = list(self.view.resources), dict[str, float]()
        for step in sorted(gains, key=lambda step: -gains[step]):
            if step.card in cards and step.project not in taken and gains[step] > 0:
                cards.remove(step.card)
                taken[step.project] = gains[step]
        return sum(list(taken.values())[: follow_up.left])

    def _force(self, move: PlayForce) -> float:
        effect = self.pack.force[move.card].effect
        if follow_up := follow_up_of(self.pack, self._imagined(self.sites), move):
            if follow_up.step == "swap":
                return -1
            return (
                self._points(follow_up) if follow_up.step in ("raise", "drop") else self._placings(follow_up)
            )
        if move.project is not None:
            site = self.sites[move.project]
            if effect.kind == "protect":
                return SPARE_ACTION if site.initiator == self.seat and site.missing else -1
            return self.worth(replace(site, under=(*site.under, move.card))) - self.worth(site)
        if move.to is not None:
            return SPARE_ACTION * (self.public.seats[move.to].resources - len(self.view.resources))
        return -1 if self.public.tally.last_round else SPARE_ACTION + effect.amount - 1

    def _imagined(self, sites: dict[str, Site]) -> State:
        """Builds the position as this seat knows it, so that the referee can list a follow-up's steps."""
        me = Player(self.view.projects, self.view.resources, self.public.seats[self.seat].tokens)
        players = tuple(me if seat == self.seat else Player() for seat in range(len(self.public.seats)))
        unseen = Pile(())
        state = State("", 0, self.public.tally, players, unseen, unseen, unseen, tuple(sites.values()))
        return replace(state, turn=self.seat, played_job=not self.view.wild)

    def explain(self, move: SeatMove) -> Suggestion:
        key, details = self._reason(move)
        return Suggestion(move, f"village.hint.{key}", details)

    def _reason(self, move: SeatMove) -> tuple[str, dict[str, Any]]:
        match move:
            case Start():
                points = self.pack.project[move.project].initiator_points
                return "start", {"project": move.project, "card": move.card, "n": points}
            case Recruit():
                needed = tokens_short(self.sites[move.project].needed(move.job))
                key = (
                    "recruit_closes"
                    if not self._placed(move).missing
                    else "recruit_needed"
                    if needed
                    else "recruit"
                )
                return key, {"project": move.project, "card": move.card, "job": move.job}
            case Point():
                left = self.sites[move.project].missing - 1
                dropping = self.follow_up and self.follow_up.step == "drop"
                key = "drop" if dropping else "point" if left else "point_closes"
                return key, {"project": move.project, "job": move.job, "n": left}
            case Contribute():
                return "contribute", {"n": self.public.terms.contribute_points}
            case PlayForce():
                key = "force_on_project" if move.project else "force" if move.to is None else "force_on_seat"
                return key, {"card": move.card, "project": move.project, "to": move.to}
            case Swap():
                return "swap", {}
            case Done():
                return "done", {}
        ready = [site.id for site in self.public.board if not site.missing]
        return ("settle_closes", {"project": ready[0]}) if ready else ("settle", {})
