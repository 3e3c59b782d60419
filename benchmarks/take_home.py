"""Times a lesson's take-home pages: python benchmarks/take_home.py [--students 30 --students 400]

Bots play one period of the Village at tables of five. Everyone then answers the standard questions, choosing
at random and writing a sentence of their own. Each job is a fresh process, as the console's worker is.
"""

import pickle
import secrets
import sys
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import msgspec
from load.jobs import medians, pss_mb, set_up, show, times
from load.years import bot_move

from workshop.catalog import BOXES
from workshop.exports.students import students
from workshop.features.questions import asking
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.outcomes.standings import full_results
from workshop.lesson.players import joining
from workshop.model import questions
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.print.handouts.take_home import print_take_home
from workshop.print.options import Options
from workshop.storage.opening import sole_use

SETTINGS = {"name": "七年甲班", "language": "zh-Hant", "plan": plain({"play": 240}), "ending": "goal"}
NAMES = list(map("".join, product("陳林黃張李王吳劉", "怡志雅家宜冠品子", "君豪婷瑋安廷萱恩")))
MOVES = 200  # at each table
WORKER = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))(lambda done: None)"


def played_lesson(store, count):
    chance = Random(count)
    settings = msgspec.convert(SETTINGS | {"game": "village", "table_size": 5}, Settings)
    room = Lessons(store, BOXES).create(settings)
    with room.changing() as lesson:
        players = [joining.by_name(room, name, secrets.token_hex(16)) for name in chance.sample(NAMES, count)]
        stages.go(room, "play")
        for table, _ in product(filter(room.members, lesson.tables.values()), range(MOVES)):
            bot_move(room, table)
        stages.go(room, "debrief")
        asking.put(room)
        for player, question in product(players, questions.of(lesson)):
            sentence = f"{player.name}覺得大家一起貢獻，專案才做得完。"
            asking.answer(room, player, question.id, chance.randrange(question.options or 1), sentence)
    return room


def command_for(folder, count):
    with sole_use(folder / str(count)) as store:
        room = played_lesson(store, count)
        arguments = BOXES, full_results(room), students(room), Options(), folder / f"{count}.pdf"
    (file := folder / f"{count}.pickle").write_bytes(pickle.dumps(partial(print_take_home, *arguments)))
    return [sys.executable, "-c", WORKER, str(file)]


@click.command(help=__doc__)
@click.option("--students", "counts", default=(30, 400), type=click.IntRange(5, 400), multiple=True)
@click.option("--runs", default=3, type=click.IntRange(1), show_default=True)
@click.option("--no-pango", is_flag=True, help="Have Workshop draw with the browser.")
def main(counts, runs, no_pango):
    results = {}
    with TemporaryDirectory() as name:
        set_up(folder := Path(name), pango=not no_pango)
        for count in counts:
            memory = pss_mb(command := command_for(folder, count))  # this also leaves the bytecode
            figures = medians([times(command) for _ in range(runs)])
            size = (folder / f"{count}.pdf").stat().st_size // 1024
            each = round(figures["seconds"] / count, 3)
            results[f"{count} students"] = figures | {"seconds_each": each, "pss_mb": memory, "file_kb": size}
    show(results)


if __name__ == "__main__":
    main()
