"""Times a real table's moves while a class is in the tutorial, and then practising, on the same server.

python -m benchmarks.learners [village|expedition]
"""

import asyncio
import json
import random
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path

from workshop.catalog import BOXES

from .load.lessons import SETTINGS, lessons_for
from .load.process import Server, cpu_seconds, memory
from .load.screens import Screen
from .load.tables import RULES
from .load.wire import Browser, RefusedError

LEARNERS = 30
SECONDS = 7  # for each part
PAUSE = 1  # seconds before each of a learner's taps: far quicker than anyone reads


class Learner:
    """A device with both its streams open: its own page's, and the frame's."""

    def __init__(self, server, number, game):
        self.browser, self.number, self.tutorial = (
            Browser(server, 100 + number),
            number,
            BOXES[game].tutorial(),
        )
        self.hints = []  # seconds for which a practice bot's worker kept it waiting

    async def join(self, code):
        await self.browser.ask(f"/join/{code}")
        joined = await self.browser.ask(f"/join/{code}", {"name": f"學生 {self.number}"})
        self.own = Screen(self.browser, joined.headers["location"])
        self.frame = Screen(self.browser, f"{self.own.page}/tutorial")
        await self.own.open()
        await self.browser.ask(self.frame.page)
        await self.frame.open()

    async def do(self, path, **fields):
        return await self.browser.ask(f"{self.frame.page}/{path}", fields)

    async def move(self, move):
        decision = "{}.{}".format(*self.frame.decision)
        await self.do("table", move=move, decision=decision, submission=secrets.token_hex(8))

    async def follow_the_prompts(self):
        made, moves = self.frame.decision[1], self.tutorial.record["moves"]
        for prompt in self.tutorial.prompts:
            if prompt.pause and prompt.after == made:
                await self.do("next", prompt=prompt.name)
        if made < len(moves) and moves[made]["seat"] == 0:
            await self.move(json.dumps(moves[made]))

    async def play_the_hint(self):
        asked = time.perf_counter()
        hint = await self.do("hint")
        self.hints.append(time.perf_counter() - asked)
        await self.move(hint.headers["workshop-move"])

    async def keep(self, doing):
        await asyncio.sleep(random.uniform(0, PAUSE))
        while True:
            try:
                await doing(self)
            except RefusedError as refused:
                if str(refused) not in ("advice.nothing_to_do", "play.stale"):
                    raise
            await asyncio.sleep(PAUSE)


async def measure(title, server, table, learners=(), doing=None):
    busy = [asyncio.create_task(learner.keep(doing)) for learner in learners]
    table.taps.clear()
    made, cpu = sum(learner.frame.decision[1] for learner in learners), cpu_seconds(server.usage)
    await table.play(SECONDS, moves_a_second=8)
    for task in busy:
        if task.done():
            task.result()
        task.cancel()
    times = sorted(1000 * tap.seconds for tap in table.taps)
    made = sum(learner.frame.decision[1] for learner in learners) - made
    share, megabytes = (cpu_seconds(server.usage) - cpu) / SECONDS, memory(server.usage) / 2**20
    print(
        f"{title}: a real move reached its table in {statistics.median(times):.0f} ms"
        f" (95%: {times[int(0.95 * len(times))]:.0f} ms; {len(times)} moves, {table.unseen} unseen)."
        f" Learners' games made {made / SECONDS:.0f} moves a second. The server used"
        f" {share:.0%} of a core and {megabytes:.0f} MB."
    )


async def main(game, data):
    async with Server(data) as server, lessons_for(server, 5, [next(iter(RULES))]) as [real]:
        [table] = real.tables
        await measure("Alone", server, table)
        created = await real.console.ask("/console/new", SETTINGS | {"game": game})
        learners = [Learner(server, number, game) for number in range(LEARNERS)]
        for learner in learners:
            await learner.join(created.headers["location"].rpartition("/")[2])
        await measure(f"{LEARNERS} in the tutorial", server, table, learners, Learner.follow_the_prompts)
        for learner in learners:
            await learner.do("begin", kind="practice")
        await measure(f"{LEARNERS} practising", server, table, learners, Learner.play_the_hint)
        if hints := [seconds for learner in learners for seconds in learner.hints]:
            print(f"A hint in practice took {statistics.median(hints):.2f} s (most: {max(hints):.2f} s).")
        for learner in learners:
            learner.own.close()
            learner.frame.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else "village", Path(folder) / "data"))
