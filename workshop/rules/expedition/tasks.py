"""How tasks get their owners: the sideline, picks, answers, assignments and the hand-over."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from workshop.rules.expedition import facts
from workshop.rules.expedition.missions import HAND_OVER_FROM, HAND_OVER_SEATS, has_hand_over
from workshop.rules.expedition.moves import Answer, Assign, HandOver, Pick, Sideline
from workshop.rules.expedition.state import State, with_item
from workshop.rules.game import Fact, Outcome, SeatMove
from workshop.rules.refusal import Refused


def unowned(state: State) -> tuple[str, ...]:
    return tuple(task.card for task in state.tasks if task.owner is None)


def face_up(state: State) -> int:
    """Counts how many of the tasks, in the order drawn, have been turned up."""
    if "solo" in state.rules:
        return state.tasks_owned
    if "assign" in state.rules:
        return state.tasks_owned + (state.phase == "assign")
    return len(state.tasks)


def turned_up(state: State) -> tuple[Fact, ...]:
    """Returns the fact that turns up the task which the commander must now assign, if there is one."""
    return (facts.TaskTurnedUp(unowned(state)[0]),) if state.phase == "assign" else ()


def assignees(state: State) -> list[int]:
    """Returns whom the commander may choose, from the commander on."""
    if state.phase == "solo":
        return state.able[1:]
    owners = [task.owner for task in state.tasks]
    fewest = min(map(owners.count, state.able))
    return [seat for seat in state.able if owners.count(seat) == fewest]


def hand_over_open(state: State) -> bool:
    return (
        has_hand_over(state.mission, state.rules, state.seats)
        and not (state.handed_over or state.previous or state.trick.cards)
        and state.phase == "play"
    )


def sharing_moves(state: State, seat: int) -> Iterator[SeatMove]:
    """Yields a seat's moves until every task has an owner."""
    phase, my_turn = state.phase, seat == state.turn
    if phase == "sideline" and my_turn:
        yield from (Sideline(seat, to) for to in state.able[1:])
    elif phase == "pick" and my_turn:
        yield from (Pick(seat, card) for card in unowned(state))
    elif phase in ("assign", "solo"):
        if my_turn:
            yield from (Assign(seat, to) for to in assignees(state))
        if phase == "assign" or not my_turn:
            yield from (Answer(seat, yes) for yes in (True, False) if yes != state.answers[seat])


def hand_over_moves(state: State, seat: int) -> list[HandOver]:
    if not hand_over_open(state):
        return []
    mine = [task.card for task in state.tasks if task.owner == seat]
    return [HandOver(seat, card, to) for card in mine for to in state.able if to != seat]


def sideline(state: State, move: Sideline) -> Outcome[State]:
    state.expect("sideline", seat=move.seat)
    if move.to == move.seat:
        raise Refused("expedition.refused.sideline_self")
    state = replace(state, sidelined=move.to)
    next_task = turned_up(state)
    return Outcome(state, (facts.Sidelined(move.to), *next_task), revealed=bool(next_task))


def pick(state: State, move: Pick) -> Outcome[State]:
    if state.phase == "pick" and move.seat == state.sidelined:
        raise Refused("expedition.refused.sidelined", seat=move.seat)
    state.expect("pick", seat=move.seat)
    task = next((task for task in state.tasks if task.card == move.card), None)
    if task is None:
        raise Refused("expedition.refused.not_a_task", card=move.card)
    if task.owner is not None:
        raise Refused("expedition.refused.already_picked", card=move.card, owner=task.owner)
    return Outcome(_give(state, [move.card], move.seat), (facts.TaskPicked(move.seat, move.card),))


def answer(state: State, move: Answer) -> Outcome[State]:
    state.expect("assign", "solo")
    if state.phase == "solo" and move.seat == state.commander:
        raise Refused("expedition.refused.solo_self")
    if state.answers[move.seat] == move.yes:
        raise Refused("expedition.refused.same_answer")
    state = replace(state, answers=with_item(state.answers, move.seat, move.yes))
    return Outcome(state, (facts.Answered(move.seat, move.yes),))


def assign(state: State, move: Assign) -> Outcome[State]:
    state.expect("assign", "solo", seat=move.seat)
    solo = state.phase == "solo"
    if move.to == state.sidelined:
        raise Refused("expedition.refused.sidelined", seat=move.to)
    if solo and move.to == move.seat:
        raise Refused("expedition.refused.solo_self")
    if move.to not in assignees(state):
        raise Refused("expedition.refused.not_fewest", seat=move.to, seats=assignees(state))
    cards = unowned(state) if solo else unowned(state)[:1]
    state = replace(_give(state, cards, move.to), answers=(None,) * state.seats)
    return Outcome(state, (facts.Assigned(move.to, cards), *turned_up(state)), revealed=True)


def hand_over(state: State, move: HandOver) -> Outcome[State]:
    if not has_hand_over(state.mission, state.rules, state.seats):
        raise Refused("expedition.refused.no_hand_over", players=HAND_OVER_SEATS, n=HAND_OVER_FROM)
    state.expect("play")
    if state.handed_over:
        raise Refused("expedition.refused.hand_over_used")
    if not hand_over_open(state):
        raise Refused("expedition.refused.hand_over_late")
    if not any(task.card == move.card and task.owner == move.seat for task in state.tasks):
        raise Refused("expedition.refused.not_your_task", card=move.card)
    if move.to == move.seat:
        raise Refused("expedition.refused.hand_over_self")
    if move.to == state.sidelined:
        raise Refused("expedition.refused.sidelined", seat=move.to)
    state = replace(_give(state, [move.card], move.to), handed_over=True)
    return Outcome(state, (facts.HandedOver(move.seat, move.card, move.to),))


def _give(state: State, cards: Collection[str], seat: int) -> State:
    tasks = tuple(replace(task, owner=seat) if task.card in cards else task for task in state.tasks)
    return replace(state, tasks=tasks)
