"""When a table's bots act. The thinking itself is left to the caller, who may send it elsewhere."""

from typing import Any

from msgspec import Struct

from workshop.bots.bot import bots_of
from workshop.box import AnyBox
from workshop.box.bots import Suggestion
from workshop.lesson.playing import dealing, play, stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Table
from workshop.model.match import Match
from workshop.rules.game import Fact, SeatMove

# In seconds.
PAUSE = 1.0  # after each move, so that people can follow
COURTESY = 6  # for people to answer before a bot decides
BETWEEN_GAMES = 8
BESIDE_PEOPLE = 10  # between a bot's own moves, while people at its table are playing too


class BotQuestion(Struct, frozen=True):
    """All that a bot is told: its seat's view, and what everyone has seen happen."""

    box: AnyBox
    pack: Any
    seat: int
    view: Any
    happened: tuple[Fact, ...]
    seed: str
    decision: str


def question(room: Room, match: Match, seat: int) -> BotQuestion:
    seed = f"{room.code}/{match.decision}/{seat}"
    return BotQuestion(
        room.boxes[match.game],
        room.packs[match.game],
        seat,
        match.view(seat),
        tuple(match.happened()),
        seed,
        match.decision,
    )


def think(asked: BotQuestion) -> Suggestion | None:
    return bots_of(asked.box).suggest(asked.pack, asked.view, asked.happened, asked.seed)


def bots_seats(room: Room, table: Table) -> set[int]:
    seated = [player for player in room.members(table) if player.seat is not None]
    people = {player.seat for player in seated if not player.automatic}
    return {player.seat for player in seated if player.seat is not None and player.seat not in people}


class TableBots:
    """Decides when one table's bots act.

    It remembers who had nothing to say, so that they are not asked again.
    """

    def __init__(self) -> None:
        self._silent: set[tuple[str, int]] = set()

    def next_question(self, room: Room, table: Table) -> BotQuestion | None:
        match, watch, seats = room.live(table), room.stopwatches.get(table.number), bots_seats(room, table)
        if not (seats and match and match.wait and watch):
            return None
        now, last_move = room.lesson.clock.played, match.steps[-1].at
        if match.together:
            return self._next_at_once(room, table, match, seats)
        if now - last_move < PAUSE:
            return None
        awaited = match.wait.seats
        able = [
            seat for seat in range(match.setup.seats) if match.view(seat).moves and room.seated(table, seat)
        ]
        if window := match.wait.window:
            # One who has made no move has had no turn in which to ask for it.
            moved = {move.seat for move in match.moves if isinstance(move, SeatMove)}
            since, speakers = match.steps[0].at, [seat for seat in window.seats if seat not in moved]
        else:
            since, speakers = last_move, [seat for seat in able if seat not in awaited]
        people = (seat for seat in speakers if seat in able and seat not in seats)
        heard = all(now >= stopwatch.at_the_table(room, table, match, s, since) + COURTESY for s in people)
        # Those who may speak up are heard before the one whom play waits for.
        for seat in sorted(seats.intersection(able), key=lambda seat: (seat in awaited, seat)):
            if seat not in awaited or watch.window_open:
                if (match.decision, seat) not in self._silent:
                    return question(room, match, seat)
            elif heard:
                return question(room, match, seat)
        return None

    def _next_at_once(self, room: Room, table: Table, match: Match, seats: set[int]) -> BotQuestion | None:
        """Picks the bot that has waited longest, where all play at once.

        It hurries if someone would be kept waiting.
        """
        assert match.wait
        watch, now = room.stopwatches[table.number], room.lesson.clock.played
        moved = {
            seat: match.steps[index].at if (index := match.last_move_of(seat)) else watch.since
            for seat in seats.intersection(match.wait.seats)
            if (match.decision, seat) not in self._silent
        }
        people = any(room.seated(table, seat) for seat in match.wait.seats if seat not in seats)
        pause = BESIDE_PEOPLE if people and watch.half_done is None else PAUSE
        seat = min(
            moved, key=lambda seat: (moved[seat], (seat + match.last_number) % match.seats), default=None
        )
        return question(room, match, seat) if seat is not None and now - moved[seat] >= pause else None

    def answer(self, room: Room, table: Table, asked: BotQuestion, suggestion: Suggestion | None) -> None:
        """Plays a bot's move, unless the table has moved on or a person has taken the seat back."""
        match = room.live(table)
        if not match or match.decision != asked.decision or asked.seat not in bots_seats(room, table):
            return
        if suggestion is None or play.is_held(room, table, suggestion.move):
            self._silent = {each for each in self._silent if each[0] == asked.decision} | {
                (asked.decision, asked.seat)
            }
        else:
            play.make(room, table, suggestion.move)


def carry_on(room: Room, table: Table) -> None:
    """Starts the next mission for a crew of bots, which has nobody to tap "next mission"."""
    match, members = room.latest(table), room.members(table)
    if not (match and match.result.over and match.rules.levels) or table.dealing or room.too_late:
        return
    rested = room.lesson.clock.played - match.steps[-1].at >= BETWEEN_GAMES
    if rested and len(members) in match.rules.seats and all(player.automatic for player in members):
        dealing.next_game(room, table)
