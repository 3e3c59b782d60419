"""Honours for what people did, spread over as many of a table's players as the facts allow."""

from collections import Counter
from collections.abc import Sequence

from workshop.box import AnyBox
from workshop.ids import PlayerId
from workshop.results import GameResults, Honour

MOST_A_TABLE = 6


def given(box: AnyBox, games: Sequence[GameResults]) -> tuple[Honour, ...]:
    """Awards honours, one to a player and one for a feat.

    Those who won nothing come first, for their best feat.
    """
    if box.feats is None:
        return ()
    finished = [game for game in games if game.finished]
    # Both by player. The rivals include bots, and below 0 a seat that nobody holds.
    earned: dict[str, Counter[PlayerId]] = {feat: Counter() for feat in box.feats.names}
    rivals: dict[str, Counter[int]] = {feat: Counter() for feat in box.feats.names}
    for game in finished:
        # Some deeds are no move, such as being dealt the commander's card.
        entrants = {each.player for each in game.entrants if each.played}
        for step, seat, feat in box.feats.deeds(game):
            stretch = game.stretch_at(step)
            earned[feat].update(entrants.intersection(stretch.people(seat)))
            rivals[feat].update(stretch.people(seat) or stretch.everyone(seat) or [-1 - (seat or 0)])
    best = {feat: max(counts.values(), default=0) for feat, counts in rivals.items()}
    winners = {each.player for game in finished if not game.level for each in game.winners}
    order = {each.player: each.seat for game in reversed(finished) for each in game.entrants}
    claims = [
        Honour(feat, player, n, all(n > m for rival, m in rivals[feat].items() if rival != player))
        for feat, counts in earned.items()
        for player, n in sorted(counts.items(), key=lambda count: order[count[0]])
    ]
    honours: list[Honour] = []
    for claim in sorted(claims, key=lambda claim: (claim.player in winners, -claim.n / best[claim.feat])):
        if all(claim.feat != each.feat and claim.player != each.player for each in honours):
            honours.append(claim)
    return tuple(honours[:MOST_A_TABLE])
