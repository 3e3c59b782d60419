"""Server-Sent Events: each open page has one stream, which carries the regions that changed."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

import gevent
import msgspec
from gevent.event import Event
from gevent.lock import Semaphore
from msgspec import Struct

from workshop.box.regions import Regions
from workshop.lesson.room import Change, Room
from workshop.rules.refusal import Refused
from workshop.web.contexts import Context
from workshop.web.live.pages import Pages
from workshop.web.live.regions import PAGE, Screen, Update, regions_of

HEARTBEAT = 5  # seconds
# A write to a phone that has lost the Wi-Fi goes on succeeding for minutes, so phones must speak up.
LONGEST_SILENCE = 45
MOST_STREAMS = 4000
MOST_STREAMS_A_TEACHER = 1000  # on a hosted server
MOST_STREAMS_A_DEVICE = 6
# Seconds between two updates of a console or projector: at least, and at most for each table with phones.
SHORTEST_REST, REST_A_TABLE = 0.1, 0.08
LONGEST_DRAWING = 0.015  # seconds without a pause

WHOLE_ROOM = 0  # as `LivePage.table`: the page shows every table


class LivePage(Struct):
    """What a page should show now."""

    pages: Pages
    template: str
    contexts: Sequence[Context]
    room: Room | None = None  # whose clock the page follows
    table: int | None = WHOLE_ROOM
    game: Callable[[], Regions] | None = None  # the one part of the page that a move can change
    drawn: Regions | None = None  # the template's regions, where many screens share them

    def regions(self) -> Regions:
        return self.drawn or regions_of(PAGE, partial(self.pages.render, self.template, *self.contexts))

    def show(self, screen: Screen) -> dict[str, Update]:
        page = self.regions()
        return screen.replace(page | self.game() if self.game else page)


class Stream:
    def __init__(self, code: str, device: str | None) -> None:
        self.code = code
        self.device = device
        self.table: int | None = None
        self.heard = time.monotonic()
        self.wake = Event()
        self.hurry = Event()  # the facilitator is waiting to see the change
        self.only_moves = False  # nothing else has changed since the last message
        self.dropped = False


class Turns:
    """Has a lesson's devices drawn a few at a time, so that the server hears other lessons in between."""

    def __init__(self) -> None:
        self._line, self._spent = Semaphore(), 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._line:
            if self._spent > LONGEST_DRAWING:
                self._spent = 0
                gevent.sleep(0.001)  # a sleep of 0 reads no socket
            started = time.perf_counter()
            yield
            self._spent += time.perf_counter() - started


class StreamCount:
    """Counts the open streams of the whole server."""

    count = 0


class Live:
    def __init__(
        self,
        on_presence: Callable[[str, str, bool], None],
        whole_server: StreamCount | None = None,
        most: int | None = None,
    ) -> None:
        self._whole_server, self._most = whole_server or StreamCount(), most
        self._on_presence = on_presence  # told a lesson's code, a device, and whether it is online
        self._by_table: dict[str, dict[int | None, set[Stream]]] = {}
        self._by_device: dict[tuple[str, str], list[Stream]] = {}
        self._turns: dict[str, Turns] = defaultdict(Turns)
        self.count = 0

    def wake(self, change: Change) -> None:
        tables = self._by_table.get(change.code, {})
        for table in tables if change.table is None or change.device else (change.table, WHOLE_ROOM):
            for stream in tables.get(table, ()):
                if change.device and table != WHOLE_ROOM and stream.device != change.device:
                    continue
                stream.only_moves &= change.only_a_move
                stream.wake.set()
                if change.table is None:
                    stream.hurry.set()

    def wake_overviews(self) -> None:
        for tables in self._by_table.values():
            for stream in tables.get(WHOLE_ROOM, ()):
                stream.wake.set()
                stream.hurry.set()

    def drop(self, phones_too: bool) -> None:
        """Closes the console's streams, or everyone's.

        Their pages connect again, and must show their right to.
        """
        for tables in self._by_table.values():
            for streams in tables.values():
                for stream in streams:
                    if phones_too or stream.device is None:
                        stream.dropped = True
                        stream.wake.set()

    def forget(self, code: str) -> None:
        """Closes the streams of a room that is gone for good. Any page that still shows it connects again."""
        for streams in self._by_table.pop(code, {}).values():
            for stream in streams:
                stream.dropped = True
                stream.wake.set()
        self._turns.pop(code, None)

    def watched(self, code: str) -> bool:
        return any(self._by_table.get(code, {}).values())

    def heard(self, code: str, device: str) -> None:
        for stream in self._by_device.get((code, device), ()):
            stream.heard = time.monotonic()

    def open(self, code: str, look: Callable[[], LivePage], device: str | None = None) -> Iterator[bytes]:
        if self._whole_server.count >= MOST_STREAMS:
            raise Refused("limit.streams", n=MOST_STREAMS)
        if self._most and self.count >= self._most:
            raise Refused("limit.streams", n=self._most)
        return self._run(Stream(code, device), look)

    def _run(self, stream: Stream, look: Callable[[], LivePage]) -> Iterator[bytes]:
        screen, page = Screen(), None
        self._connect(stream)
        try:
            while not stream.dropped:
                stream.wake.clear()
                if stream.only_moves and page and page.game:
                    yield _message(screen.update(page.game()), page.room)
                else:
                    with self._turns[stream.code].take() if stream.device else nullcontext():
                        stream.hurry.clear()
                        stream.only_moves, started = True, time.perf_counter()
                        page = look()
                        self._follow(stream, page.table)
                        message = _message(page.show(screen), page.room)
                    spent = time.perf_counter() - started
                    yield message
                    if page.table == WHOLE_ROOM:
                        self._rest(stream, spent)
                stream.wake.wait(HEARTBEAT)
                if stream.device and time.monotonic() - stream.heard > LONGEST_SILENCE:
                    return
        finally:
            self._disconnect(stream)

    def _rest(self, stream: Stream, spent: float) -> None:
        """Waits between a whole room's updates, so that even a large room takes little server time."""
        gevent.sleep(min(1, max(SHORTEST_REST, 10 * spent)))
        stream.hurry.wait(min(1000 * spent, REST_A_TABLE * len(self._by_table[stream.code])))

    def _follow(self, stream: Stream, table: int | None) -> None:
        tables = self._by_table.setdefault(stream.code, {})
        tables.get(stream.table, set()).discard(stream)
        tables.setdefault(table, set()).add(stream)
        stream.table = table

    def _connect(self, stream: Stream) -> None:
        self.count += 1
        self._whole_server.count += 1
        if stream.device:
            streams = self._by_device.setdefault((stream.code, stream.device), [])
            streams.append(stream)
            # The oldest are most likely dead, so they make way.
            for old in streams[:-MOST_STREAMS_A_DEVICE]:
                old.dropped = True
                old.wake.set()
            if len(streams) == 1:
                self._on_presence(stream.code, stream.device, True)

    def _disconnect(self, stream: Stream) -> None:
        self.count -= 1
        self._whole_server.count -= 1
        self._by_table.get(stream.code, {}).get(stream.table, set()).discard(stream)
        if stream.device:
            key = stream.code, stream.device
            self._by_device[key].remove(stream)
            if not self._by_device[key]:
                del self._by_device[key]
                self._on_presence(*key, False)


class _Message(Struct):
    now: float  # the lesson's own time, since a phone's clock may be wrong
    running: bool
    regions: dict[str, Update]


_encode = msgspec.json.Encoder().encode


def _message(regions: dict[str, Update], room: Room | None) -> bytes:
    clock = room and room.lesson.clock
    now, running = (int(clock.used[clock.stage] * 100) / 100, not clock.paused) if clock else (0, False)
    return b"data: %b\n\n" % _encode(_Message(now, running, regions))
