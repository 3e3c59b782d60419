"""Each lesson's cards, games and steps. Reading gives stored states, and never runs the rules again.

A step is first a row of `steps`. Every so often a game's rows move to one row of `packed_steps`.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import GenericAlias
from typing import Any

from msgspec import json

from workshop.box import Mode
from workshop.ids import MatchId
from workshop.model.match import Match, Step, calls_in, cut_back
from workshop.rules.game import AnyGame, Result
from workshop.storage import packing
from workshop.storage.database import DataFile, as_text
from workshop.storage.packing import STEP_COLUMNS, STEPS_A_ROW, StoredStep
from workshop.templating import cleared_with_the_rest

_OF_MATCH = "WHERE lesson = ? AND match = ?"


@cleared_with_the_rest
@lru_cache(maxsize=12)
def _decoded_pack(text: str, pack_type: type) -> Any:
    """Decodes a pack. Lessons with the same cards share one pack, and so all that has been drawn from it."""
    return json.decode(text, type=pack_type)


class GameRows(DataFile):
    def packs(self, code: str, types: Mapping[str, type]) -> dict[str, Any]:
        rows = self.rows("SELECT game, pack FROM packs WHERE lesson = ?", code)
        return {game: _decoded_pack(pack, types[game]) for game, pack in rows}

    def save_pack(self, code: str, game: str, pack: object) -> None:
        self.insert("packs", {"lesson": code, "game": game, "pack": as_text(pack)}, replace=True)

    def add_match(self, code: str, match: Match) -> None:
        row = (code, match.id, match.game, match.mode, as_text(match.setup))
        self.db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row)

    def add_step(self, code: str, match: Match, submission: str | None = None) -> None:
        """Appends the match's newest step. An undo repeats the step that it went back to."""
        step = match.steps[-1]
        back_to = None if step.number == match.last_number else step.number
        self.db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(code, match.id, match.last_number, back_to, submission, step.at),
                *(as_text(step.move), as_text(step.happened), step.revealed),
                *(as_text(step.result), as_text(match.state)),
            ),
        )
        if step.result.over or (match.last_number + 1) % STEPS_A_ROW == 0:
            self._pack(code, match.id)

    def pack_steps(self, code: str) -> None:
        """Packs a lesson's latest steps, including those of games that are not over."""
        for (match,) in self.rows("SELECT DISTINCT match FROM steps WHERE lesson = ?", code):
            self._pack(code, match)

    def _pack(self, code: str, match: MatchId) -> None:
        with self.saving():
            packing.copy_to_packed(self.db, code, match)
            self.db.execute(f"DELETE FROM steps {_OF_MATCH}", (code, match))

    def has_submission(self, code: str, match: MatchId, submission: str | None) -> bool:
        if not submission:
            return False
        if self.one(f"SELECT 1 FROM steps {_OF_MATCH} AND submission = ?", code, match, submission):
            return True
        sql = f"SELECT submissions FROM packed_steps {_OF_MATCH} AND instr(submissions, ?)"
        rows = self.rows(sql, code, match, wanted := submission.encode())
        return any(wanted in packing.submissions(packed) for (packed,) in rows)

    def state(self, code: str, match: MatchId, number: int, rules: AnyGame) -> Any:
        with self.reading(code):
            text = self.one(f"SELECT state FROM steps {_OF_MATCH} AND number = ?", code, match, number)
            if text is None:
                sql = f"SELECT first, states FROM packed_steps {_OF_MATCH} AND first <= ? ORDER BY first DESC"
                [(first, packed)] = self.rows(f"{sql} LIMIT 1", code, match, number)
                text = packing.states(packed)[number - first]
            return json.decode(text, type=rules.types.state)

    def stored_states(self, code: str, match: MatchId) -> Iterator[bytes]:
        """Yields the JSON of the state after each step, those that were taken back included."""
        sql = f"SELECT states FROM packed_steps {_OF_MATCH} ORDER BY first"
        for (packed,) in self.rows(sql, code, match):
            yield from packing.states(packed)
        sql = f"SELECT CAST(state AS BLOB) FROM steps {_OF_MATCH} ORDER BY number"
        yield from (text for (text,) in self.rows(sql, code, match))

    def stored_steps(self, code: str, match: MatchId) -> list[StoredStep]:
        packed = self.rows(f"SELECT steps FROM packed_steps {_OF_MATCH} ORDER BY first", code, match)
        latest = self.rows(f"SELECT {STEP_COLUMNS} FROM steps {_OF_MATCH} ORDER BY number", code, match)
        steps = [step for (row,) in packed for step in packing.steps(row)] + [StoredStep(*r) for r in latest]
        if not steps or any(step.number != number for number, step in enumerate(steps)):
            raise LookupError("steps are missing")
        return steps

    def matches(self, code: str, rules_for: Callable[[str, Mode], AnyGame]) -> Iterator[Match]:
        rows = self.rows("SELECT id, game, mode, setup FROM matches WHERE lesson = ?", code)
        for id, game, mode, setup in rows:
            rules, stored = rules_for(game, mode), self.stored_steps(code, id)
            steps, undone = _decoded(stored, rules)
            last = stored[-1].number
            yield Match(
                id,
                game,
                mode,
                rules,
                json.decode(setup, type=rules.types.setup),
                steps,
                self.state(code, id, last, rules),
                last,
                {None: last},
                undone=undone,
                calls=calls_in(steps),
            )


def _decoded(stored: list[StoredStep], rules: AnyGame) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """Decodes the steps that stand, and those that were taken back."""
    read_move = json.Decoder(rules.types.move | None).decode
    read_facts = json.Decoder(GenericAlias(tuple, (rules.types.fact, ...))).decode
    read_result = json.Decoder(Result).decode
    steps: list[Step] = []
    undone: tuple[Step, ...] = ()
    for number, back_to, at, revealed, move, happened, result in stored:
        if back_to is None:
            facts = read_facts(happened)
            steps.append(Step(number, at, read_move(move), facts, bool(revealed), read_result(result)))
        elif steps and back_to < steps[-1].number:
            kept, dropped = cut_back(steps, back_to)
            steps, undone = list(kept), undone + dropped
        else:
            raise LookupError("a step that was never made is taken back")
    return tuple(steps), undone
