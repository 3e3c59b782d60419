"""How long a table has been waiting, and the window in which players may speak up.

A window holds up play only for those who have asked for it.
"""

from collections import defaultdict
from collections.abc import Iterable

from workshop.lesson.room import Room, Stopwatch
from workshop.model.lesson import Player, Table
from workshop.model.match import Match
from workshop.rules.game import SeatMove

READING = 60  # seconds from the deal, for a briefing that is new to a player


def follow(room: Room, table: Table) -> bool:
    """Restarts for a new decision, and opens or closes the window. True if the window changed."""
    match = room.live(table)
    if match is None or match.wait is None:
        room.stopwatches.pop(table.number, None)
        return False
    now, key = room.lesson.clock.played, f"{match.id}/{match.wait.key}"
    watch = before = room.stopwatches.get(table.number)
    if watch is None or watch.key != key:
        turn = f"{match.id}/{match.pace.turns_done if match.pace else 0}"
        turn_since = watch.turn_since if watch and watch.turn == turn else now
        watch = room.stopwatches[table.number] = Stopwatch(key, now, turn, turn_since)
        if before and before.key.startswith(f"{match.id}/"):
            watch.asking, watch.read_at = before.asking, before.read_at
    if match.together:
        watch.half_done = _half_done(room, table, match, watch)
    if not (watch.window_open or (watch.asking and match.wait.window)):
        return False
    was = watch.window_open, watch.asking
    _follow_window(room, table, match, watch)
    return was != (watch.window_open, watch.asking)


def _follow_window(room: Room, table: Table, match: Match, watch: Stopwatch) -> None:
    """Opens or closes the window.

    A seat's time runs from when it first asked, so that asking again cannot hold a table for ever.
    """
    now = room.lesson.clock.played
    watch.asked_at = dict.fromkeys(watch.asking, now) | watch.asked_at
    watch.asking = frozenset(
        seat for seat in watch.asking if now < _time_to_speak_ends(room, table, match, watch, seat)
    )
    if watch.window_open and not watch.asking:
        watch.since = now
    watch.window_open = bool(watch.asking)


def _time_to_speak_ends(room: Room, table: Table, match: Match, watch: Stopwatch, seat: int) -> float:
    """Returns when a seat's time to speak ends. A shared device has the time once for each of its seats."""
    window = match.wait and match.wait.window
    if not (window and seat in window.seats):
        return 0
    people = (player for player in room.seated(table, seat) if not player.automatic)
    seats = max((len(_seats_on_device(room, player)) for player in people), default=0)
    return watch.asked_at[seat] + seats * room.timer(match, window.timer)


def _seats_on_device(room: Room, player: Player) -> set[int]:
    return {
        each.seat
        for each in (player, *room.players_on(player.device or ""))
        if each.table == player.table and each.seat is not None and not each.automatic
    }


def ask(room: Room, table: Table, seat: int, wanted: bool) -> None:
    """Asks for the window, now or when it next comes. If it is not `wanted`, the seat is ready again."""
    if watch := room.stopwatches.get(table.number):
        watch.asking = watch.asking | {seat} if wanted else watch.asking - {seat}
        follow(room, table)
        room.tell(table, only_a_move=True)


def note_reading_done(room: Room, player: Player) -> None:
    """Notes that the player's device has gone from the briefing to the table."""
    if player.table and (watch := room.stopwatches.get(player.table)):
        now = room.lesson.clock.played
        watch.read_at = dict.fromkeys(_seats_on_device(room, player), now) | watch.read_at


def _half_done(room: Room, table: Table, match: Match, watch: Stopwatch) -> float | None:
    """Returns when half of the occupied seats were done, if they are. Nobody is hurried for bots alone."""
    assert match.wait
    seated = [player for player in room.members(table) if player.seat is not None]
    done = [player for player in seated if player.seat not in match.wait.seats]
    if 2 * len({p.seat for p in done}) < len({p.seat for p in seated}) or all(p.automatic for p in done):
        return None
    return room.lesson.clock.played if watch.half_done is None else watch.half_done


def _deadline_together(room: Room, table: Table, match: Match, since: float, seconds: int) -> float:
    """Returns the deadline when all play at once.

    Players who share a device have the time one after another.
    """
    assert match.wait
    devices: dict[str, set[int]] = defaultdict(set)
    for player in room.members(table):
        if player.device and player.seat is not None and not player.automatic:
            devices[player.device].add(player.seat)
    latest = since + seconds
    for seats in devices.values():
        if len(seats) > 1 and (playing := seats.intersection(match.wait.seats)):
            handed_on = (
                match.steps[index].at for seat in seats - playing if (index := match.last_move_of(seat))
            )
            latest = max(latest, max([since, *handed_on]) + seconds * len(playing))
    return latest


def own_deadline(room: Room, table: Table, player: Player) -> float | None:
    """Returns when a shared device must be passed on, so that the others on it still get their time."""
    match, until = room.live(table), deadline(room, table)
    if not (match and match.wait and match.together and until and player.seat in match.wait.seats):
        return None
    seats = {each.seat for each in room.players_on(player.device or "") if not each.automatic}
    others = seats.intersection(match.wait.seats) - {player.seat}
    ends = (until - n * room.timer(match, match.wait.timer) for n in range(len(others), 0, -1))
    # A share that is over was the last holder's. Their page has a second in which to pass itself on.
    return next((end for end in ends if end + 1 > room.lesson.clock.played), None)


def awaited(room: Room, table: Table) -> set[int]:
    """Returns the seats that the table is waiting for just now."""
    match, watch = room.live(table), room.stopwatches.get(table.number)
    if not (match and match.wait and watch):
        return set()
    return set(watch.asking if watch.window_open else match.wait.seats)


def deadline(room: Room, table: Table) -> float | None:
    """Returns when the window closes or the timer runs out, in seconds of play."""
    match, watch = room.live(table), room.stopwatches.get(table.number)
    if not (match and match.wait and watch):
        return None
    if watch.window_open:
        ends = (_time_to_speak_ends(room, table, match, watch, seat) for seat in watch.asking)
        return max(watch.since, *ends)
    seconds = room.timer(match, match.wait.timer)
    if match.together:
        running = seconds and watch.half_done is not None
        return _deadline_together(room, table, match, watch.half_done or 0, seconds) if running else None
    return _after_reading(room, table, match, match.wait.seats, watch.since) + seconds if seconds else None


def at_the_table(room: Room, table: Table, match: Match, seat: int, since: float) -> float:
    """Returns when a seat first saw the table as it has stood `since`: a new briefing covers it."""
    latest = _after_reading(room, table, match, [seat], since)
    return max(since, min(latest, room.stopwatches[table.number].read_at.get(seat, latest)))


def _after_reading(room: Room, table: Table, match: Match, seats: Iterable[int], since: float) -> float:
    """Returns when a wait for these seats starts to count.

    One that had moved by `since` has finished reading.
    """
    *earlier, lineup = table.lineups
    read_by = match.steps[0].at + READING
    if since >= read_by or not lineup.level:
        return since
    heard = {step.move.seat for step in match.steps if isinstance(step.move, SeatMove) and step.at <= since}
    briefed = {
        player
        for past in earlier
        if past.level == lineup.level
        for player in room.history.seats_held(past.match)
    }
    players = (player for seat in seats if seat not in heard for player in room.seated(table, seat))
    return since if all(player.automatic or player.id in briefed for player in players) else read_by
