"""A table of phones that plays real games, and remembers what the server acknowledged."""

import asyncio
import random
import secrets
import time
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from msgspec import json

from workshop.catalog import BOXES
from workshop.games.village.bots import bot
from workshop.model.match import open_match
from workshop.storage import packing

from .wire import DISCONNECTED, RefusedError

LONGEST_WAIT = 90  # seconds, restarts included, after which a phone counts as never having seen a move
TRIES = 50
PACKS = {name: box.standard_pack() for name, box in BOXES.items()}
RULES = {name: box.rules["phones"](PACKS[name]) for name, box in BOXES.items() if box.bots}


class Tap(NamedTuple):
    seat: int
    fields: dict[str, str]
    seconds: float  # until the table's last phone had it
    sizes: list[int]  # of the update, by seat


async def each_beat(seconds, moves_a_second):
    """When each tap is due. Tables are out of step, and one that falls behind drops nothing."""
    began, offset = time.perf_counter(), random.random()
    for beat in range(round(seconds * moves_a_second)):
        due = began + (beat + offset) / moves_a_second
        await asyncio.sleep(due - time.perf_counter())
        yield beat, due


class Table:
    """It reads each deal from the store, and follows the game with the same rules as the server."""

    def __init__(self, lesson, number, game, phones):
        self.lesson, self.number, self.game, self.phones = lesson, number, game, phones
        self.match = None
        self.acknowledged = {}  # by game, the submission and move of each step
        self.taps = []
        self.unseen = 0
        self.resent = 0

    def follow_new_game(self):
        read, code, rules = self.lesson.server.read, self.lesson.code, RULES[self.game]
        path = f'$.tables."{self.number}".lineups[#-1].match'
        [(id,)] = read("SELECT json_extract(lesson, ?) FROM lessons WHERE code = ?", path, code)
        [(setup,)] = read("SELECT setup FROM matches WHERE lesson = ? AND id = ?", code, id)
        self.match = open_match(id, self.game, "phones", rules, json.decode(setup, type=rules.types.setup), 0)
        self.acknowledged[id] = []

    def _choose(self):
        """The Expedition's bot is too slow for a load driver, so its crews only avoid losing at once."""
        match = self.match
        if self.game == "village":
            return bot.suggest(
                PACKS[self.game], match.view(random.choice(match.wait.seats)), (), secrets.token_hex(4)
            ).move
        moves = list(match.rules.legal_moves(match.state))
        random.shuffle(moves)
        return next((move for move in moves if not match.after(move, 0).result.cause), moves[0])

    async def take_turn(self, due=None):
        """A move, or the tap that begins the next game. It is timed from when it was `due`."""
        move = None if self.match.result.over else self._choose()
        seat = move.seat if move else 0
        fields = {"move": json.encode(move).decode()} if move else {"begin": ""}
        fields |= {"decision": self.match.decision, "submission": secrets.token_hex(15)}
        if not move:  # it begins once every seat has asked
            for other in range(1, len(self.phones)):
                await self._send(other, fields)
        tapped = due or time.perf_counter()
        await self._send(seat, fields)
        if move:
            self.acknowledged[self.match.id].append((fields["submission"], fields["move"]))
            self.match = self.match.after(move, 0)
        else:
            self.follow_new_game()
        await self.watch(seat, fields, tapped, (self.match.id, self.match.last_number))

    async def _send(self, seat, fields):
        phone = self.phones[seat]
        for _ in range(TRIES):
            await self.lesson.running.wait()
            try:
                return await phone.browser.ask(f"{phone.page}/table", fields)
            except DISCONNECTED:
                self.resent += 1
            except RefusedError as refused:
                if str(refused) != "play.not_started":
                    raise
                # Every table's game was over at once, which begins the ceremony.
                await self.lesson.do("stage", stage="play")
        raise RuntimeError("The server is not answering.")

    async def watch(self, seat, fields, tapped, decision):
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                for phone in self.phones:
                    await phone.shows(decision)
        except TimeoutError:
            self.unseen += 1
        else:
            times, sizes = zip(*(phone.update for phone in self.phones), strict=True)
            self.taps.append(Tap(seat, fields, max(times) - tapped, list(sizes)))

    async def play(self, seconds, moves_a_second=1):
        async for _, due in each_beat(seconds, moves_a_second):
            await self.take_turn(due)

    def audit(self):
        """How many acknowledged moves the store lacks, and how many more it holds than were made."""
        lost = extra = 0
        for id, moves in self.acknowledged.items():
            stored, made = Counter(self._stored(id)), Counter(moves)
            lost, extra = lost + (made - stored).total(), extra + (stored - made).total()
        return lost, extra

    def _stored(self, match):
        """Each move's submission and JSON. Every step but the opening has both."""
        read, where = self.lesson.server.read, "WHERE lesson = ? AND match = ?"
        yield from read(f"SELECT submission, move FROM steps {where} AND number > 0", self.lesson.code, match)
        for taps, steps in read(
            f"SELECT submissions, steps FROM packed_steps {where}", self.lesson.code, match
        ):
            moves = [step.move.decode() for step in packing.steps(steps) if step.number]
            yield from zip_longest(map(bytes.decode, packing.submissions(taps)), moves)
