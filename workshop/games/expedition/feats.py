"""What the Expedition gives honours for. A paper crew's facts name no seat, so it has none."""

from collections.abc import Iterator

from workshop.box import Deed, Feats
from workshop.results import GameResults
from workshop.rules.expedition import facts


def _deeds(game: GameResults) -> Iterator[Deed]:
    for step, fact in game.facts:
        match fact:
            case facts.TaskDone(seat=seat):
                yield Deed(step, seat, "tasks")
            case facts.CommanderFound(seat=seat) if game.result.winners:
                yield Deed(step, seat, "commander")
            case facts.Signalled(seat=seat):
                yield Deed(step, seat, "signals")
            case facts.TaskPicked(seat=seat):
                yield Deed(step, seat, "volunteer")
            case facts.TrickWon(seat=seat):
                yield Deed(step, seat, "tricks")


FEATS = Feats(("tasks", "commander", "signals", "volunteer", "tricks"), _deeds)
