"""One learner's way through a tutorial's record."""

import msgspec

from workshop.box.tutorial import Prompt, Tutorial
from workshop.model.match import Match
from workshop.rules.game import AnyGame, Move, SeatMove, Setup
from workshop.rules.record import read_move
from workshop.rules.refusal import Refused

LEARNER = 0  # her seat


def _made(match: Match) -> int:
    return len(match.steps) - 1


class Walkthrough:
    """Tracks which of a tutorial's prompts have been read.

    The game itself says how far the record has come.
    """

    def __init__(self, tutorial: Tutorial, rules: AnyGame) -> None:
        self.tutorial = tutorial
        self.setup: Setup = msgspec.convert(tutorial.record, rules.types.setup)
        self._moves = [read_move(rules, fields) for fields in tutorial.record["moves"]]
        self._read: set[str] = set()

    def is_played_out(self, match: Match) -> bool:
        return _made(match) == len(self._moves)

    def _pause(self, match: Match) -> Prompt | None:
        pauses = (each for each in self.tutorial.prompts if each.pause and each.after == _made(match))
        return next((each for each in pauses if each.name not in self._read), None)

    def _task(self, match: Match) -> Prompt | None:
        """Returns the prompt for the learner's move, if hers is next."""
        move = None if self.is_played_out(match) else self._moves[_made(match)]
        if not (isinstance(move, SeatMove) and move.seat == LEARNER):
            return None
        return [each for each in self.tutorial.prompts if not each.pause and each.after <= _made(match)][-1]

    def prompt(self, match: Match) -> Prompt | None:
        """Returns the prompt to show, or None while the others move and at the end."""
        return self._pause(match) or self._task(match)

    def place(self, match: Match) -> int:
        """Returns the number of the latest prompt to have appeared, from 1."""
        prompts, prompt = self.tutorial.prompts, self.prompt(match)
        return prompts.index(prompt) + 1 if prompt else sum(each.after <= _made(match) for each in prompts)

    def is_over(self, match: Match) -> bool:
        return self.is_played_out(match) and not self._pause(match)

    def read(self, match: Match, name: str) -> None:
        """Marks a prompt as read. It is named so that a second tap does not put the next one away too."""
        if (pause := self._pause(match)) and pause.name == name:
            self._read.add(name)

    def others_move(self, match: Match) -> Move | None:
        return None if self.is_played_out(match) or self.prompt(match) else self._moves[_made(match)]

    def refusal(self, match: Match) -> Refused:
        """Returns the reason that a legal move is not the one to make."""
        if task := self._task(match):
            return Refused(f"{match.game}.tutorial.{task.name}.wrong")
        return Refused("tutorial.read_on" if self._pause(match) else "tutorial.watch")

    def check(self, match: Match, move: Move) -> None:
        """Refuses any move but the record's next. The rules give their own reason first."""
        match.rules.play(match.state, move)
        if not (self._task(match) and move == self._moves[_made(match)]):
            raise self.refusal(match)
