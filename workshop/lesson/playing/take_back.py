"""Putting a slip right: taking back a move, or the call of the last round."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from workshop.lesson.playing import crews, play, stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Table
from workshop.model.match import Match, Step
from workshop.rules.game import AddSeat, LastRound, SeatMove, Simultaneous, Timeout
from workshop.rules.refusal import Refused


def _game(room: Room, table: Table) -> Match | None:
    """Returns the game to undo in.

    For a paper table with no entry in its new game, that is the one before.
    """
    match = room.latest(table)
    if match and match.mode == "paper" and match.last_turn is None and len(table.lineups) > 1:
        lineup = table.lineups[-2]
        before = room.matches[lineup.match]
        if (before.game, before.mode) == (match.game, match.mode) and not lineup.abandoned:
            return before
    return match


def is_possible(room: Room, table: Table) -> bool:
    """Whether a table has a move that can be taken back now. A paper table still can during the ceremony."""
    match, stage = _game(room, table), room.lesson.clock.stage
    in_time = stage == "play" or (stage == "ceremony" and table.mode == "paper")
    return in_time and match is not None and match.last_turn is not None and not table.lineups[-1].abandoned


def is_allowed(room: Room, table: Table, seat: int | None) -> bool:
    """Whether a seat may take back its own last move, which must have shown nothing hidden."""
    match = _game(room, table)
    return match is not None and match.may_undo(seat) and is_possible(room, table)


def on_offer(room: Room, table: Table) -> tuple[int | None, ...]:
    """Returns the seats whose move the facilitator can take back. None stands for the whole table's."""
    match = _game(room, table)
    if not (match and match.last_turn and is_possible(room, table)):
        return ()
    if seats := _moved_this_round(room, table, match):
        return seats
    with suppress(Refused):
        return (_last_by_a_person(room, table, match, match.last_turn)[1],)
    return ()


def _moved_this_round(room: Room, table: Table, match: Match) -> tuple[int, ...]:
    """Returns the people's seats that have moved this round, where seats play at once."""
    seats = {each.seat for each in room.members(table) if each.seat is not None and not each.automatic}
    return tuple(seat for seat in sorted(seats) if match.together and match.last_move_of(seat))


def undo(room: Room, table: Table, submission: play.Submission, whose: int | None = None) -> None:
    """Takes a move back. The facilitator goes back to a person's, since a bot would at once repeat its own.

    `whose` is the seat that she chose from those `on_offer`.
    """
    if play.fresh(room, table, submission) is None or (match := _game(room, table)) is None:
        return
    if (index := match.last_turn) is None:
        raise Refused("play.nothing_to_undo" if match.rules.undoable else "play.no_undo")
    if not is_possible(room, table):
        raise Refused("play.over")
    if submission.facilitator and whose in _moved_this_round(room, table, match):
        _undo_among_others(room, table, match, submission, whose)
        return
    if submission.facilitator:
        index, seat = _last_by_a_person(room, table, match, index)
        if whose not in (None, seat):
            raise Refused("play.stale")
    elif not match.may_undo(submission.seat):
        raise Refused("play.cannot_undo")
    elif match.together:
        _undo_among_others(room, table, match, submission, submission.seat)
        return
    with room.changing(table):
        seated = [player for player in room.members(table) if player.seat is not None]
        if match is not room.latest(table):
            _drop_latest_game(room, table)
        table.ready, table.begins = {}, None
        taken = tuple(step for step in match.steps[index:] if not step.is_call and submission.facilitator)
        earlier = match.back_to(index - 1, _state(room, match, index - 1), taken)
        room.commit(table, earlier, submission.id)
        _lock_again(room, table, match)
        _play_again(room, table, earlier, _standing_calls(match, earlier, index))
        stopwatch.follow(room, table)
        for player in seated:  # a latecomer stays dealt in
            if play.may_deal_in(room, table):
                play.deal_in(room, player)


def _undo_among_others(
    room: Room, table: Table, match: Match, submission: play.Submission, seat: int | None
) -> None:
    """Takes back one seat's move and replays the later ones. Refuses if any would turn out differently."""
    rules = cast(Simultaneous, match.rules)
    index = match.last_move_of(seat) or 0
    again = [match.back_to(index - 1, _state(room, match, index - 1))]
    try:
        for step in match.steps[index + 1 :]:
            assert step.move
            again.append(again[-1].after(step.move, step.at))
            if again[-1].steps[-1].happened != step.happened:
                raise Refused("play.depended_on")
    except Refused as refused:
        raise Refused("play.depended_on") from refused
    others = set(range(match.seats)) - {seat}
    if any(rules.secrets(again[-1].state, other) != rules.secrets(match.state, other) for other in others):
        raise Refused("play.depended_on")
    # The others' taps that are on their way stay good.
    changed = match.changed | {seat: again[-1].last_number}
    taps, taken = match.taps | {seat: submission.id or ""}, (match.steps[index],) * submission.facilitator
    again[-1] = replace(again[-1], changed=changed, taps=taps, taken_back=taken)
    with room.changing(table):
        for each in again:
            room.commit(table, each, submission.id if each is again[0] else None)
        stopwatch.follow(room, table)


def _last_by_a_person(room: Room, table: Table, match: Match, last: int) -> tuple[int, int | None]:
    """Finds the last step that a person made: its index, and its seat if it was one seat's."""
    people = {player.seat for player in room.members(table) if not player.automatic}
    for index in range(last, 0, -1):
        move = match.steps[index].move
        if isinstance(move, SeatMove):
            if move.seat in people:
                return index, move.seat
        elif isinstance(move, Timeout):
            wait = match.rules.awaited(_state(room, match, index - 1))
            if wait and not people.isdisjoint(wait.seats):
                return index, wait.seats[0] if len(wait.seats) == 1 else None
        elif not match.steps[index].is_call:
            return index, None
    raise Refused("play.only_bots_moved")


def _drop_latest_game(room: Room, table: Table) -> None:
    table.lineups.pop()
    seats = room.history.seats_held(table.lineups[-1].match)
    for player in room.members(table):
        player.seat = seats.get(player.id)


def _lock_again(room: Room, table: Table, undone: Match) -> None:
    crew, lineup = room.crew(table), table.lineups[-1]
    if crew and crew.name == lineup.crew and undone.result.winners:
        crews.undo_win(room, crew, lineup)


def _standing_calls(match: Match, earlier: Match, index: int) -> list[Step]:
    allowed = (*earlier.rules.room_moves(earlier.state), AddSeat())
    calls = [step for step in match.steps[index + 1 :] if step.is_call and step.move in allowed]
    then, now = earlier.pace, match.pace
    if then and now and then.turns_done + then.turns_left_in_round < now.turns_done + now.turns_left_in_round:
        # The call was for the round that is being taken back, not for the one before it.
        return [step for step in calls if step.move != LastRound()]
    return calls


def withdraw_last_round(room: Room, table: Table) -> None:
    match = room.live(table)
    if match and LastRound in match.calls:
        index = next(i for i, step in enumerate(match.steps) if step.move == LastRound())
        with room.changing(table):
            earlier = match.back_to(index - 1, _state(room, match, index - 1))
            room.commit(table, earlier)
            _play_again(room, table, earlier, match.steps[index + 1 :])


def _state(room: Room, match: Match, index: int) -> object:
    return room.store.state(room.code, match.id, match.steps[index].number, match.rules)


def _play_again(room: Room, table: Table, match: Match, steps: Iterable[Step]) -> None:
    for step in steps:
        if step.move is not None:
            match = match.after(step.move, step.at)
            room.commit(table, match)
