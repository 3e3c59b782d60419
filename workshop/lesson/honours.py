"""Honours for what people did, spread over as many of a table's players as the facts allow."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from workshop.box import AnyBox
from workshop.lesson.model import Lineup
from workshop.results import GameResults, Honour

MOST_A_TABLE = 6


def given(box: AnyBox, played: Sequence[tuple[Lineup, GameResults]]) -> tuple[Honour, ...]:
    """One to a player and one for a feat. Those who won nothing come first, each for what they did best."""
    if box.feats is None:
        return ()
    ended = [(lineup, game) for lineup, game in played if game.result.over]
    earned: dict[str, Counter[int]] = defaultdict(Counter)  # by player
    rivals: dict[str, Counter[int]] = defaultdict(Counter)  # bots too, and below 0 a seat that nobody holds
    for lineup, game in ended:
        for feat, counts in box.feats(game).items():
            for seat, holders in enumerate(lineup.holders):
                rivals[feat].update({id: counts.get(seat, 0) for id in holders or [-1 - seat]})
            for entrant in game.entrants:
                # The facts do not say which of a seat's moves were a bot's.
                if not (entrant.bot or lineup.bot_moves.get(entrant.seat)):
                    earned[feat][entrant.player] += counts.get(entrant.seat, 0)
    best = {feat: max(counts.values()) for feat, counts in rivals.items()}
    winners = {each.player for _, game in ended if not game.level for each in game.winners}
    claims = [
        Honour(feat, player, n, n >= best[feat])
        for feat in best
        for player, n in earned[feat].items()
        if n > 0
    ]
    honours: list[Honour] = []
    for claim in sorted(claims, key=lambda claim: (claim.player in winners, -claim.n / best[claim.feat])):
        if all(claim.feat != each.feat and claim.player != each.player for each in honours):
            honours.append(claim)
    return tuple(honours[:MOST_A_TABLE])
