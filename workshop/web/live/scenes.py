"""Builds each table's scene from the room, and keeps it until the table changes."""

from collections.abc import Callable
from html import escape
from operator import attrgetter

from msgspec.structs import replace

from workshop.box.layout import Layout
from workshop.box.regions import Regions
from workshop.box.scene import (
    Campaign,
    Person,
    Posted,
    Rematch,
    Seat,
    Seating,
    TableScene,
    TakenBack,
    Timer,
    Viewer,
)
from workshop.lesson.outcomes import credit
from workshop.lesson.players import avatars, learning, tables
from workshop.lesson.players.seating import may_play_with_bots
from workshop.lesson.playing import crews, dealing, play, posts, rematch, stopwatch, take_back
from workshop.lesson.room import Change, Room
from workshop.model.lesson import Player, Table
from workshop.model.match import Match
from workshop.results import GameResults
from workshop.rules.game import LastRound, SeatMove
from workshop.web.live import recent_facts

_DECISION = '<input type="hidden" name="decision" value="{}" data-counted="{}">'


def person(room: Room, player: Player) -> Person:
    offline = player.away or (player.device is not None and player.device not in room.online)
    return Person(
        player.id,
        player.name,
        player.seat,
        player.bot,
        player.stand_in,
        offline,
        player.notices.hand_raised,
        avatars.of(player),
    )


def _seat(room: Room, table: Table, match: Match, number: int) -> Seat:
    here = [person(room, player) for player in room.seated(table, number)]
    named = credit.shown_in(room, table, match, number)
    bot = bool(here) and all(one.bot or one.stand_in for one in here)
    offline = bool(here) and not bot and table.mode == "phones" and all(one.offline for one in here)
    return Seat(number, credit.name_of(room, named, number), bot, offline, not here, avatars.of_seat(named))


def _campaign(room: Room, table: Table) -> Campaign | None:
    if not (levels := room.rules_at(table).levels):
        return None
    crew, offered = crews.expected(room, table), crews.offered_level(room, table)
    level = table.dealing or (table.lineups[-1].level if room.latest(table) else offered)
    played = [
        (lineup.level, result)
        for lineup, result in zip(table.lineups, room.results(table), strict=True)
        if lineup.level and crew and lineup.crew == crew.name
    ]
    won = tuple(sorted({number for number, result in played if result.winners}))
    tries = sum(number == level for number, _ in played)
    if crew is None:
        return Campaign(None, levels, 1, level, offered, tries, won)
    return Campaign(crew.name, levels, crew.unlocked, level, offered, tries, won, crew.won)


def next_game(
    room: Room, table: Table, named: Callable[[Player], str] = attrgetter("name")
) -> Rematch | None:
    if not table.ready or room.too_late:
        return None
    awaited = tuple(named(player) for player in rematch.voters(room, table) if player.id not in table.ready)
    return Rematch(tuple(table.ready.items()), awaited, rematch.chosen_level(room, table), table.begins)


def as_it_sat(room: Room, seating: Seating, game: GameResults) -> Seating:
    """Returns a table's seating with the seats of an earlier game."""
    seats = tuple(Seat(n, name, game.has_bot(n), False, False) for n, name in enumerate(game.names))
    return replace(seating, game=game.game, pack=room.packs[game.game], seats=seats, names=game.names)


def seating(room: Room, table: Table) -> Seating:
    match = room.latest(table)
    seats = tuple(_seat(room, table, match, number) for number in range(match.seats)) if match else ()
    return Seating(
        number=table.number,
        game=table.game,
        mode=table.mode,
        pack=room.packs[table.game],
        people=tuple(person(room, player) for player in room.members(table)),
        seats=seats,
        names=tuple(seat.name for seat in seats),
        free_seats=tuple(tables.free_seats(room, table)),
        may_deal_in=play.may_deal_in(room, table),
        places=tables.places(room, table),
        campaign=_campaign(room, table),
        match=match.id if match else None,
        live=room.live(table) is not None,
        abandoned=match is not None and table.lineups[-1].abandoned,
        dealing=table.dealing is not None,
        too_late=room.too_late,
        time_is_up=room.time_is_up,
        stops_soon=room.stops_soon,
        timers_off=tuple(name for name in match.rules.timers if not room.timer(match, name)) if match else (),
        rematch=next_game(room, table),
        next_players=() if room.too_late else tuple(each.id for each in dealing.next_players(room, table)),
        may_play_with_bots=may_play_with_bots(room),
    )


def table_scene(room: Room, table: Table, seating: Seating) -> TableScene:
    match, watch = room.latest(table), room.stopwatches.get(table.number)
    if match is None:
        return TableScene(seating)
    return TableScene(
        seating=seating,
        view=match.view(None),
        result=match.result,
        decision=match.decision,
        awaited=match.wait.seats if match.wait and seating.live else (),
        timer=Timer(watch.since, stopwatch.deadline(room, table), watch.window_open) if watch else None,
        last_round=seating.too_late or LastRound in match.calls,
        latest=match.steps[-1].happened,
        recent=recent_facts.recent(match),
        headlines=recent_facts.headlines(match),
        trace=recent_facts.trace(match) if match.mode == "paper" else (),
        taken_back=_taken_back(match),
        posts=tuple(
            Posted(post.topic, post.seat, tuple(post.helpers)) for post in posts.standing(room, table)
        ),
    )


def _taken_back(match: Match) -> TakenBack | None:
    if not match.taken_back:
        return None
    step, *later = match.taken_back
    seat = step.move.seat if isinstance(step.move, SeatMove) else None
    return TakenBack(f"{match.id}.{step.number}", seat, step.happened, len(later))


def viewer(room: Room, table: Table, player: Player | None) -> Viewer | None:
    """Returns a player's own view of their table's game, or with no player, the facilitator's."""
    match = room.latest(table)
    if match is None:
        return None
    if player is None:
        return Viewer(None, match.view(None), take_back.is_possible(room, table))
    seat = player.seat if match.mode == "phones" else None
    can_undo = match.rules.undoable and take_back.is_allowed(room, table, seat)
    hints = room.lesson.settings.hints and seat is not None and room.boxes[match.game].bots is not None
    until = stopwatch.own_deadline(room, table, player) if player.access.shares else None
    asking = (watch := room.stopwatches.get(table.number)) is not None and seat in watch.asking
    counted, coaching = match.taps.get(seat, ""), learning.coaching(player, match.game)
    return Viewer(seat, match.view(seat), can_undo, hints, counted, until, asking, coaching)


class _Known:
    """What has been worked out of one table since it last changed."""

    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.scene: TableScene | None = None
        self.regions: dict[Layout, Regions] = {}


class Scenes:
    """Each table's scene, built once for all the screens that show it."""

    def __init__(self) -> None:
        self._known: dict[str, dict[int, _Known]] = {}

    def _at(self, room: Room, table: Table) -> _Known:
        tables = self._known.setdefault(room.code, {})
        if table.number not in tables:
            tables[table.number] = _Known(seating(room, table))
        return tables[table.number]

    def of(self, room: Room, table: Table) -> TableScene:
        known = self._at(room, table)
        if known.scene is None:
            known.scene = table_scene(room, table, known.seating)
        return known.scene

    def all(self, room: Room) -> list[TableScene]:
        return [self.of(room, table) for table in room.lesson.tables.values()]

    def regions(self, room: Room, table: Table, layout: Layout, viewer: Viewer) -> Regions:
        """Returns the game as one phone shows it: the table's regions, and the seat's own."""
        scene, shared = self.of(room, table), self._at(room, table).regions
        if layout not in shared:
            shared[layout] = layout.table(scene)
        decision = _DECISION.format(scene.decision, escape(viewer.counted))
        return {"decision": decision, **shared[layout], **layout.seat(scene, viewer)}

    def forget(self, change: Change) -> None:
        tables = self._known.get(change.code, {})
        if change.table is None:
            self._known.pop(change.code, None)
        elif (known := tables.pop(change.table, None)) and change.only_a_move:
            tables[change.table] = _Known(known.seating)
