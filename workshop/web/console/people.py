"""What the facilitator does for a player."""

from dataclasses import dataclass

from flask import Blueprint, Response, request

from workshop.box.scene import Person
from workshop.ids import PlayerId, TableNumber
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import joining, people, player_list, tables
from workshop.lesson.players.attendance import settle_follower as settle
from workshop.lesson.playing import play
from workshop.lesson.room import Room
from workshop.model.lesson import Lesson, Player
from workshop.rules.refusal import Refused
from workshop.web import edits, replies, visitor
from workshop.web.console import teachers_view
from workshop.web.console.lesson import room
from workshop.web.contexts import Context

routes = Blueprint("people", __name__, url_prefix="/lesson/<code>/players")


def _player(code: str, id: PlayerId) -> tuple[Room, Player]:
    return room(code), room(code).lesson.player(id)


@dataclass(frozen=True, kw_only=True)
class AllPlayers(Context):
    lesson: Lesson
    players: list[tuple[TableNumber | None, Person]]
    gone: list[Player]


@routes.get("")
def page(code: str) -> Response:
    """Shows all the players at once, with those who have gone."""
    here = room(code)
    players = [
        (p.table, teachers_view.person(here, p)) for p in here.lesson.players.values() if p.status == "here"
    ]
    players.sort(key=lambda each: each[0] or 0)
    return replies.page(
        "console/players.html", AllPlayers(lesson=here.lesson, players=players, gone=player_list.gone(here))
    )


@routes.post("/remove")
def remove_several(code: str) -> Response:
    here = room(code)
    if not (ids := request.form.getlist("player", int)):
        raise Refused("console.tick_first")
    with here.changing() as lesson:
        people.remove(here, *(lesson.player(PlayerId(id)) for id in ids))
        tables.clear_away(here)
    return replies.done()


@routes.post("/<int:id>/deal-in")
def deal_in(code: str, id: PlayerId) -> Response:
    play.deal_in(*_player(code, id))
    return replies.done()


@routes.post("/<int:id>/moved")
def note_the_move(code: str, id: PlayerId) -> Response:
    people.note_the_move(*_player(code, id))
    return replies.done()


@routes.post("/<int:id>/name")
def rename(code: str, id: PlayerId) -> Response:
    here, player = _player(code, id)
    people.rename(here, player, edits.text("name", player.name))
    return replies.done()


@routes.post("/<int:id>/move")
def move(code: str, id: PlayerId) -> Response:
    tables.send(*_player(code, id), room(code).lesson.table(visitor.field("table", TableNumber)))
    return replies.done()


@routes.post("/<int:id>/sit")
def sit(code: str, id: PlayerId) -> Response:
    tables.sit(*_player(code, id), visitor.field("seat", int | None))
    return replies.done()


@routes.post("/<int:id>/remove")
def remove(code: str, id: PlayerId) -> Response:
    people.remove(*_player(code, id))
    return replies.done()


@routes.post("/<int:id>/let-back")
def let_back(code: str, id: PlayerId) -> Response:
    here, player = _player(code, id)
    if player in player_list.gone(here):
        joining.admit(here, player)
    return replies.done()


@routes.post("/<int:id>/follows")
def settle_follower(code: str, id: PlayerId) -> Response:
    settle(*_player(code, id), visitor.field("same", bool))
    return replies.done()


@routes.post("/<int:id>/recovery-code")
def issue_recovery_code(code: str, id: PlayerId) -> Response:
    joining.issue_recovery_code(*_player(code, id))
    return replies.done()


@routes.post("/<int:id>/stand-in")
def stand_in(code: str, id: PlayerId) -> Response:
    people.stand_in(*_player(code, id), visitor.field("on", bool))
    return replies.done()


@routes.post("/<int:id>/lower-hand")
def lower_hand(code: str, id: PlayerId) -> Response:
    people.raise_hand(*_player(code, id), False)
    return replies.done()


@routes.post("/<int:id>/spoke")
def spoke(code: str, id: PlayerId) -> Response:
    ceremony.praise(*_player(code, id), None)
    return replies.done()


@routes.post("/<int:id>/review")
def review_praise(code: str, id: PlayerId) -> Response:
    ceremony.review(*_player(code, id), visitor.field("approved", bool))
    return replies.done()
