"""Which moves are legal. The list of moves is made by the same checks that refuse the others."""

from collections.abc import Iterator

from workshop.rules.game import SeatMove
from workshop.rules.refusal import Refused
from workshop.rules.village.cards import TOP_POSITION, Action, Pack
from workshop.rules.village.moves import (
    Contribute,
    Discard,
    Done,
    EndTurn,
    Give,
    PlayForce,
    Point,
    Recruit,
    Settle,
    Start,
    Swap,
)
from workshop.rules.village.state import FollowUp, Site, State, Turn

ON_A_PROJECT = ("initiator_bonus", "protect", "drop_tokens")
_STEPS = {"start": Start, "recruit": Recruit, "raise": Point, "drop": Point, "swap": Swap}
_BARRED_WITH: dict[str, Action] = {"start": "start", "recruit": "recruit", "raise": "contribute"}


def protected(pack: Pack, site: Site) -> bool:
    return any(pack.force[card].effect.kind == "protect" for card in site.under)


def follow_up_of(pack: Pack, state: State, move: PlayForce) -> FollowUp | None:
    """Returns the follow-up that a force card opens, if that is what it does."""
    effect = pack.force[move.card].effect
    match effect.kind:
        case "free_starts":
            return FollowUp("start", effect.amount, move.card, effect.category)
        case "free_recruits":
            return FollowUp("recruit", effect.amount, move.card)
        case "points_per_initiated":
            initiated = sum(site.initiator == move.seat for site in state.board)
            return FollowUp("raise", effect.amount * initiated, move.card)
        case "points_per_joined":
            joined = sum(site.sums(len(state.players))[move.seat] > 0 for site in state.board)
            return FollowUp("raise", effect.amount * joined, move.card)
        case "drop_tokens":
            return FollowUp("drop", effect.amount, move.card, project=move.project)
        case "peek_events":
            return FollowUp("swap", 1, move.card)
    return None


class Referee:
    """Looks at one position for one seat. Each check gives its objection, or `None` for a legal move."""

    def __init__(self, pack: Pack, state: State, seat: int | None = None) -> None:
        self.pack = pack
        self.state = state
        self.terms = state.tally.terms(pack)
        self.seat = state.turn if seat is None else seat
        self.player = state.players[self.seat]
        self.turn = state.turn_of(self.seat) or Turn()
        self.wild = self.terms.wild_first_card and not self.turn.played_job

    def moves(self, seat: int) -> tuple[SeatMove, ...]:
        state = self.state
        if seat not in state.awaited:
            return ()
        if seat != self.seat:
            return Referee(self.pack, state, seat).moves(seat)
        if state.phase == "giving":
            return tuple(Give(seat, card) for card in dict.fromkeys(state.players[seat].resources))
        if self.turn.phase == "refill":
            cards = dict.fromkeys(self.player.projects + self.player.resources)
            return (*(Discard(seat, card) for card in cards), EndTurn(seat))
        if self.turn.follow_up:
            return (*self.steps(self.turn.follow_up), Done(seat))
        return (*self._actions(), Settle(seat))

    def steps(self, follow_up: FollowUp) -> Iterator[SeatMove]:
        if follow_up.left <= 0:
            return iter(())
        match follow_up.step:
            case "start":
                return (move for move in self._starts() if not self._start(move, follow_up))
            case "recruit":
                return (move for move in self._recruits() if not self._recruit(move))
            case "swap":
                return iter([Swap(self.seat)])
        return (move for move in self._points() if not self._point(move, follow_up))

    def can_step(self, follow_up: FollowUp) -> bool:
        return next(self.steps(follow_up), None) is not None

    def objection(self, move: SeatMove) -> Refused | None:
        state = self.state
        if not 0 <= move.seat < len(state.players):
            return Refused("village.no.such_seat", n=move.seat)
        if state.phase == "giving":
            return self._give(move)
        if isinstance(move, Give):
            return Refused("village.no.not_giving")
        if state.turn_of(move.seat) is None:
            return Refused(
                "village.no.turn_over" if state.together else "village.no.not_your_turn", seat=state.turn
            )
        if move.seat != self.seat:
            return Referee(self.pack, state, move.seat).objection(move)
        if self.turn.phase == "refill":
            return self._refill(move)
        return self._step(move, self.turn.follow_up) if self.turn.follow_up else self._action(move)

    # Candidates: every legal move is among them.

    def _actions(self) -> Iterator[SeatMove]:
        if not self._afford("start"):
            yield from (move for move in self._starts() if not self._start(move, None))
        if not self._afford("recruit"):
            yield from (move for move in self._recruits() if not self._recruit(move))
        if not (self._afford("contribute") or self._contribute()):
            yield Contribute(self.seat)
        if not self._afford("force"):
            yield from (move for move in self._forces() if not self._force(move))

    def _job_cards(self) -> list[str]:
        return [card for card in dict.fromkeys(self.player.resources) if card in self.pack.job]

    def _starts(self) -> Iterator[Start]:
        cards, wild = self._job_cards(), self.wild or self.terms.wild_start
        for project in self.player.projects:
            for need in self.pack.project[project].needs:
                for card in cards:
                    if wild or card == need.job:
                        yield Start(self.seat, project, card, need.job)

    def _recruits(self) -> Iterator[Recruit]:
        cards = self._job_cards()
        for site in self.state.board:
            for team in site.teams:
                for card in cards if len(team.tokens) < team.tracks else ():
                    if self.wild or card == team.job:
                        yield Recruit(self.seat, site.id, card, team.job)

    def _points(self) -> Iterator[Point]:
        for site in self.state.board:
            for team in site.teams:
                for track in range(len(team.tokens)):
                    yield Point(self.seat, site.id, team.job, track)

    def _forces(self) -> Iterator[PlayForce]:
        for card in dict.fromkeys(self.player.resources):
            if force := self.pack.force.get(card):
                if force.effect.kind in ON_A_PROJECT:
                    yield from (PlayForce(self.seat, card, site.id) for site in self.state.board)
                elif force.effect.kind == "swap_hands":
                    yield from (PlayForce(self.seat, card, to=to) for to in range(len(self.state.players)))
                else:
                    yield PlayForce(self.seat, card)

    # Checks, by phase.

    def _give(self, move: SeatMove) -> Refused | None:
        player = self.state.players[move.seat]
        if not player.must_give:
            return Refused("village.no.others_choosing")
        if not isinstance(move, Give):
            return Refused("village.no.give_first")
        if move.card in player.projects:
            return Refused("village.no.give_a_resource")
        return None if move.card in player.resources else Refused("village.no.not_in_hand", card=move.card)

    def _refill(self, move: SeatMove) -> Refused | None:
        if not isinstance(move, Discard):
            return None if isinstance(move, EndTurn) else Refused("village.no.settled")
        held = move.card in self.player.projects + self.player.resources
        return None if held else Refused("village.no.not_in_hand", card=move.card)

    def _step(self, move: SeatMove, follow_up: FollowUp) -> Refused | None:
        if not isinstance(move, Done | _STEPS[follow_up.step]):
            return Refused(f"village.no.follow_up.{follow_up.step}", n=follow_up.left)
        match move:
            case Start():
                return self._start(move, follow_up)
            case Recruit():
                return self._recruit(move)
            case Point():
                return self._point(move, follow_up)
        return None

    def _action(self, move: SeatMove) -> Refused | None:
        match move:
            case Start():
                return self._afford("start") or self._start(move, None)
            case Recruit():
                return self._afford("recruit") or self._recruit(move)
            case Contribute():
                return self._afford("contribute") or self._contribute()
            case PlayForce():
                return self._afford("force") or self._force(move)
            case Point():
                return Refused("village.no.contribute_first")
            case Discard() | EndTurn():
                return Refused("village.no.settle_first")
            case Settle():
                return None
        return Refused("village.no.no_follow_up")

    # Checks, by move.

    def _ban(self, action: Action | None) -> Refused | None:
        if action and action == self.terms.banned:
            return Refused(f"village.no.banned.{action}", event=self.state.tally.event)
        return None

    def _afford(self, action: Action) -> Refused | None:
        cost, points = self.terms.start_cost if action == "start" else 1, self.turn.action_points
        if banned := self._ban(action):
            return banned
        if cost <= points:
            return None
        return Refused("village.no.too_dear", cost=cost, n=points) if points else Refused("village.no.spent")

    def _place_token(self, move: Start | Recruit, wild: bool) -> Refused | None:
        if move.card not in self.player.resources:
            return Refused("village.no.not_in_hand", card=move.card)
        if move.card not in self.pack.job:
            return Refused("village.no.not_a_job", card=move.card)
        if move.card != move.job and not wild:
            return Refused("village.no.wrong_job", card=move.card, job=move.job)
        return None if self.player.tokens else Refused("village.no.tokens")

    def _start(self, move: Start, follow_up: FollowUp | None) -> Refused | None:
        if move.project not in self.player.projects:
            return Refused("village.no.not_in_hand", card=move.project)
        project = self.pack.project[move.project]
        if follow_up and follow_up.category not in (None, project.category):
            return Refused("village.no.wrong_category", card=follow_up.card, category=follow_up.category)
        if len(self.state.board) >= self.terms.board_room:
            return Refused("village.no.board_full", n=self.terms.board_room)
        if move.job not in [need.job for need in project.needs]:
            return Refused("village.no.not_needed", project=move.project, job=move.job)
        return self._place_token(move, self.wild or self.terms.wild_start)

    def _recruit(self, move: Recruit) -> Refused | None:
        if not (site := self.state.site(move.project)):
            return Refused("village.no.not_on_board", project=move.project)
        if not (team := site.team(move.job)):
            return Refused("village.no.not_needed", project=move.project, job=move.job)
        if not team.missing:
            return Refused("village.no.goal_reached", project=move.project, job=move.job)
        if len(team.tokens) == team.tracks:
            return Refused("village.no.tracks_full", project=move.project, job=move.job)
        return self._place_token(move, self.wild)

    def _contribute(self) -> Refused | None:
        return None if self.can_step(FollowUp("raise", 1)) else Refused("village.no.nothing_to_raise")

    def _point(self, move: Point, follow_up: FollowUp) -> Refused | None:
        if not (site := self.state.site(move.project)):
            return Refused("village.no.not_on_board", project=move.project)
        team = site.team(move.job)
        if not team or not 0 <= move.track < len(team.tokens):
            return Refused("village.no.empty_track")
        token = team.tokens[move.track]
        if follow_up.step == "drop":
            if site.id != follow_up.project:
                return Refused("village.no.other_project", project=follow_up.project)
            if protected(self.pack, site):
                return Refused("village.no.protected", project=site.id)
            return None if token.position > 1 else Refused("village.no.at_bottom")
        if follow_up.card is None and move.seat not in (token.seat, site.initiator):
            return Refused("village.no.not_your_token", seat=token.seat)
        if not team.missing:
            return Refused("village.no.goal_reached", project=move.project, job=move.job)
        return None if token.position < TOP_POSITION else Refused("village.no.at_top", n=TOP_POSITION)

    def _force(self, move: PlayForce) -> Refused | None:
        if move.card not in self.player.resources:
            return Refused("village.no.not_in_hand", card=move.card)
        if move.card not in self.pack.force:
            return Refused("village.no.not_a_force", card=move.card)
        if misaimed := self._target(move):
            return misaimed
        follow_up = follow_up_of(self.pack, self.state, move)
        if follow_up is None:
            return None
        return self._ban(_BARRED_WITH.get(follow_up.step)) or self._useless(follow_up)

    def _target(self, move: PlayForce) -> Refused | None:
        kind = self.pack.force[move.card].effect.kind
        if kind in ON_A_PROJECT:
            aimed = move.to is None and self.state.site(move.project)
            return None if aimed else Refused("village.no.choose_project", card=move.card)
        if kind == "swap_hands":
            other = move.to != move.seat and move.to in range(len(self.state.players))
            return (
                None if other and move.project is None else Refused("village.no.choose_seat", card=move.card)
            )
        bare = move.project is None and move.to is None
        return None if bare else Refused("village.no.takes_no_target", card=move.card)

    def _useless(self, follow_up: FollowUp) -> Refused | None:
        if self.can_step(follow_up):
            return None
        if (site := self.state.site(follow_up.project)) and protected(self.pack, site):
            return Refused("village.no.protected", project=site.id)
        if not follow_up.left:
            return Refused("village.no.useless.no_projects", card=follow_up.card)
        return Refused(f"village.no.useless.{follow_up.step}", card=follow_up.card)
