"""Whatever the move, a phone is sent little: whole games at the largest tables, with the longest names."""

from contextlib import closing
from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace

from tests.browser.village import finished
from tests.games.expedition.bots.games import after
from workshop.catalog import BOXES
from workshop.games.village.bots.bot import suggest
from workshop.language import LANGUAGES
from workshop.lesson import stages
from workshop.lesson.players import joining
from workshop.lesson.playing import crews, dealing, play
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.model.typed import LONGEST_NAME
from workshop.rules.game import Deal, LastRound, Stop, Timeout
from workshop.rules.village.moves import Settle
from workshop.rules.village.paper import BreakTie, Close, Finish, NextRound
from workshop.storage.store import Store
from workshop.web.addresses import Network
from workshop.web.live import streams
from workshop.web.live.regions import Screen
from workshop.web.phone import seat_page
from workshop.web.services import Services

LARGEST_UPDATE = 6000  # bytes
NAMES = [letter * LONGEST_NAME for letter in "陳林黃張李王"]


class Phones:
    """One table, and what its phones' streams carry."""

    def __init__(self, store, language, game, seats, mode, turns):
        self.services = Services(store, BOXES, Network("127.0.0.1", 1, None))
        self.room = self.services.lessons.create(
            Settings(
                name="7A",
                language=language,
                plan=plain({"play": 40}),
                game=game,
                mode=mode,
                table_size=seats,
                hints=True,
                options={"village": {"turns": turns}},
                timers={"expedition": {"signal_window": 0}},
            )
        )
        self.players = [joining.by_name(self.room, name, name, table=1) for name in NAMES[:seats]]
        self.table = self.room.lesson.table(1)
        self.screens = [Screen() for _ in self.players]
        stages.go(self.room, "play")

    @property
    def match(self):
        return self.room.live(self.table)

    def deal(self, seed, level=None):
        while self.match:
            play.stop(self.room, self.table)
        dealing.open_game(self.room, self.table, Deal(len(self.players), seed, seed, level))
        list(self.messages())

    def messages(self):
        for screen, player in zip(self.screens, self.players, strict=True):
            live_page = seat_page._live_page(self.services, self.room.code, player.id, player.device, None)
            yield streams._message(live_page.show(screen), live_page.room)

    def make(self, move):
        play.make(self.room, self.table, move)
        largest = max(self.messages(), key=len)
        assert len(largest) < LARGEST_UPDATE, f"{move}: {largest.decode()}"


@pytest.fixture(params=LANGUAGES)
def phones(request, tmp_path):
    with closing(Store(tmp_path)) as store:
        yield lambda game, seats, mode="phones", turns="in_order": Phones(
            store, request.param, game, seats, mode, turns
        )


@pytest.mark.parametrize(("seed", "turns"), [("2", "in_order"), ("3", "together")])
def test_the_village_on_phones(phones, seed, turns):
    table, chance = phones("village", 6, turns=turns), Random(seed)
    table.deal(seed)
    while match := table.match:
        table.make(
            suggest(table.room.packs["village"], match.view(chance.choice(match.wait.seats)), (), seed).move
        )


def test_a_full_board_that_closes_in_one_move(phones):
    table = phones("village", 6)
    table.deal("1")
    pack, match = table.room.packs["village"], table.match
    seats = cycle(range(6))
    board = tuple(finished(pack, project.id, 0, seats) for project in pack.projects[::4][:6])
    laid_out = replace(match, state=replace(match.state, board=board))
    table.room.commit(table.table, laid_out.after(LastRound(), 0))
    table.room.tell()
    list(table.messages())
    table.make(Settle(0))
    assert len(table.match.state.tally.closed) == 6


def test_the_village_on_paper(phones):
    table = phones("village", 6, "paper")
    table.deal("1")
    pack = table.room.packs["village"]
    for number, project in enumerate(pack.projects[:18]):
        table.make(Close(project.id, number % 6, (5, 5, 4, 4, 3, 3), ("grant",), confirmed=True))
        table.make(NextRound(table.match.view(None).events[0], confirmed=True))
    table.make(Stop())
    table.make(Finish())
    table.deal("2")
    table.make(Finish())
    table.make(BreakTie((3,) * 6))
    assert not table.match


@pytest.mark.parametrize("hasty", [True, False])
@pytest.mark.parametrize(("seats", "mission"), [(3, 4), (4, 27), (5, 21), (5, 32), (5, 39), (5, 40)])
def test_the_expedition_on_phones(phones, seats, mission, hasty):
    """A hasty crew loses with its hands nearly full, and its last card is played by the timer."""
    table, chance = phones("expedition", seats), Random(1)
    crews.unlock(table.room, crews.get_or_create(table.room, table.table), 40)
    table.deal("1", mission)
    while match := table.match:
        moves = match.rules.legal_moves(match.state)
        move = chance.choice([m for m in moves if bool(after(match.state, [m]).ending) == hasty] or moves)
        table.make(Timeout() if hasty and len(match.state.trick.cards) == seats - 1 else move)


@pytest.mark.parametrize("result", [0, 1])
def test_the_expedition_on_paper(phones, result):
    table = phones("expedition", 5, "paper")
    crews.unlock(table.room, crews.get_or_create(table.room, table.table), 39)
    table.deal("1", 39)
    table.make(table.match.view(None).moves[result])
    assert not table.match
