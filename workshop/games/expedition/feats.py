"""What the Expedition gives honours for. A paper crew's facts name no seat, so it has none."""

from collections import Counter

from workshop.results import GameResults
from workshop.rules.expedition import facts


def feats(game: GameResults) -> dict[str, Counter[int]]:
    happened = game.happened
    if_won = happened if game.result.winners else []
    return {
        "tasks": Counter(fact.seat for fact in happened if isinstance(fact, facts.TaskDone)),
        "commander": Counter(fact.seat for fact in if_won if isinstance(fact, facts.CommanderFound)),
        "signals": Counter(fact.seat for fact in happened if isinstance(fact, facts.Signalled)),
        "volunteer": Counter(fact.seat for fact in happened if isinstance(fact, facts.TaskPicked)),
        "tricks": Counter(fact.seat for fact in happened if isinstance(fact, facts.TrickWon)),
    }
