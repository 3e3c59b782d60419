"""Why a move is suggested, in terms that its player can check. Each is a key in the translations."""

from workshop.games.expedition.bots.masks import ABOVE, NAMES, NUMBER, ROCKETS, SUIT_OF, lowest, playable
from workshop.games.expedition.bots.position import Position

Reason = tuple[str, dict[str, object]]


def for_pick(hand: int, task: int) -> str:
    if hand & task:
        return "expedition.hint.pick.held" if NUMBER[task] > 6 else "expedition.hint.pick.easiest"
    if hand & ABOVE[task]:
        return "expedition.hint.pick.higher"
    short = (hand & SUIT_OF[task]).bit_count() < 2
    return "expedition.hint.pick.rocket" if short and hand & ROCKETS else "expedition.hint.pick.easiest"


def for_card(position: Position, card: int) -> Reason:
    """Returns the reason for playing a card.

    `other` is the task that the reason is about, and `owner` is its owner.
    """
    key, task = _for_follow(position, card) if position.led else _for_lead(position, card)
    if playable(position.hands[position.turn], position.led) == card:
        key = "expedition.hint.play.only"
    details: dict[str, object] = {"card": NAMES[card], "suit": NAMES[card][0]}
    if task:
        details |= {"other": NAMES[task], "owner": position.goal.owner[task]}
    return key, details


def _for_lead(position: Position, card: int) -> tuple[str, int]:
    hand, mine = position.hands[position.turn], position.goal.owned[position.turn]
    due = position.goal.due(position.undone) & SUIT_OF[card]
    if card & position.undone:
        return "expedition.hint.lead.mine" if card & mine else "expedition.hint.lead.theirs", card
    if task := lowest(due & mine & ~hand & card - 1):
        return "expedition.hint.lead.draw", task
    if task := lowest(due & mine & hand):
        return "expedition.hint.lead.clear", task
    if (task := lowest(due & ~mine & ~hand)) and NUMBER[card] < 6:
        return "expedition.hint.lead.low", task
    if not position.undone & SUIT_OF[card]:
        return "expedition.hint.lead.safe", 0
    return "expedition.hint.play.best", 0


def _for_follow(position: Position, card: int) -> tuple[str, int]:
    seat, beats = position.turn, position.beats(card)
    if task := lowest(card & position.undone or position.trick & position.undone):
        owner = position.goal.owner[task]
        if owner == seat and beats:
            return "expedition.hint.follow.win", task
        if owner != seat and ((owner == position.winner and not beats) or position.to_play >> owner & 1):
            return "expedition.hint.follow.give" if card == task else "expedition.hint.follow.leave", task
    elif seat == position.goal.sidelined and not beats:
        return "expedition.hint.follow.sidelined", 0
    elif beats and position.goal.owned[seat] & position.undone:
        return "expedition.hint.follow.take_lead", 0
    elif not card & (SUIT_OF[position.led] | ROCKETS) and position.hands[seat] & SUIT_OF[card] == card:
        return "expedition.hint.follow.run_out", 0
    elif not beats:
        return "expedition.hint.follow.spare", 0
    return "expedition.hint.play.best", 0
