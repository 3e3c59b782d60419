"""What happens to a player who is in a lesson: arriving, being renamed, leaving and being removed."""

from workshop.language import WORDS
from workshop.lesson.outcomes import credit
from workshop.lesson.players import learning, player_list, tables
from workshop.lesson.room import Room
from workshop.model import names, questions, typed
from workshop.model.history import ClassListed, LetIn, Removed, Withdrew
from workshop.model.lesson import Player, Table
from workshop.rules.refusal import Refused


def check_open(room: Room) -> None:
    if room.lesson.status != "open":
        raise Refused("lesson.ended" if room.lesson.status == "ended" else "lesson.aside")


def note_arrival(room: Room, player: Player) -> None:
    with room.changing() as lesson:
        if (school_class := room.school_class()) and school_class.last_id != room.history.last_student:
            lesson.history.append(ClassListed(school_class.last_id))
        player.status = "here"
        for other in lesson.players.values():
            other.notices.follows = None if other.notices.follows == player.id else other.notices.follows
        lesson.history.append(LetIn(player.id, player.student))
        names.settle(lesson)
        learning.recall(room, player)


def add_by_name(room: Room, table: Table, typed_names: list[str]) -> list[str]:
    """Adds players who have no device. Returns the names that somebody at another table has too."""
    with room.changing() as lesson:
        before = [player for player in lesson.players.values() if player.status == "here"]
        twice = []
        for name in map(typed.line, typed_names):
            namesakes = [player for player in before if names.alike(player.name, name)]
            if all(player.table != table.number for player in namesakes):
                player = player_list.add(room, name)
                player.naming.typed_in = True
                note_arrival(room, player)
                tables.move(room, player, table)
                twice += [name] if namesakes else []
    return twice


def add_bot(room: Room, table: Table) -> Player:
    """Adds a bot to a table. It takes an empty seat in the game under way, or else waits for the next."""
    with room.changing() as lesson:
        stock = WORDS[lesson.settings.language]("people.bot_names").split()
        lap, index = divmod(sum(player.bot for player in lesson.players.values()), len(stock))
        bot = player_list.add(room, f"{stock[index]} {lap + 1}" if lap else stock[index])
        bot.bot, bot.status = True, "here"
        tables.move(room, bot, table)
        if empty := [seat for seat in tables.free_seats(room, table) if not room.seated(table, seat)]:
            tables.sit(room, bot, empty[0])
    return bot


def stand_in(room: Room, player: Player, on: bool) -> None:
    if on:
        table = room.table_of(player)
        tables.check_bots(room, table.game, table.mode)
    with room.changing():
        player.stand_in = on


def rename(room: Room, player: Player, name: str) -> None:
    """Renames a player. Of a student, only the nickname changes: the class list has their name."""
    if player.student is not None and room.lesson.settings.shown_names != "nickname":
        raise Refused("attendance.rename_on_the_list")
    name, old = typed.line(name), player.enrolment.nickname if player.enrolment else player.name
    with room.changing() as lesson:
        player.naming.former_names = [
            each for each in (*player.naming.former_names, old) if each and each != name
        ]
        player.name, player.naming.typed_at = name, 0
        if player.enrolment:
            player.enrolment.nickname = name
            names.settle(lesson)


def sign_off(room: Room, player: Player) -> None:
    """Signs a device off. One that was keeping score under a typed name takes nobody from the table."""
    if player.naming.typed_in and player.table and room.table_of(player).mode == "paper":
        with room.changing():
            player.device, player.notices.hand_raised = None, False
    else:
        leave(room, player)


def leave(room: Room, player: Player) -> None:
    """Takes a player out of the lesson.

    One who has not played frees their name or number, and never counts.
    """
    with room.changing() as lesson:
        stayed = player.bot or lesson.clock.reached("ceremony") or credit.has_played(room, player)
        if player.status == "here" and not stayed:
            lesson.history.append(Withdrew(player.id))
        tables.move(room, player, None)
        player.status, player.notices.hand_raised, player.access.recovery_code = "left", False, None
        player.access.answers_from = lesson.last_id


def remove(room: Room, *players: Player) -> None:
    """Removes players from the lesson, with their names and their words."""
    with room.changing() as lesson:
        for player in players:
            leave(room, player)
            if not player.bot:
                player.status = "removed"
                lesson.history.append(Removed(player.id))
                questions.take_down(lesson, player.id)
        ids = {player.id for player in players}
        for table in lesson.tables.values():
            table.praise = [said for said in table.praise if said.player not in ids]
        for request in lesson.admission.requests:
            request.refused |= request.player in ids
        names.settle(lesson)


def note_the_move(room: Room, player: Player) -> None:
    with room.changing():
        for each in tables.party(room, player):
            each.notices.moved_from = None
            each.notices.left_over = each.notices.dealt_again = False


def raise_hand(room: Room, player: Player, raised: bool) -> None:
    with room.changing():
        player.notices.hand_raised = raised


def lock(room: Room, locked: bool) -> None:
    with room.changing() as lesson:
        lesson.admission.locked = locked


def pass_names(room: Room, seen: int | None = None) -> None:
    """Lets the projector show typed names: those that she has `seen`, by `Player.typed_at`, or else all."""
    for_now = [each for each in names.unread(room.lesson) if seen is None or each.naming.typed_at <= seen]
    if for_now:
        with room.changing():
            for player in for_now:
                player.naming.typed_at = 0
