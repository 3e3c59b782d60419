"""Beginning a table's game."""

import secrets
from datetime import date
from hashlib import sha256

from workshop.box.making import SIZES
from workshop.ids import MatchId
from workshop.lesson import class_cards
from workshop.lesson.players import tables
from workshop.lesson.playing import class_crews, crews, stopwatch
from workshop.lesson.room import Room
from workshop.model.lesson import Lineup, Player, Table
from workshop.model.match import open_match
from workshop.rules.game import Deal, Setup
from workshop.rules.refusal import Refused
from workshop.rules.shuffle import shuffled

draw_lot = secrets.randbelow


def next_players(room: Room, table: Table) -> list[Player]:
    """Returns who plays next, in seat order. People come before bots, and any beyond the last seat watch."""
    most = room.rules_at(table).seats[-1]
    present = (player for player in room.members(table) if not player.away)
    return sorted(present, key=lambda player: (player.bot, player.seat is None, player.id))[:most]


def _check_players(room: Room, table: Table) -> None:
    players, seats = next_players(room, table), room.rules_at(table).seats
    if len(players) not in seats:
        raise tables.wrong_size(table, len(players), seats)
    if table.mode == "phones":
        for player in players:
            if player.device is None and not player.automatic:
                raise Refused("tables.no_phone", n=table.number, name=player.name)


def check_next_game(room: Room, table: Table) -> None:
    """Refuses another game outside play, after the last round is called, or without the right players."""
    if room.lesson.clock.stage != "play":
        raise Refused("play.not_started")
    if room.too_late:
        raise Refused("play.too_late")
    _check_players(room, table)


def next_game(room: Room, table: Table, level: int | None = None) -> None:
    check_next_game(room, table)
    begin(room, table, level)


def begin(room: Room, table: Table, level: int | None = None) -> None:
    if room.live(table) or table.dealing:
        raise Refused("tables.playing", n=table.number)
    _check_players(room, table)
    with room.changing(table):
        table.ready, table.begins = {}, None
        level = level_for(room, table, level)
        fair = room.lesson.settings.fair_deals and room.boxes[table.game].solver
        if level and fair and table.mode == "phones":
            table.dealing = level
        else:
            open_game(room, table, deal_for(room, table, level), draw_first=True)


def level_for(room: Room, table: Table, level: int | None) -> int:
    """Returns the level asked for, which must be unlocked, or else the one on offer. 0 without a campaign."""
    if not (levels := room.rules_at(table).levels):
        return 0
    crew = crews.get_or_create(room, table)
    if level is None:
        return crews.offered_level(room, table)
    if not 1 <= level <= levels:
        raise Refused("crews.no_such_level", n=levels)
    if level > crew.unlocked:
        raise Refused("crews.locked", level=level, unlocked=crew.unlocked)
    return level


def deal_for(room: Room, table: Table, level: int) -> Deal:
    lesson = room.lesson
    tries = sum(lineup.level == level for lineup in table.lineups)
    shared_seed = _shared_seed(lesson.seed, level, tries)
    endless = lesson.settings.ending == "clock"
    seed = secrets.token_hex(16)
    seats, first = len(next_players(room, table)), _made(room, table, seed)
    out = class_cards.taken_out(lesson) if lesson.deck.game == table.game else ()
    return Deal(seats, seed, shared_seed, level, endless, first, tuple(each.id for each in out))


def _made(room: Room, table: Table, seed: str) -> tuple[str, ...]:
    """Orders the class's own cards for dealing.

    The table's come first, so that everyone meets theirs, and small ones before large, so that some close.
    """
    lesson, here = room.lesson, {player.id for player in room.members(table)}
    cards = lesson.deck.merged if lesson.deck.game == table.game else []
    rank = {
        class_cards.id_in_pack(lesson, card): (here.isdisjoint(card.makers), SIZES.index(card.idea.size))
        for card in cards
    }
    return tuple(sorted(shuffled(rank, seed, 2), key=rank.__getitem__))


def _shared_seed(lesson_seed: str, level: int, tries: int) -> str:
    # Hashed, so that one game's record does not give away the seeds of later ones.
    return sha256(f"{lesson_seed}/{level}/{tries}".encode()).hexdigest()[:32]


def finish_dealing(room: Room, table: Table, deal: Deal) -> None:
    """Begins the deal that was found, unless the table was stopped or its players changed meanwhile."""
    seats = len(next_players(room, table))
    if (table.dealing, seats) == (deal.level, deal.seats) and seats in room.rules_at(table).seats:
        open_game(room, table, deal)
    elif seats not in room.rules_at(table).seats:
        with room.changing(table):
            table.dealing = None


def _from_the_first(room: Room, table: Table, players: list[Player]) -> list[Player]:
    """Orders the players from the first.

    Going first is worth points, so it is drawn by lot and then rotates.
    """
    ids = [player.id for player in players]
    first = next((ids.index(each.id) for each in room.seated(table, 1) if each.id in ids), draw_lot(len(ids)))
    return players[first:] + players[:first]


def open_game(
    room: Room, table: Table, deal: Deal, draw_first: bool = False, setup: Setup | None = None
) -> None:
    """Starts a table's game from a deal, or from a record's `setup` if one is given."""
    rules = room.rules_at(table)
    with room.changing(table) as lesson:
        setup = setup or rules.set_up(deal, room.options(table.game))
        match = open_match(
            MatchId(lesson.new_id()), table.game, table.mode, rules, setup, lesson.clock.played
        )
        room.commit(table, match)
        players = next_players(room, table)
        if draw_first and table.mode == "phones" and match.pace and not match.together:
            players = _from_the_first(room, table, players)
        # One for whom there is still no seat goes on sharing.
        shared = {each.seat: seat for seat, each in enumerate(players) if each.seat is not None}
        for player in room.members(table):
            stays = None if player.bot or player.away or player.seat is None else shared.get(player.seat)
            player.seat = players.index(player) if player in players else stays
            player.notices.came_late &= not table.lineups
        crew = room.crew(table)
        class_crews.note_members(room, table)
        table.lineups.append(
            Lineup(
                match.id,
                level=deal.level,
                crew=crew.name if crew else None,
                unlocked=crew.unlocked if crew else 0,
                won_before=crew is not None and deal.level in crew.won,
                made=deal.first + deal.without,
            )
        )
        room.note_seats(table)
        table.dealing, table.praise = None, []
        lesson.played_on = date.today().isoformat()
        stopwatch.follow(room, table)
