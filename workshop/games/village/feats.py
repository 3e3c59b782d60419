"""What the Village gives honours for. A paper table's facts are its closings, which tell of four feats."""

from collections.abc import Iterator

from workshop.box import Deed, Feats
from workshop.results import GameResults
from workshop.rules.village import facts


def _deeds(game: GameResults) -> Iterator[Deed]:
    initiators: dict[str, int] = {}
    last_work: dict[str, tuple[int, int]] = {}  # by project: the step and the seat
    # By seat, project and who was in the seat, the step at which they first worked on it.
    first_work: dict[tuple[int, str, tuple[int, ...]], int] = {}

    def work(step: int, seat: int, project: str) -> None:
        first_work.setdefault((seat, project, game.stretch_at(step).people(seat)), step)

    for step, fact in game.facts:
        if isinstance(fact, facts.Started):
            initiators[fact.project], last_work[fact.project] = fact.seat, (step, fact.seat)
            yield Deed(step, fact.seat, "starter")
        elif isinstance(fact, facts.Recruited) or (isinstance(fact, facts.TokenMoved) and fact.by > 0):
            last_work[fact.project] = step, fact.seat
            work(step, fact.seat, fact.project)
            if isinstance(fact, facts.TokenMoved) and fact.owner != fact.seat:
                yield Deed(step, fact.seat, "lifter")
        elif isinstance(fact, facts.ProjectClosed):
            initiators[fact.project] = fact.initiator
            yield Deed(step, fact.initiator, "founder")
            if (last := last_work.get(fact.project)) and last[1] != fact.initiator:
                yield Deed(*last, "finisher")
            for seat, share in enumerate(fact.shares):
                yield from [Deed(step, seat, "best")] * (share.best > 0)
                yield from [Deed(step, seat, "builder")] * share.positions
                if share.positions and game.mode == "paper":
                    work(step, seat, fact.project)
    for (seat, project, _), step in first_work.items():
        if initiators.get(project) != seat:
            yield Deed(step, seat, "helper")


FEATS = Feats(("helper", "finisher", "best", "starter", "lifter", "founder", "builder"), _deeds)
