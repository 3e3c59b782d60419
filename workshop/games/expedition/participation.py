"""What the gradebook counts in the Expedition."""

from collections.abc import Iterator, Sequence

from workshop.box import Deed, Mode, Participation
from workshop.rules.expedition import facts
from workshop.rules.game import Fact

TURNS, TIMED_OUT = "gradebook.turns", "gradebook.timed_out"
SIGNALS, MISSIONS, WON = "expedition.measure.signals", "expedition.measure.missions", "expedition.measure.won"


def _deeds(mode: Mode, steps: Sequence[Sequence[Fact]]) -> Iterator[Deed]:
    for step, happened in enumerate(steps):
        for fact in happened:
            match fact:
                case facts.CardPlayed(seat=seat):
                    yield Deed(step, seat, TIMED_OUT if facts.TimedOut(seat) in happened else TURNS)
                case facts.Signalled(seat=seat):
                    yield Deed(step, seat, SIGNALS)
                case facts.MissionLost():
                    yield Deed(step, None, MISSIONS)
                case facts.MissionWon():
                    yield from (Deed(step, None, MISSIONS), Deed(step, None, WON))


PARTICIPATION = Participation(
    {"phones": (TURNS, TIMED_OUT, SIGNALS, MISSIONS, WON), "paper": (MISSIONS, WON)},
    _deeds,
    own=(TURNS, SIGNALS),
)
