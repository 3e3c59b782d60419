"""Questions in the largest lesson, on the real server: python benchmarks/questions.py [--players 400]

Every player has a live stream, and a console and a projector are open. The teacher asks 20 questions at the
debrief, and all answer each in turn, one answer at a time. Five of the questions are answered in words.
A bystander asks for /health all the while, as a stand-in for another lesson: its wait is how long the
server's one thread was held up. A busy machine lengthens that, so the server's CPU meanwhile is given too.
"""

import asyncio
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

import click
import msgspec
from load.lessons import SEATS, Lesson
from load.process import Server, cpu_seconds
from load.wire import Browser

from workshop.app.server import _allow_more_open_files
from workshop.model import questions
from workshop.model.questionnaire import MOST_QUESTIONS

SENTENCE = "我覺得學校的午餐菜單可以開放給大家一起改進，因為每個人都知道自己想吃什麼。"
SETTLED = 0.5  # seconds without a message on any screen


async def settle(lesson):
    """Waits until the players' screens have been drawn. Heartbeats are small, and do not count."""

    def drawn():
        return sum(size > 100 for screen in lesson.screens for size in screen.sizes)

    before = None
    while before != (before := drawn()):
        await asyncio.sleep(SETTLED)


@asynccontextmanager
async def bystander(server):
    """Gives the list of its waits, each in seconds by the clock and of the server's CPU."""
    browser, waits = Browser(server), []

    async def keep_asking():
        while True:
            began, cpu = time.perf_counter(), cpu_seconds(server.usage)
            await browser.ask("/health")
            waits.append((time.perf_counter() - began, cpu_seconds(server.usage) - cpu))
            await asyncio.sleep(0.01)

    task = asyncio.create_task(keep_asking())
    try:
        yield waits
    finally:
        task.cancel()
        browser.hang_up()


def longest(waits):
    clock, cpu = (1000 * max(each) for each in zip(*waits, strict=True))
    return f"{clock:.0f} ms ({cpu:.0f} ms of CPU)"


async def at_the_debrief(server, players):
    lesson = Lesson(server)
    await lesson.begin(range(players // SEATS), ["village"])
    for n in range(len(questions.standard("village")), MOST_QUESTIONS):
        kind = {"kind": "text"} if n % 4 == 3 else {"kind": "scale", "choice": "少"}
        fields = [*kind.items(), ("choice", "多"), ("prompt", f"第 {n + 1} 題")]
        await lesson.console.ask(f"/console/lesson/{lesson.code}/questions", fields)
    await lesson.do("stage", stage="debrief")
    await settle(lesson)
    return lesson


async def measure(players, answered):
    with tempfile.TemporaryDirectory() as folder:
        async with Server(Path(folder)) as server:
            lesson = await at_the_debrief(server, players)
            async with bystander(server) as waits:
                await lesson.do("questions/ask")
                await settle(lesson)
            print(f"Asking {players} kept others waiting for at most {longest(waits)}.")
            [(stored,)] = server.read("SELECT json_extract(lesson, '$.questionnaire.questions') FROM lessons")
            print("question  answer p50  p99, ms  all CPU an answer, ms  others' longest wait")
            for place, question in enumerate(msgspec.json.decode(stored)[:answered], 1):
                await answer_one(server, lesson, place, question)
            for screen in lesson.screens:
                screen.close()


async def answer_one(server, lesson, place, question):
    fields = {"question": question["id"]} | (
        {"text": SENTENCE} if question["kind"] == "text" else {"choice": 1}
    )
    times, cpu = [], cpu_seconds(server.usage)
    async with bystander(server) as waits:
        for phone in (phone for table in lesson.tables for phone in table.phones):
            began = time.perf_counter()
            await phone.browser.ask(f"{phone.page}/answer", fields)
            times.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.01)  # for its own screen, so that the next answer does not wait for that
    cpu = 1000 * (cpu_seconds(server.usage) - cpu) / len(times)
    p99 = sorted(times)[int(0.99 * len(times))]
    print(f"{place:8}  {median(times):10.1f}  {p99:7.0f}  {cpu:21.1f}  {longest(waits)}", flush=True)


@click.command()
@click.option("--players", default=400)
@click.option("--answered", default=MOST_QUESTIONS, help="How many of the questions are answered.")
def main(players, answered):
    _allow_more_open_files()
    asyncio.run(measure(players, answered))


if __name__ == "__main__":
    main()
