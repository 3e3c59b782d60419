"""Who has been through a game's tutorial, and whose device is in it now. features/tutorial plays it."""

from contextlib import suppress
from itertools import islice

from msgspec import DecodeError, Struct

from workshop.box.scene import Coaching
from workshop.lesson.players import tables
from workshop.lesson.room import Room
from workshop.model.lesson import Lesson, Player

LESSONS_RECALLED = 4  # of a class. Each hands on what it was told, so only a long absence is forgotten.


def is_time(lesson: Lesson) -> bool:
    """Whether play has yet to begin, and nothing else is being asked of the devices."""
    if lesson.status != "open" or lesson.admission.roll_call or lesson.questionnaire.asking:
        return False
    return lesson.step.kind in ("join", "tutorial") and not lesson.clock.reached("play")


def game_to_learn(room: Room, player: Player) -> str | None:
    """Returns the game at a player's table, if it is played on devices and has a tutorial."""
    table = room.lesson.find_table(player.table)
    if table is None or table.mode != "phones" or player.status != "here" or player.bot:
        return None
    return table.game if room.boxes[table.game].tutorial else None


def on_offer(room: Room, player: Player) -> str | None:
    return game_to_learn(room, player) if is_time(room.lesson) else None


def is_learning(player: Player, game: str) -> bool:
    """Whether they are in the tutorial or in practice, whenever it is on offer."""
    return player.practising or game not in player.tutorials


def coaching(player: Player, game: str) -> Coaching:
    return "extras" if player.tutorials.get(game) == "finished" else "basics"


def enter(room: Room, player: Player) -> None:
    with room.changing(room.table_of(player)):
        player.practising = True


def finish(room: Room, player: Player, game: str) -> None:
    """Marks the tutorial as finished, for this player and all who share their device."""
    with room.changing(room.table_of(player)):
        player.practising = True
        for each in tables.party(room, player):
            each.tutorials[game] = "finished"


def leave(room: Room, player: Player) -> None:
    table = room.table_of(player)
    with room.changing(table):
        for each in tables.party(room, player):
            each.practising = False
            each.tutorials.setdefault(table.game, "skipped")


def recall(room: Room, player: Player) -> None:
    """Notes what an arriving student did in the class's last lessons. Having played counts as skipping."""
    school_class = room.lesson.settings.school_class
    if player.student is None:
        return
    codes = (e.code for e in room.store.lessons() if e.school_class == school_class and e.code != room.code)
    for code in islice(codes, LESSONS_RECALLED):
        with suppress(DecodeError):  # a damaged lesson keeps nobody out of this one
            if lesson := room.store.lesson(code):
                _recall_from(lesson, player)


def _recall_from(lesson: Lesson, player: Player) -> None:
    for then in (each for each in lesson.players.values() if each.student == player.student):
        table = lesson.find_table(then.table)
        if table and table.mode == "phones" and then.seat is not None:
            player.tutorials.setdefault(table.game, "skipped")
        for game, outcome in then.tutorials.items():
            if player.tutorials.get(game) != "finished":
                player.tutorials[game] = outcome


class Progress(Struct, frozen=True):
    finished: list[Player]
    skipped: list[Player]
    unfinished: list[Player]

    @property
    def total(self) -> int:
        return len(self.finished) + len(self.skipped) + len(self.unfinished)


def progress(room: Room) -> Progress | None:
    """Sorts players by how far they are in the tutorial. None when nobody has one on offer."""
    found = Progress([], [], [])
    groups = {"finished": found.finished, "skipped": found.skipped, None: found.unfinished}
    for player in room.lesson.players.values():
        if player.device and (game := on_offer(room, player)):
            groups[player.tutorials.get(game)].append(player)
    return found if found.total else None
