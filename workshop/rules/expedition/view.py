"""What a seat may see, built by adding to nothing."""

from msgspec import Struct

from workshop.rules.expedition.cards import tricks_for
from workshop.rules.expedition.clocks import speakers
from workshop.rules.expedition.facts import Ending
from workshop.rules.expedition.missions import Mission
from workshop.rules.expedition.signals import as_heard, signal_moves, signallers
from workshop.rules.expedition.state import Phase, Shown, State, Trick
from workshop.rules.expedition.tasks import face_up, hand_over_moves, hand_over_open, sharing_moves
from workshop.rules.expedition.tricks import play_moves
from workshop.rules.game import SeatMove


class TaskView(Struct, frozen=True):
    card: str | None  # None while it lies face down
    mark: str | None
    owner: int | None
    done: bool


class Member(Struct, frozen=True):
    """What the table knows of one player."""

    seat: int
    cards: int
    tricks_won: int
    answer: bool | None
    signalled: bool
    signal: Shown | None  # until its card is played
    hand: tuple[str, ...] | None  # once the mission is over


class Public(Struct, frozen=True, cache_hash=True):
    """The part of a view that is the same for every seat."""

    mission: Mission
    phase: Phase
    turn: int | None
    commander: int
    sidelined: int | None
    crew: tuple[Member, ...]
    tasks: tuple[TaskView, ...]  # in the order drawn
    trick: Trick
    previous: Trick | None
    trick_number: int  # the one under way; once over, the last one played
    tricks: int
    signallers: tuple[int, ...]
    speakers: tuple[int, ...]  # those too, who may hand a task over
    hand_over_open: bool
    ending: Ending | None

    def tasks_of(self, seat: int | None) -> tuple[TaskView, ...]:
        return tuple(task for task in self.tasks if task.owner == seat)


class View(Struct, frozen=True):
    public: Public
    seat: int | None = None
    hand: tuple[str, ...] = ()
    signal: Shown | None = None  # one's own, with its kind, until its card is played
    moves: tuple[SeatMove, ...] = ()


def seat_moves(state: State, seat: int) -> tuple[SeatMove, ...]:
    if state.phase == "play":
        return (*play_moves(state, seat), *signal_moves(state, seat), *hand_over_moves(state, seat))
    return tuple(sharing_moves(state, seat))


def seat_view(state: State, public: Public, seat: int) -> View:
    idle = public.phase == "play" and not (seat == public.turn or public.signallers or public.hand_over_open)
    return View(
        public, seat, state.hands[seat], _on_show(state, seat), () if idle else seat_moves(state, seat)
    )


def public_view(state: State, mission: Mission) -> Public:
    over, turned_up = state.ending is not None, face_up(state)
    return Public(
        mission=mission,
        phase=state.phase,
        turn=None if over else state.turn,
        commander=state.commander,
        sidelined=state.sidelined,
        crew=tuple(_member(state, seat) for seat in range(state.seats)),
        tasks=tuple(
            TaskView(task.card if drawn < turned_up else None, task.mark, task.owner, task.done)
            for drawn, task in enumerate(state.tasks)
        ),
        trick=state.trick,
        previous=state.previous,
        trick_number=state.trick_number - over,
        tricks=tricks_for(state.seats),
        signallers=signallers(state),
        speakers=speakers(state),
        hand_over_open=hand_over_open(state),
        ending=state.ending,
    )


def _member(state: State, seat: int) -> Member:
    shown = _on_show(state, seat)
    return Member(
        seat=seat,
        cards=len(state.hands[seat]),
        tricks_won=state.tricks_won[seat],
        answer=state.answers[seat],
        signalled=state.signals[seat] is not None,
        signal=None if shown is None else as_heard(state, shown),
        hand=None if state.ending is None else state.hands[seat],
    )


def _on_show(state: State, seat: int) -> Shown | None:
    shown = state.signals[seat]
    return shown if shown is not None and shown.card in state.hands[seat] else None
