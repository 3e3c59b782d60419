"""Asking a table for help, and offering it, in fixed phrases. A game's box says what may be asked for."""

from collections.abc import Collection
from typing import Literal

from workshop.lesson.players.people import check_open
from workshop.lesson.room import Room
from workshop.model.lesson import Player, Post, Table
from workshop.model.match import Match
from workshop.rules.game import SeatMove
from workshop.rules.refusal import Refused

Saying = Literal["wanted", "help", "withdraw"]


def topics(room: Room, table: Table, seat: int | None = None) -> Collection[str]:
    """Returns what may be asked for, or with a seat, what that seat can help with."""
    match, topics_of = room.live(table), room.boxes[table.game].topics
    return topics_of(match.view(seat)) if match and topics_of and match.mode == "phones" else ()


def standing(room: Room, table: Table) -> list[Post]:
    """Returns a table's open requests for help. One lapses once what it asks for is no longer needed."""
    posts = [post for post in table.lineups[-1].posts if post.standing] if table.lineups else []
    needed = topics(room, table) if posts else ()
    return [post for post in posts if post.topic in needed]


def answers(room: Room, match: Match, post: Post) -> int:
    """How many other seats offered to help, or went ahead and did what it asks."""
    seats, topic_met = set(post.helpers), room.boxes[match.game].topic_met
    if topic_met and post.standing and post.since is not None:
        later = (step.move for step in match.steps if step.number > post.since)
        seats |= {move.seat for move in later if isinstance(move, SeatMove) and topic_met(move) == post.topic}
    return len(seats - {post.seat})


def say(room: Room, player: Player, topic: str, saying: Saying) -> None:
    """Posts, answers or withdraws a request for help.

    Repeating it changes nothing, so no count can be run up.
    """
    check_open(room)
    table, seat = room.table_of(player), player.seat
    if seat is None:
        raise Refused("play.watching")
    if room.lesson.clock.paused:
        raise Refused("play.paused")
    if topic not in topics(room, table):
        raise Refused("play.not_needed")
    if saying == "help" and topic not in topics(room, table, seat):
        raise Refused("play.cannot_help")
    with room.changing(table):
        posts = table.lineups[-1].posts
        post = next((post for post in posts if post.topic == topic), None)
        if saying == "wanted":
            now = room.matches[table.lineups[-1].match].last_number
            if post is None:
                posts.append(Post(topic, seat, since=now))
            elif not post.standing:
                post.seat, post.helpers, post.standing, post.since = seat, [], True, now
        elif post and post.seat == seat:
            post.standing &= saying != "withdraw"
        elif post:
            post.helpers = [other for other in post.helpers if other != seat] + [seat] * (saying == "help")
