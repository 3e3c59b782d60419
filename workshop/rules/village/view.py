"""What a seat may see, built by adding to what everyone sees."""

from msgspec import Struct

from workshop.rules.game import SeatMove
from workshop.rules.village.cards import Pack
from workshop.rules.village.referee import Referee
from workshop.rules.village.scoring import Tally
from workshop.rules.village.state import FollowUp, Phase, Site, State, Trade, Turn
from workshop.rules.village.terms import Terms


class Seat(Struct, frozen=True):
    """A player as the others see them: how many cards they hold, and the force cards before them."""

    tokens: int
    projects: int
    resources: int
    forces: tuple[str, ...]


class Public(Struct, frozen=True, cache_hash=True):
    """What every seat may see.

    With everyone at once, each seat's turn is in `turns`, and the fields of the one turn are idle.
    """

    tally: Tally
    terms: Terms
    next_event: str | None  # while it lies face up
    board: tuple[Site, ...]
    seats: tuple[Seat, ...]
    phase: Phase
    turn: int
    awaited: tuple[int, ...]
    action_points: int
    follow_up: FollowUp | None
    wild: bool  # the next job card of this turn may stand for any job
    turns: tuple[Turn | None, ...] = ()


class View(Struct, frozen=True):
    public: Public
    seat: int | None = None
    projects: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    gift: str | None = None
    peek: tuple[str, ...] = ()
    moves: tuple[SeatMove, ...] = ()
    trades: tuple[Trade, ...] = ()
    turn: Turn | None = None  # this seat's, while it is under way

    @property
    def wild(self) -> bool:
        """Whether this seat's next job card may stand for any job."""
        return self.turn is not None and self.public.terms.wild_first_card and not self.turn.played_job


def public_view(pack: Pack, state: State) -> Public:
    terms = state.tally.terms(pack)
    return Public(
        tally=state.tally,
        terms=terms,
        next_event=state.events.cards[0] if terms.show_event else None,
        board=state.board,
        seats=tuple(
            Seat(player.tokens, len(player.projects), len(player.resources), player.kept + player.in_use)
            for player in state.players
        ),
        phase=state.phase,
        turn=state.turn,
        awaited=state.awaited,
        action_points=state.action_points,
        follow_up=state.follow_up,
        wild=terms.wild_first_card and not state.played_job,
        turns=state.turns,
    )


def seat_view(pack: Pack, state: State, public: Public, seat: int) -> View:
    player, turn = state.players[seat], state.turn_of(seat)
    return View(
        public,
        seat,
        player.projects,
        player.resources,
        player.gift,
        peek=state.events.cards[:2] if turn and turn.peeking else (),
        moves=Referee(pack, state, seat).moves(seat) if seat in public.awaited else (),
        trades=player.trades,
        turn=turn,
    )
