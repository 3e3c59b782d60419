"""A class of bots: to rehearse with, or to play a whole lesson at once."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from workshop.ids import TableNumber
from workshop.language import WORDS, Language
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import people, tables
from workshop.lesson.playing import bots
from workshop.lesson.room import Room
from workshop.lesson.timekeeper import Timekeeper
from workshop.model.lesson import Rehearsal
from workshop.model.settings import USUAL_PRESET, preset

TABLES_A_GAME = 2
MINUTES = 15
DEMO_SECONDS_A_MOVE = 12


def _class_of_bots(lessons: Lessons, name: str, language: Language, minutes: int | None = None) -> Room:
    settings = preset(USUAL_PRESET, WORDS[language](name), language)
    settings = replace(
        settings,
        table_size=3,
        hints=True,
        plan=settings.plan.with_play(minutes or settings.plan.play_minutes),
    )
    room, games = lessons.create(settings), [game for game, box in lessons.boxes.items() if box.bots]
    with room.changing() as lesson:
        lesson.rehearsal = Rehearsal()
        for number, game in zip(tables.numbers(), games * TABLES_A_GAME, strict=False):
            table = lesson.tables.get(number) or tables.add(room)
            tables.set_game(room, table, game, "phones")
            for _ in range(settings.table_size + (number > 1)):
                people.add_bot(room, table)
    return room


def rehearse(lessons: Lessons, language: Language) -> Room:
    """Creates a rehearsal. The first table is one bot short, so the next phone to join sits there."""
    room = _class_of_bots(lessons, "rehearsal.name", language, MINUTES)
    people.remove(room, room.members(room.lesson.tables[TableNumber(1)])[-1])
    return room


def demonstrate(lessons: Lessons, language: Language, progress: Callable[[float], None]) -> Room:
    """Plays a lesson to its debrief, with the clock run by hand."""
    room = _class_of_bots(lessons, "rehearsal.demo_name", language)
    stages.go(room, "play")
    timekeeper = Timekeeper(room)
    players: dict[int, bots.TableBots] = defaultdict(bots.TableBots)
    while room.lesson.clock.stage == "play":
        # One transaction for each beat of the clock: a slow disk would otherwise set the pace.
        with room.changing() as lesson:
            for table in lesson.tables.values():
                bots.carry_on(room, table)
                before = room.latest(table)
                while room.latest(table) is before and (
                    asked := players[table.number].next_question(room, table)
                ):
                    players[table.number].answer(room, table, asked, bots.think(asked))
            timekeeper.tick(DEMO_SECONDS_A_MOVE)
        progress(min(1, lesson.clock.played / lesson.clock.allowed["play"]))
    stages.go(room, "debrief")
    return room
