"""What the Expedition's screens work out in Python."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from workshop.language import Language, Words
from workshop.rules.expedition import facts
from workshop.rules.expedition.cards import SUITS, of_suit
from workshop.rules.expedition.missions import first_signal_trick
from workshop.rules.expedition.moves import Assign, HandOver, Play, Sideline, Signal
from workshop.rules.expedition.signals import signal_kind
from workshop.rules.expedition.state import Shown, Trick
from workshop.rules.expedition.view import Public, TaskView, View
from workshop.rules.game import Fact
from workshop.web.pages import macros
from workshop.web.regions import region, together
from workshop.web.scenes import Seat, TableScene

_CONSEQUENCES = (facts.TrickWon, facts.TaskDone, facts.TaskTurnedUp, facts.MissionWon, facts.MissionLost)
_NO_NEWS = (facts.TimedOut, facts.CardPlayed, facts.Answered, facts.TaskTurnedUp)


class Place(Struct, frozen=True, cache_hash=True):
    """What lies in front of one player. Most moves leave it as it is."""

    tasks: tuple[TaskView, ...]
    commander: bool
    sidelined: bool
    answer: bool | None
    signal: Shown | None


class Slot(Struct, frozen=True):
    """One player's part of the trick on the table. A finished trick stays until the next is led."""

    seat: int
    card: str | None
    led: bool
    next: bool  # to play; in a finished trick, its winner


class Prompt(Struct, frozen=True):
    """What a player should do now, or whom they wait for."""

    key: str
    urgent: bool = False
    seat: int | None = None
    suit: str | None = None


class Controls(Struct, frozen=True):
    """What a player may do once the tasks are shared."""

    plays: tuple[str, ...]
    signals: tuple[tuple[str, str | None], ...]  # each card, and what it would say
    window_open: bool
    ready_wanted: bool
    hand_overs: tuple[HandOver, ...]


class _Alike(NamedTuple):
    """The regions that every seat sees alike, and what the others share."""

    timer: Markup
    slots: tuple[Markup, ...]
    briefing: Markup
    previous: Markup
    places: tuple[Place, ...]
    news: tuple[Fact, ...]


class CardTable:
    """A phone's regions in their frame. Every move runs this for every seat, which is too often for Jinja."""

    def __init__(self, language: Language) -> None:
        self.page, self.felt, self.dock, self.shared = (
            macros(language, "expedition", part) for part in ("phones", "felt", "dock", "parts")
        )

    def _ending(self, table: TableScene) -> Markup:
        """Most of it is sent while the mission is played, so that the move that ends it sends little."""
        page, company, public = self.page, table.company, table.view.public
        if campaign := company.campaign:
            region("missions", self.shared.missions, company.pack, campaign.unlocked, campaign.won)
        region("onward", page.onward, company, "lost" if company.live else outcome(table))
        if not company.live:
            region("verdict", page.verdict, company, public, outcome(table), timeouts(table.recent))
            for member in public.crew:
                region(f"hand-{member.seat}", self.shared.open_hand, member.hand)
        return region("ending", page.ending, len(public.crew), not company.abandoned)

    def _places(self, seats: Sequence[Seat], places: Sequence[Place], view: View) -> tuple[Markup, ...]:
        draw, me = self.felt.place, view.seat
        return tuple(
            region(f"place-{n}", draw, seats[n], place, view.signal if n == me else place.signal)
            for n, place in enumerate(places)
        )

    def _alike(self, table: TableScene) -> _Alike:
        page, company, public = self.page, table.company, table.view.public
        self._ending(table)
        return _Alike(
            region("timer", page.timer, table.timer.until if table.timer else None),
            tuple(
                region(f"slot-{n}", self.felt.slot, company.names[n], slot)
                for n, slot in enumerate(slots(public))
            ),
            region("briefing", page.briefing, company, public.mission),
            region("previous", page.previous, company.seats, public.previous, public.trick_number - 1),
            places(public),
            news(table.recent),
        )

    def draw(self, table: TableScene, view: View, hints: bool) -> Markup:
        page, felt, dock = self.page, self.felt, self.dock
        company, public, me = table.company, table.view.public, view.seat
        now = region("now", page.now, company.names, prompt(table, view))
        if not company.live:
            self._places(company.seats, places(public), view)
            return _framed(page.ending_frame, now, "", self._ending(table))

        alike, may = together(self._alike, table), controls(table, view)
        seats, playing = company.seats, public.phase == "play"
        trick, unowned = public.trick_number if playing else None, () if playing else public.tasks_of(None)
        pool = (public.phase, unowned, public.turn, me == public.turn) if unowned else (None, (), None, False)
        to_give = public.tasks_of(me) if may.hand_overs else ()
        return _framed(
            page.frame,
            company.match,
            me,
            now,
            alike.timer,
            region("tools", page.tools, public.mission, trick, public.tricks, hints and bool(view.moves)),
            self._places(seats, alike.places, view),
            alike.slots,
            region("pool", felt.pool, *pool),
            region("news", page.news, company, alike.news, advice(table, view)),
            region("dock", dock.playing, may) if playing else region("dock", dock.sharing, seats, view),
            tuple(region(name, dock.suit, held) for name, held in suits(view.hand, public.tasks)),
            alike.briefing,
            alike.previous,
            region("hand-over", page.hand_over, seats, may.hand_overs, to_give),
        )


card_table = cache(CardTable)


@lru_cache(maxsize=512)
def _framed(frame: Callable[..., Markup], *parts: object) -> Markup:
    return frame(*parts)


def slots(public: Public) -> tuple[Slot | None, ...]:
    seats = len(public.crew)
    if public.phase != "play":
        return (None,) * seats
    trick = public.trick if public.trick.cards else public.previous or public.trick
    return tuple(
        Slot(seat, trick.card_of(seat, seats), seat == trick.leader, seat == public.turn)
        for seat in range(seats)
    )


def places(public: Public) -> tuple[Place, ...]:
    return tuple(
        Place(
            public.tasks_of(member.seat),
            member.seat == public.commander,
            member.seat == public.sidelined,
            member.answer,
            member.signal,
        )
        for member in public.crew
    )


@lru_cache(maxsize=512)
def suits(
    hand: tuple[str, ...], tasks: tuple[TaskView, ...]
) -> tuple[tuple[str, tuple[tuple[str, bool], ...]], ...]:
    """A hand by suit, so that a played card changes little of it. Each card says whether a task wants it."""
    wanted = {task.card for task in tasks}
    return tuple(
        (f"suit-{suit}", tuple((card, card in wanted) for card in of_suit(hand, suit))) for suit in SUITS
    )


def _window_open(table: TableScene) -> bool:
    return table.timer is not None and table.timer.window_open


def _ready_wanted(table: TableScene, seat: int | None) -> bool:
    timer = table.timer
    if timer is None or not timer.window_open:
        return False
    return seat in table.view.public.signallers and seat not in timer.ready


def prompt(table: TableScene, view: View) -> Prompt:
    public, seat = view.public, view.seat
    if table.company.dealing:
        return Prompt("phone.dealing")
    if not table.company.live:
        return Prompt(f"expedition.now.{outcome(table)}")
    if _window_open(table):
        wanted = _ready_wanted(table, seat)
        return Prompt("expedition.now.window" if wanted else "expedition.now.window_wait", wanted)
    if seat != public.turn:
        asked = public.phase in ("assign", "solo") and seat not in (None, public.sidelined)
        if asked and seat is not None and public.crew[seat].answer is None:
            return Prompt(f"expedition.now.answer.{public.phase}", True)
        return Prompt(f"expedition.now.wait.{public.phase}", seat=public.turn)
    if public.hand_over_open:
        return Prompt("expedition.now.ask_first", True)
    if public.phase == "play" and public.trick.cards:
        led = public.trick.cards[0][0]
        key = "expedition.now.follow" if of_suit(view.hand, led) else "expedition.now.discard"
        return Prompt(key, True, suit=led)
    return Prompt(f"expedition.now.you.{public.phase}", True)


def outcome(table: TableScene) -> str:
    if table.company.live:
        return "flying"
    if table.company.abandoned:
        return "abandoned"
    return "won" if table.result and table.result.winners else "lost"


def controls(table: TableScene, view: View) -> Controls:
    window_open, moves = _window_open(table), view.moves
    return Controls(
        () if window_open else tuple([move.card for move in moves if isinstance(move, Play)]),
        tuple([(move.card, signal_kind(view.hand, move.card)) for move in moves if isinstance(move, Signal)]),
        window_open,
        _ready_wanted(table, view.seat),
        tuple([move for move in moves if isinstance(move, HandOver)]),
    )


def candidates(view: View) -> tuple[tuple[Sideline | Assign, bool], ...]:
    """Whom the commander might tap, and whether the rules allow it. The others are refused with a reason."""
    public, seat = view.public, view.public.commander
    kind = Sideline if public.phase == "sideline" else Assign
    moves = [kind(seat, one.seat) for one in public.crew if one.seat != seat or public.phase == "assign"]
    return tuple((move, move in view.moves) for move in moves)


def advice(table: TableScene, view: View) -> str | None:
    """The key of a line of coaching: for a rule's own steps always, for the rest in a first mission."""
    public, seat, campaign = view.public, view.seat, table.company.campaign
    if seat is None:
        return None
    if public.phase in ("sideline", "assign", "solo"):
        return f"expedition.coach.{public.phase}"
    if public.hand_over_open:
        return "expedition.coach.lead_waits" if seat == public.turn else "expedition.coach.hand_over"
    if campaign is None or campaign.tries > 1 or campaign.won:
        return None
    if public.phase == "pick":
        return "expedition.coach.pick" if seat == public.turn else "expedition.coach.tasks"
    if _ready_wanted(table, seat) and public.trick_number == first_signal_trick(public.mission.rules):
        return "expedition.coach.signal"
    if public.previous:
        return None
    if seat != public.turn or _window_open(table):
        return "expedition.coach.trick"
    if not public.trick.cards:
        return "expedition.coach.lead"
    can_follow = of_suit(view.hand, public.trick.cards[0][0])
    return "expedition.coach.follow" if can_follow else "expedition.coach.discard"


def _latest(recent: Sequence[Fact]) -> Sequence[Fact]:
    """What the latest move did. An older move's cards may no longer be shown."""
    start = len(recent) - 1
    while isinstance(recent[start], _CONSEQUENCES):
        start -= 1
    return recent[start - 1 :] if start and isinstance(recent[start - 1], facts.TimedOut) else recent[start:]


def timeouts(recent: Sequence[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in _latest(recent) if isinstance(fact, facts.TimedOut))


def news(recent: Sequence[Fact]) -> tuple[Fact, ...]:
    """The latest move's timeout, and the last of its effects that is easily missed on the table."""
    latest = _latest(recent)
    worth_telling = tuple(fact for fact in latest if not isinstance(fact, _NO_NEWS))[-1:]
    return (latest[0], *worth_telling) if isinstance(latest[0], facts.TimedOut) else worth_telling


def in_turn(trick: Trick, seats: int) -> list[tuple[int, str]]:
    """Each card with its player, in the order played."""
    return [((trick.leader + place) % seats, card) for place, card in enumerate(trick.cards)]


def spoken(hand: Sequence[str], words: Words) -> str:
    """A hand for a screen reader, suit by suit."""
    numbers = {suit: " ".join(card[1] for card in hand if card[0] == suit) for suit in SUITS}
    return words.join(f"{words(f'expedition.suit.{suit}')} {held}" for suit, held in numbers.items() if held)


def along_route(missions: int, levels: int) -> float:
    """From 0 to 1. The route recedes, so that the few missions of one lesson still move a ship visibly."""
    return round(sqrt(missions / levels), 3)
