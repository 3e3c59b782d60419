"""What the Village gives honours for. A paper table's facts are its closings, which tell of four feats."""

from collections import Counter

from workshop.results import GameResults
from workshop.rules.village import facts

FEATS = ("helper", "finisher", "best", "starter", "lifter", "founder", "builder")


def feats(game: GameResults) -> dict[str, Counter[int]]:
    counts: dict[str, Counter[int]] = {feat: Counter() for feat in FEATS}
    initiators: dict[str, int] = {}
    last_to_work: dict[str, int] = {}
    worked: set[tuple[int, str]] = set()
    for fact in game.happened:
        if isinstance(fact, facts.Started):
            initiators[fact.project] = last_to_work[fact.project] = fact.seat
            counts["starter"][fact.seat] += 1
        elif isinstance(fact, facts.Recruited) or (isinstance(fact, facts.TokenMoved) and fact.by > 0):
            last_to_work[fact.project] = fact.seat
            worked.add((fact.seat, fact.project))
            counts["lifter"][fact.seat] += isinstance(fact, facts.TokenMoved) and fact.owner != fact.seat
        elif isinstance(fact, facts.ProjectClosed):
            initiators[fact.project] = fact.initiator
            counts["founder"][fact.initiator] += 1
            if (last := last_to_work.get(fact.project, fact.initiator)) != fact.initiator:
                counts["finisher"][last] += 1
            for seat, share in enumerate(fact.shares):
                counts["best"][seat] += share.best > 0
                counts["builder"][seat] += share.positions
                if share.positions and game.mode == "paper":
                    worked.add((seat, fact.project))
    counts["helper"].update(seat for seat, project in worked if initiators.get(project) != seat)
    return counts
