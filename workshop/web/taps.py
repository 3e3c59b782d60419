"""A tap on a table's screen, from a phone or from the console."""

import msgspec
from flask import Response, request

from workshop.lesson.players import people
from workshop.lesson.playing import dealing, play, rematch, take_back
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Table
from workshop.rules.refusal import Refused
from workshop.web import guards, replies, visitor
from workshop.web.services import services

LONGEST_ID = 64

_read_fields = msgspec.json.Decoder(dict[str, object]).decode


def _move(text: str) -> dict[str, object]:
    try:
        return _read_fields(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused("record.bad_move", cause=str(error)) from error


def _begin(room: Room, table: Table, player: Player | None) -> None:
    if room.live(table) or table.dealing:
        return  # whoever tapped last wanted what has just happened
    level = visitor.field("begin", int | None)
    if player is None:
        dealing.next_game(room, table, level)
    else:
        people.check_open(room)
        rematch.ask(room, table, player, level)


def _submission(seat: int | None, facilitator: bool) -> play.Submission:
    form = request.form
    id = form.get("submission", "")[:LONGEST_ID] or None
    return play.Submission(id, form.get("decision", ""), seat, facilitator, form.get("after"))


def _refusal(room: Room, table: Table, refused: Refused) -> Response:
    names = services().scenes.of(room, room.lesson.table(table.number)).seating.names
    text = replies.pages().wording(table.game, room.packs[table.game]).refusal(refused, names)
    return guards.refusal(refused, text)


def end_turn(room: Room, table: Table) -> Response:
    """Ends the turn that the facilitator's page showed, as its timer would."""
    try:
        play.submit(room, table, _submission(None, facilitator=True), {"do": "timeout"})
    except Refused as refused:
        return _refusal(room, table, refused)
    return replies.done()


def tap(room: Room, table: Table, player: Player | None = None, check: play.Check | None = None) -> Response:
    """Handles a player's tap, or the facilitator's.

    The button is named `move`, `undo`, `ready` or `begin`.
    """
    form, seat, facilitator = request.form, player.seat if player else None, player is None
    submission = _submission(seat, facilitator)
    try:
        if "undo" in form:
            take_back.undo(
                room, table, submission, visitor.field("undo", int | None) if facilitator else None
            )
        elif "begin" in form:
            _begin(room, table, player)
        else:
            if player and player.stand_in and "why" not in form:  # she is back, and the move is hers
                people.stand_in(room, player, on=False)
            if "ready" in form:
                play.ready(room, table, submission, visitor.field("ready", bool))
            else:
                fields = _move(form.get("move", ""))
                play.submit(room, table, submission, fields, only_ask="why" in form, check=check)
    except Refused as refused:
        return _refusal(room, table, refused)
    return replies.done()
