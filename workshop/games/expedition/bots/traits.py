"""What a player can notice about each choice, from their own hand and what is public.

A trait is a name and a few small values. habits.py gives each a weight, and a choice scores their sum.
A change here needs new weights: run benchmarks/train_expedition_bot.py.
"""

from collections.abc import Mapping, Sequence

from workshop.games.expedition.bots.masks import (
    ABOVE,
    BELOW,
    NUMBER,
    ROCKETS,
    SUIT_OF,
    SUITS,
    each,
    highest,
    lowest,
)
from workshop.games.expedition.bots.position import Position

Trait = tuple[str | int, ...]
Choices = dict[int, list[Trait]]  # by card
WAIT = 0  # the choice of keeping one's signal for later

# A count, up to the largest that still makes a difference.
TO_2, TO_3, TO_4 = (tuple(min(count, most) for count in range(41)) for most in (2, 3, 4))


def picks(hand: int, open_tasks: int, mine: int, taken: int, marks: Mapping[int, str]) -> Choices:
    rockets = TO_2[(hand & ROCKETS).bit_count()]
    commander = hand > highest(ROCKETS)
    choices: Choices = {}
    for task in each(open_tasks):
        cards = hand & SUIT_OF[task]
        held, length = bool(hand & task), TO_4[cards.bit_count()]
        over, top = TO_2[(cards & ABOVE[task]).bit_count()], NUMBER.get(highest(cards), 0)
        choices[task] = [
            ("pick number", held, NUMBER[task], over),
            ("pick top", held, top, over > 0),
            ("pick length", held, length, over > 0, NUMBER[task] // 4),
            ("pick rockets", held, rockets, length, over > 0),
            ("pick mark", marks.get(task, "none"), commander),
            ("pick company", held, bool(mine & SUIT_OF[task]), bool(taken & ~mine & SUIT_OF[task]), over),
        ]
    return choices


def signals(position: Position, seat: int) -> Choices:
    hand, goal = position.hands[seat], position.goal
    mine, unseen = goal.owned[seat] & position.undone, position.unplayed & ~hand
    leads, due = seat == position.turn, goal.due(position.undone)
    choices: Choices = {WAIT: [("wait", leads, bool(mine), TO_3[position.signals_from - position.left])]}
    for card, kind in position.signals(seat):
        if tasks := position.undone & SUIT_OF[card]:
            higher = TO_3[(unseen & ABOVE[card]).bit_count()]
            traits = choices[card] = []
            for task in each(tasks):
                about = bool(task & mine), bool(task & hand), (card > task) - (card < task)
                traits += ("show", *about, kind, higher), ("show when", *about, leads, bool(task & due))
    return choices


def leads(position: Position) -> Choices:
    seat, goal = position.turn, position.goal
    hand = position.hands[seat]
    unseen, due = position.unplayed & ~hand, goal.due(position.undone)
    mine = goal.owned[seat] & position.undone
    needs = _needs(mine & due, hand, unseen)
    waiting = bool(hand & due & ~mine)
    choices: Choices = {}
    for suit in SUITS:
        if not (cards := hand & suit):
            continue
        length, out = TO_4[cards.bit_count()], (unseen & suit).bit_count()
        tasks = _tasks(position, suit, due)
        void = _voids(position, unseen & suit, mine)
        for card in each(cards):
            higher = TO_4[(unseen & ABOVE[card]).bit_count()]
            kind = "rocket" if suit == ROCKETS else "tasks" if tasks else "plain"
            traits = choices[card] = [
                ("lead", kind, needs, waiting, higher),
                ("lead length", kind, needs, length, TO_4[out // 2]),
                ("lead void", kind, void, needs > 0, higher > 0),
            ]
            if goal.sidelined is not None:
                traits.append(("lead sideline", kind, higher, bool(unseen & ROCKETS)))
            for task, owner, where, is_due in tasks:
                side = (card > task) - (card < task)
                if owner == seat:
                    lower = TO_4[(unseen & BELOW[card]).bit_count()]
                    traits += (
                        ("lead for me", where, is_due, side, higher),
                        ("lead for me under", where, is_due, side, lower, higher > 0),
                        ("lead for me length", where, side, length, void > 0),
                    )
                else:
                    cover = _cover(position, owner, max(card, task), unseen)
                    traits += (
                        ("lead for other", where, is_due, side, cover),
                        ("lead for other height", where, side, higher),
                        ("lead for other length", where, is_due, side, length),
                    )
    return choices


def follows(position: Position, cards: int) -> Choices:
    seat, goal = position.turn, position.goal
    hand = position.hands[seat]
    unseen, due = position.unplayed & ~hand, goal.due(position.undone)
    mine = goal.owned[seat] & position.undone
    needs = _needs(mine & due, hand, unseen)
    waiting = bool(hand & position.undone & ~mine)
    later = position.to_play ^ 1 << seat
    led = SUIT_OF[position.led]
    winner_needs = bool(goal.owned[position.winner] & due)
    coming = [] if position.trick & position.undone or not later else _tasks(position, led & unseen, due)
    choices: Choices = {}
    for suit in SUITS:
        if not cards & suit:
            continue
        length, tasks = TO_4[(hand & suit).bit_count()], _tasks(position, suit & position.unplayed, due)
        role = ("follow" if suit == led else "discard") + (" rocket" if suit == ROCKETS else "")
        for card in each(cards & suit):
            beats = position.beats(card)
            higher = TO_4[(unseen & ABOVE[card]).bit_count()]
            traits = choices[card] = [(role, "height", bool(mine), higher, bool(tasks))]
            if suit != led:
                traits.append((role, "length", bool(mine), waiting, length, bool(tasks)))
            if (position.trick | card) & position.undone:
                traits += _stakes(position, card, beats, later, unseen)
            else:
                traits.append(
                    (role, "free", beats, needs, winner_needs, bool(later), bool(hand & due & ~mine))
                )
            if goal.sidelined is not None:
                place = _place(position, goal.sidelined, later)
                traits.append(("sideline", role, place, beats, higher, bool(later)))
            for _, owner, where, is_due in coming:
                traits.append(
                    ("may come", _place(position, owner, later), where, is_due, beats, beats and higher)
                )
            for task, owner, where, _ in tasks:
                side = (card > task) - (card < task)
                traits += (
                    (role, "keep", owner == seat, where, side, higher),
                    (role, "keep length", owner == seat, where, side, length),
                )
    return choices


def _stakes(position: Position, card: int, beats: bool, later: int, unseen: int) -> Sequence[Trait]:
    """Returns traits for how safe the trick's tasks are once `card` is in it."""
    goal, tasks = position.goal, (position.trick | card) & position.undone
    best, winner = (card, position.turn) if beats else (position.best, position.winner)
    owner, adds = goal.owner[lowest(tasks)], bool(card & tasks)
    risks = not position.trick & tasks  # with this card, the trick begins to matter
    if tasks & ~goal.owned[owner] or (owner != winner and not later >> owner & 1):
        return [("loses",)]
    if not goal.in_order(tasks, position.undone):
        return [("out of order", bool(later))]
    if owner != winner:
        cover = _cover(position, owner, best, unseen)
        return ("awaits", risks, adds, cover), (
            "awaits over",
            risks,
            beats,
            NUMBER[best] // 2,
            best >= lowest(ROCKETS),
        )
    if not later or best & ROCKETS:
        return [("safe", adds, bool(later))]
    higher, lower = TO_3[(unseen & ABOVE[best]).bit_count()], TO_4[(unseen & BELOW[best]).bit_count()]
    return [("holds", risks, higher, higher and lower, TO_2[later.bit_count()])]


def _tasks(position: Position, cards: int, due: int) -> list[tuple[int, int, str, bool]]:
    """Lists the undone tasks among `cards`, each with its owner, its known place and whether it is due."""
    found = []
    for task in each(cards & position.undone):
        owner = position.goal.owner[task]
        if task & position.hands[position.turn]:
            where = "here"
        elif task == position.shown[owner]:
            where = "owner"
        elif task in position.shown:
            alone = position.possible[position.shown.index(task)] & position.unplayed & SUIT_OF[task] == task
            where = "alone" if alone else "shown"
        else:
            where = "unseen"
        found.append((task, owner, where, bool(task & due)))
    return found


def _cover(position: Position, owner: int, card: int, unseen: int) -> str | int:
    """Returns what is known of an owner's power to beat `card`, or else how many cards could."""
    possible = position.possible[owner] & unseen
    if position.shown[owner] & possible & (ABOVE[card] | card):
        return "sure"
    if not possible & SUIT_OF[position.led or card]:
        return "void" if possible & ROCKETS else "out"
    return TO_4[(possible & (ABOVE[card] | card)).bit_count()]


def _needs(tasks: int, hand: int, unseen: int) -> int:
    """Returns 0 with no task due, 1 with one, 2 if the hand could lead a sure winner for it."""
    for task in each(tasks):
        card = task & hand or highest(hand & ABOVE[task])
        if card and not unseen & ABOVE[card]:
            return 2
    return bool(tasks)


def _voids(position: Position, cards: int, mine: int) -> int:
    """Returns 1 if another player has none of `cards`, 2 if they have tasks, 3 if they show one of mine."""
    void = 0
    for seat, possible in enumerate(position.possible):
        if seat != position.turn and not possible & cards:
            void = max(
                void,
                3 if position.shown[seat] & mine else 1 + bool(position.goal.owned[seat] & position.undone),
            )
    return void


def _place(position: Position, seat: int, later: int) -> str:
    if seat == position.turn:
        return "me"
    return "winning" if seat == position.winner else "later" if later >> seat & 1 else "beaten"
