"""Whole classes for the projector to show, made while the server is stopped."""

from itertools import cycle

from tests.exports.lessons import deal, enter, new_lesson, play_on
from workshop.lesson import stages
from workshop.lesson.players import joining, people, tables
from workshop.lesson.playing import crews, dealing, play

CHINESE = ("陳怡君", "林志豪", "黃雅婷", "張家瑋", "歐陽娜娜", "王小明", "李佳穎")
ENGLISH = ("Amy", "Benjamin", "Chloe", "Daniel", "Emily", "Felix", "Grace")
LONG = ("Christopher Robin", "歐陽娜娜的好朋友二號歐陽娜娜的好朋友", "W" * 18, "Alexandria Woodhou", "司馬" * 9, "Peggy")


def full_room(lessons, games, names, seats=5, stage="play", **settings):
    """A table for each of `games`, some way into it. One that ends in " paper" is played with printed cards."""
    room, names = new_lesson(lessons, **settings), cycle(names)
    with room.changing() as lesson:
        lesson.clock.stage = "join" if stage == "join" else "play"
        for number, kind in enumerate(games, 1):
            game, _, on_paper = kind.partition(" ")
            table = tables.numbered(room, number)
            tables.set_game(room, table, game, "paper" if on_paper else "phones")
            for seat in range(min(seats, room.rules(game).seats[-1])):
                player = joining.by_name(room, f"{number}{seat}", f"device {number}{seat}", number)
                player.name = next(names)
            if stage != "join":
                _play(room, table)
        people.pass_names(room)
    if stage == "ceremony":
        stages.go(room, "ceremony")
        for table in room.lesson.tables.values():
            play.stop(room, table)  # a paper table may have had a last entry to make
        stages.show_slide(room, 999)
    return room


def _play(room, table):
    number, seats = table.number, len(room.members(table))
    if table.game == "expedition":
        crews.get_or_create(room, table)
    deal(room, table, str(number), int(table.game == "expedition"))
    if table.mode == "phones":
        play_on(room, table, 90 if table.game == "village" else 40)
    elif table.game == "village":
        for project in room.packs["village"].projects[number : number + 8]:
            sums = [9 + (seat + number) % seats for seat in range(seats)]
            enter(room, table, do="close", project=project.id, initiator=0, sums=sums, confirmed=True)
        enter(room, table, do="next_round", event="youth_grant", confirmed=True)
    elif table.game == "expedition":
        for _ in range(number % 4):
            enter(room, table, do="won")
            dealing.begin(room, table)
    else:
        for seat in range(1 if room.live(table).result.team else seats):
            enter(room, table, do="score", seat=seat, points=7 * seat + number)
        enter(room, table, do="next_round")
