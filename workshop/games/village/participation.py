"""What the gradebook counts in the Village."""

from collections.abc import Iterator, Sequence

from workshop.box import Deed, Mode, Participation
from workshop.rules.game import Fact
from workshop.rules.village import facts

TURNS, TIMED_OUT = "gradebook.turns", "gradebook.timed_out"
STARTED, JOINED, HELPED = "village.measure.started", "village.measure.joined", "village.measure.helped"


def _on_devices(steps: Sequence[Sequence[Fact]]) -> Iterator[Deed]:
    teams: dict[str, list[int]] = {}  # by project, its initiator and then those who joined
    for step, happened in enumerate(steps):
        for fact in happened:
            match fact:
                case facts.TurnEnded(seat=seat):
                    yield Deed(step, seat, TIMED_OUT if facts.TimedOut(seat) in happened else TURNS)
                case facts.Started(seat=seat, project=project):
                    teams[project] = [seat]
                    yield Deed(step, seat, STARTED)
                case facts.Recruited(seat=seat, project=project) if seat not in teams[project]:
                    teams[project].append(seat)
                    yield Deed(step, seat, JOINED)
                case facts.TokenMoved(seat=seat, by=1) if {fact.owner, teams[fact.project][0]} != {seat}:
                    yield Deed(step, seat, HELPED)


def _on_paper(steps: Sequence[Sequence[Fact]]) -> Iterator[Deed]:
    """Yields a paper table's deeds. A scorekeeper hears of a project only when it closes."""
    for step, happened in enumerate(steps):
        for closed in (fact for fact in happened if isinstance(fact, facts.ProjectClosed)):
            yield Deed(step, closed.initiator, STARTED)
            for seat, share in enumerate(closed.shares):
                if share.positions and seat != closed.initiator:
                    yield Deed(step, seat, JOINED)


def _deeds(mode: Mode, steps: Sequence[Sequence[Fact]]) -> Iterator[Deed]:
    return _on_paper(steps) if mode == "paper" else _on_devices(steps)


PARTICIPATION = Participation(
    {"phones": (TURNS, TIMED_OUT, STARTED, JOINED, HELPED), "paper": (STARTED, JOINED)},
    _deeds,
    own=(TURNS, STARTED, JOINED, HELPED),
    helping=(JOINED, HELPED),
)
