"""Playing a card, and what a finished trick does to the mission."""

from msgspec.structs import replace

from workshop.rules.expedition import facts
from workshop.rules.expedition.cards import playable
from workshop.rules.expedition.marks import order_tasks
from workshop.rules.expedition.moves import Play
from workshop.rules.expedition.state import State, Trick, with_item
from workshop.rules.game import Fact, Outcome
from workshop.rules.refusal import Refused


def play_moves(state: State, seat: int) -> list[Play]:
    if seat != state.turn:
        return []
    return [Play(seat, card) for card in playable(state.hands[seat], state.trick.cards)]


def play_card(state: State, move: Play) -> Outcome[State]:
    state.expect("play", seat=move.seat)
    hand = state.hands[move.seat]
    if move.card not in hand:
        raise Refused("expedition.refused.not_in_hand", card=move.card)
    if move.card not in playable(hand, state.trick.cards):
        raise Refused("expedition.refused.follow_suit", suit=state.trick.cards[0][0])
    hands = with_item(state.hands, move.seat, tuple(card for card in hand if card != move.card))
    trick = Trick(state.trick.leader, (*state.trick.cards, move.card))
    state = replace(state, hands=hands, trick=trick)
    happened: list[Fact] = [facts.CardPlayed(move.seat, move.card)]
    if len(trick.cards) == state.seats:
        state = _finish_trick(state, happened)
    if state.ending is not None:
        happened.append(state.ending)
    return Outcome(state, tuple(happened), revealed=True)


def _finish_trick(state: State, happened: list[Fact]) -> State:
    trick = state.trick
    winner = trick.winner
    happened.append(facts.TrickWon(winner, state.trick_number))
    tricks_won = with_item(state.tricks_won, winner, state.tricks_won[winner] + 1)
    state = replace(state, trick=Trick(winner), previous=trick, tricks_won=tricks_won)

    done = _tasks_done(state, trick)
    if isinstance(done, facts.MissionLost):
        return replace(state, ending=done)
    happened.extend(facts.TaskDone(winner, card) for card in done)
    tasks = tuple(replace(task, done=True) if task.card in done else task for task in state.tasks)
    state = replace(state, tasks=tasks)
    return replace(state, ending=_ending(state))


def _tasks_done(state: State, trick: Trick) -> tuple[str, ...] | facts.MissionLost:
    winner = trick.winner
    if winner == state.sidelined:
        return facts.MissionLost(state.mission, "sidelined_won", facts.SidelinedWon(winner))
    for task in state.tasks:
        if task.card in trick.cards and task.owner is not None and task.owner != winner:
            slip = facts.TaskTaken(task.card, task.owner, winner)
            return facts.MissionLost(state.mission, "task_taken", slip)
    order = order_tasks(state.tasks, trick.cards)
    return order if isinstance(order, tuple) else facts.MissionLost(state.mission, "out_of_order", order)


def _ending(state: State) -> facts.Ending | None:
    left = tuple(task.card for task in state.tasks if not task.done)
    if not left:
        return facts.MissionWon(state.mission)
    if not all(state.hands):
        return facts.MissionLost(state.mission, "out_of_cards", facts.OutOfCards(left))
    return None
