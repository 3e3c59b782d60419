"""The regions of a crew's phone."""

from collections.abc import Sequence

from msgspec import Struct

from workshop.box.layout import Layout, Macros
from workshop.box.regions import GAME, Regions, placeholder, region
from workshop.box.scene import Coaching, Seating, TableScene, Viewer
from workshop.games.expedition.screens import outcome, scene_of
from workshop.rules.expedition import facts
from workshop.rules.expedition.cards import SUITS, of_suit
from workshop.rules.expedition.missions import Mission, first_signal_trick, has_hand_over
from workshop.rules.expedition.moves import HandOver, Play, Signal
from workshop.rules.expedition.signals import signal_kind
from workshop.rules.expedition.view import Public, TaskView, View
from workshop.rules.game import Fact
from workshop.templating import Macro

_NO_NEWS = (facts.TimedOut, facts.CardPlayed, facts.Answered, facts.TaskTurnedUp)
# Played and signalled cards are left out, since the crew must remember earlier tricks.
_NOT_LOGGED = (*_NO_NEWS, facts.Signalled)


class Place(Struct, frozen=True):
    """What lies in front of one player. Most moves leave it as it is."""

    tasks: tuple[TaskView, ...]
    commander: bool
    sidelined: bool
    answer: bool | None


class Slot(Struct, frozen=True):
    """One player's part of the trick on the table. A finished trick stays until the next is led."""

    seat: int
    card: str | None
    name: str | None  # shown with the card
    led: bool
    next: bool  # to play; in a finished trick, its winner


class Prompt(Struct, frozen=True):
    """What a player should do now, or whom they wait for."""

    key: str
    urgent: bool = False
    name: str = ""
    suit: str | None = None


class Controls(Struct, frozen=True):
    """What a player may do, apart from sharing the tasks."""

    window_open: bool
    asking: bool  # for the open window, or else for the next
    may_ask: bool  # for a window that would open at once
    may_book: str | None  # what the next window would be for
    plays: tuple[str, ...] = ()
    signals: tuple[tuple[str, str | None], ...] = ()  # each card, and what it would say
    hand_overs: tuple[HandOver, ...] = ()


class CardTable(Layout):
    def __init__(self, macros: Macros) -> None:
        self.page, self.felt, self.dock, self.shared, self.map = (
            macros(part) for part in ("phones", "felt", "dock", "parts", "map")
        )

    def table(self, scene: TableScene) -> Regions:
        seating, public = scene.seating, scene.view.public
        regions = self._ending(scene) | (self._flight(scene) if seating.live else self._verdict(scene))
        for seat, place in zip(seating.seats, places(public), strict=True):
            regions[f"place-{seat.number}"] = region(self.felt.place, seat, place)
        return regions

    def _flight(self, scene: TableScene) -> Regions:
        page, felt, seating, public = self.page, self.felt, scene.seating, scene.view.public
        trick = public.trick_number if public.phase == "play" else None
        regions: Regions = {
            "waiting": region(page.now, waiting(scene)),
            "timer": region(page.timer, scene.timer.until if scene.timer else None),
            "call": region(self.shared.call, seating),
            "tools": region(page.tools, public.mission, trick, public.tricks),
            "news": region(page.news, seating, news(scene.latest)),
            "log": region(page.log, seating, log(scene.recent)),
            "tasks": region(page.tasks, public.tasks),
            "briefing": region(self.shared.briefing, seating, public.mission),
            "previous": region(page.previous, seating.seats, public.previous, public.trick_number - 1),
        }
        for member, slot in zip(public.crew, slots(public, seating.names), strict=True):
            regions[f"slot-{member.seat}"] = region(felt.slot, slot)
            regions[f"signal-{member.seat}"] = region(felt.signal, member.signal)
        return regions

    def _ending(self, scene: TableScene) -> Regions:
        """Returns the regions for a mission's end.

        They are sent early, so that the last move sends little.
        """
        seating, campaign = scene.seating, scene.seating.campaign
        assert campaign
        picture = scene_of(seating.pack, scene.view.public.mission)
        return {
            "ending": region(self.page.ending, len(seating.seats), not seating.abandoned, picture),
            "missions": region(self.map.missions, seating.pack, campaign.unlocked, campaign.ever_won),
            "onward": region(self.page.onward, seating, "lost" if seating.live else outcome(scene)),
        }

    def _verdict(self, scene: TableScene) -> Regions:
        public = scene.view.public
        return {
            "verdict": region(
                self.page.verdict, scene.seating, public, outcome(scene), timeouts(scene.latest)
            ),
            **{f"hand-{member.seat}": region(self.shared.open_hand, member.hand) for member in public.crew},
        }

    def seat(self, scene: TableScene, viewer: Viewer) -> Regions:
        page, dock, seating, view = self.page, self.dock, scene.seating, viewer.view
        now = region(page.now, own) if (own := prompt(scene, view, viewer.asking)) else placeholder("waiting")
        if not seating.live:
            return {GAME: region(page.ending_frame), "now": now}
        public, me, may = view.public, view.seat, controls(scene, view, viewer.asking)
        playing = public.phase == "play"
        regions: Regions = {
            GAME: region(page.frame, seating.match, public.mission.number, len(seating.seats), me),
            "now": now,
            "hint": region(page.hint) if viewer.hints and view.moves else "",
            "signal": region(self.felt.signal, view.signal),
            "coach": region(page.coach, advice(scene, view, may, viewer.coaching)),
            "dock": region(dock.playing, may) if playing else region(dock.sharing, seating.seats, view, may),
            "pool": "",
            "hand-over": "",
        }
        if not playing:
            unowned = public.tasks_of(None)
            regions["pool"] = region(self.felt.pool, public.phase, unowned, public.turn, me == public.turn)
        if may.hand_overs:
            regions["hand-over"] = region(page.hand_over, seating.seats, may.hand_overs, public.tasks_of(me))
        return regions | _suits(dock.suit, view.hand, public.tasks)


def slots(public: Public, names: Sequence[str]) -> list[Slot | None]:
    seats = len(public.crew)
    if public.phase != "play":
        return [None] * seats
    trick = public.trick if public.trick.cards else public.previous or public.trick
    cards = [trick.card_of(seat, seats) for seat in range(seats)]
    return [
        Slot(seat, card, card and names[seat], seat == trick.leader, seat == public.turn)
        for seat, card in enumerate(cards)
    ]


def places(public: Public) -> list[Place]:
    return [
        Place(
            public.tasks_of(member.seat),
            member.seat == public.commander,
            member.seat == public.sidelined,
            member.answer,
        )
        for member in public.crew
    ]


def _suits(draw: Macro, hand: tuple[str, ...], tasks: tuple[TaskView, ...]) -> Regions:
    """Returns a region for each suit of a hand, so that a played card changes little.

    Wanted cards are marked.
    """
    wanted = {task.card for task in tasks}
    return {
        f"suit-{suit}": region(draw, tuple([(card, card in wanted) for card in of_suit(hand, suit)]))
        for suit in SUITS
    }


def _window_open(table: TableScene) -> bool:
    return table.timer is not None and table.timer.window_open


def waiting(table: TableScene) -> Prompt:
    public = table.view.public
    return Prompt(f"expedition.now.wait.{public.phase}", name=table.seating.names[public.turn])


def prompt(table: TableScene, view: View, asking: bool) -> Prompt | None:
    """Returns what a seat should do now, or None if it is only `waiting`."""
    public, seat = view.public, view.seat
    if table.seating.dealing:
        return Prompt("phone.dealing")
    if not table.seating.live:
        return Prompt(f"expedition.now.{outcome(table)}")
    if _window_open(table):
        return _window_prompt(view) if asking else Prompt("expedition.now.window_wait")
    if table.seating.is_a_bots(seat):
        return Prompt("expedition.now.stood_in") if seat == public.turn else None
    if seat != public.turn:
        asked = public.phase in ("assign", "solo") and seat not in (None, public.sidelined)
        if asked and seat is not None and public.crew[seat].answer is None:
            return Prompt(f"expedition.now.answer.{public.phase}", True)
        return None
    if public.hand_over_open:
        return Prompt("expedition.now.ask_first", True)
    if public.phase == "play" and public.trick.cards:
        led = public.trick.cards[0][0]
        key = "expedition.now.follow" if of_suit(view.hand, led) else "expedition.now.discard"
        return Prompt(key, True, suit=led)
    return Prompt(f"expedition.now.you.{public.phase}", True)


def _window_prompt(view: View) -> Prompt:
    public = view.public
    if not (public.hand_over_open and public.tasks_of(view.seat)):
        return Prompt("expedition.now.window", True)
    may_signal = view.seat in public.signallers
    return Prompt("expedition.now.window_both" if may_signal else "expedition.now.hand_over", True)


def _next_window(public: Public, seat: int) -> str | None:
    """Returns what a seat could do before the coming trick. Like `speakers`, it ignores their hand."""
    mission, playing = public.mission, public.phase == "play"
    if playing and not public.trick.cards:
        return None
    unused = not public.crew[seat].signalled and "silence" not in mission.rules
    coming = public.trick_number + playing
    signal = unused and first_signal_trick(mission.rules) <= coming <= public.tricks
    if not playing and seat != public.sidelined and _has_rule(mission, "hand_over", len(public.crew)):
        return "both" if signal else "hand_over"
    return "signal" if signal else None


def controls(table: TableScene, view: View, asking: bool) -> Controls:
    window_open, moves = _window_open(table), view.moves
    windows = "signal_window" not in table.seating.timers_off
    return Controls(
        window_open,
        asking,
        windows and view.seat in view.public.speakers,
        _next_window(view.public, view.seat) if windows and view.seat is not None else None,
        () if window_open else tuple([move.card for move in moves if isinstance(move, Play)]),
        tuple([(move.card, signal_kind(view.hand, move.card)) for move in moves if isinstance(move, Signal)]),
        tuple([move for move in moves if isinstance(move, HandOver)]),
    )


def _has_rule(mission: Mission, rule: str, seats: int) -> bool:
    if rule == "hand_over":
        return has_hand_over(mission.number, mission.rules, seats)
    return rule in mission.rules


def _is_new(rule: str, seating: Seating) -> bool:
    """Whether the crew has yet to get past a mission with this rule."""
    assert seating.campaign
    behind = seating.pack.missions[: seating.campaign.unlocked - 1]
    return not any(_has_rule(mission, rule, len(seating.seats)) for mission in behind)


def advice(table: TableScene, view: View, may: Controls, coaching: Coaching) -> str | None:
    """Returns the key of a line of coaching, for a rule new to the crew or during its first mission."""
    public, seat, seating = view.public, view.seat, table.seating
    if seat is None or coaching == "off":
        return None
    if public.phase in ("sideline", "assign", "solo"):
        return f"expedition.coach.{public.phase}" if _is_new(public.phase, seating) else None
    if public.hand_over_open and _is_new("hand_over", seating):
        leading = seat == public.turn and not may.window_open
        return "expedition.coach.lead_waits" if leading else "expedition.coach.hand_over"
    if seating.campaign is None or not seating.campaign.is_new:
        return None
    if may.asking:
        basics = "expedition.coach.signal" if coaching == "basics" else None
        return basics if may.window_open else "expedition.coach.booked"
    if public.previous:
        # Signals come up only once the player has seen a trick.
        return "expedition.coach.book" if may.may_book and public.trick_number == 2 else None
    if coaching == "extras":
        return None
    if public.phase == "pick":
        return "expedition.coach.pick" if seat == public.turn else "expedition.coach.tasks"
    return "expedition.coach.trick"


def timeouts(latest: Sequence[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in latest if isinstance(fact, facts.TimedOut))


def log(recent: Sequence[Fact]) -> tuple[Fact, ...]:
    """Returns the facts for the log, newest first."""
    return tuple([fact for fact in reversed(recent) if not isinstance(fact, _NOT_LOGGED)])


def news(latest: Sequence[Fact]) -> tuple[Fact, ...]:
    """Returns the latest move's timeout, and the last of its effects that is easily missed on the table."""
    worth_telling = tuple(fact for fact in latest if not isinstance(fact, _NO_NEWS))[-1:]
    return (latest[0], *worth_telling) if isinstance(latest[0], facts.TimedOut) else worth_telling
