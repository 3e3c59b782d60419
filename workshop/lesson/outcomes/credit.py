"""Whose a seat's moves and score are, going by the history."""

from bisect import bisect_left

from workshop.ids import PlayerId
from workshop.language import WORDS
from workshop.lesson.room import Room
from workshop.model import names
from workshop.model.lesson import Player, Table
from workshop.model.match import Match
from workshop.results import Stretch
from workshop.rules.game import SeatMove


def stretches(room: Room, match: Match) -> tuple[Stretch, ...]:
    """Returns the game's steps, cut wherever a seat changed hands."""
    return tuple(
        Stretch(
            bisect_left(match.steps, entry.since, key=lambda step: (step.at, step.number)) if index else 0,
            entry.in_person,
            entry.others,
        )
        for index, entry in enumerate(room.history.seatings.get(match.id, ()))
    )


def moves(room: Room, match: Match, seat: int) -> list[tuple[tuple[PlayerId, ...], int]]:
    """Returns, for each stretch in which a seat moved, who played it in person and how many moves it made.

    At a paper table, every entry is the whole table's.
    """
    cut, counted = stretches(room, match), []
    for stretch, end in zip(cut, [*(each.first for each in cut[1:]), None], strict=False):
        steps = match.steps[max(1, stretch.first) : end]
        if match.mode == "paper":
            made = sum(not step.is_call for step in steps) if stretch.people(seat) else 0
        else:
            made = sum(isinstance(step.move, SeatMove) and step.move.seat == seat for step in steps)
        if made:
            counted.append((stretch.people(seat), made))
    return counted


def holders(room: Room, match: Match, seat: int) -> list[Player]:
    """Returns whose score a seat's is: all who moved for it in person, or else whoever held it last."""
    history, players = room.history, room.lesson.players
    held = [ids for stretch in stretches(room, match) if (ids := stretch.everyone(seat))]
    movers = [id for ids, _ in moves(room, match, seat) for id in ids] if len(set(held)) > 1 else []
    # One who gave a seat back unplayed was never there, so it is still the earlier holder's.
    held = [ids for ids in held if not history.withdrawn.issuperset(ids)]
    for ids in (tuple(movers), *held[-1:]):
        if found := [players[id] for id in dict.fromkeys(ids) if history.counts(id)]:
            return [player for player in found if not player.bot] or found
    return []


def name_of(room: Room, players: list[Player], seat: int, in_full: bool = False) -> str:
    joined = " + ".join(names.full(player) if in_full else player.name for player in players)
    return joined or WORDS[room.lesson.settings.language]("common.seat", n=seat + 1)


def shown_in(room: Room, table: Table, match: Match, seat: int) -> list[Player]:
    """Returns whom a table's screens name in a seat: its people while the game lasts, or its holders."""
    people = [player for player in room.seated(table, seat) if not player.bot] if room.live(table) else []
    return people or holders(room, match, seat)


def has_played(room: Room, player: Player) -> bool:
    """Whether they have made a move, or held a seat to the end of a game."""
    for match in room.matches.values():
        seat = room.history.seats_held(match.id).get(player.id)
        if seat is not None and (
            any(player.id in ids for ids, _ in moves(room, match, seat))
            or (match.result.over and player in holders(room, match, seat))
        ):
            return True
    return False
