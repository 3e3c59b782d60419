"""The Expedition's bot. It sees one seat's view and the public facts, and counts its work, never the time."""

from collections.abc import Sequence
from random import Random

from workshop.box.bots import Suggestion
from workshop.games.expedition.bots import habits, reasons, sharing, traits, trials
from workshop.games.expedition.bots.masks import NAMES, SUIT_OF, lowest
from workshop.games.expedition.bots.memory import Hands, Memory
from workshop.games.expedition.bots.position import Position
from workshop.rules.expedition.missions import Pack
from workshop.rules.expedition.moves import Assign, HandOver, Play, Signal
from workshop.rules.expedition.view import View
from workshop.rules.game import Fact


def suggest(pack: Pack, view: View, happened: Sequence[Fact], seed: str) -> Suggestion | None:
    if view.seat is None or not view.moves:
        return None
    memory = Memory(view, view.seat, happened)
    chance = Random(f"{seed}/{view.seat}/{len(happened)}")
    match view.public.phase:
        case "sideline":
            return sharing.sideline(memory)
        case "pick":
            return sharing.pick(memory, chance)
        case "assign" | "solo":
            assigns = [move for move in view.moves if isinstance(move, Assign)]
            return sharing.assign(memory, assigns, chance) if assigns else sharing.answer(memory, chance)
    if any(isinstance(move, Signal) for move in view.moves) and (signal := _signal(memory)):
        return signal
    hand_overs = [move for move in view.moves if isinstance(move, HandOver)]
    if hand_overs and (hand_over := sharing.hand_over(memory, hand_overs, chance)):
        return hand_over
    return _play(memory, chance) if view.public.turn == view.seat else None


def _signal(memory: Memory) -> Suggestion | None:
    position = memory.position
    card = habits.by_habit(traits.signals(position, memory.seat))
    if card == traits.WAIT:
        return None
    move = Signal(memory.seat, NAMES[card])
    if card & position.undone:
        return Suggestion(move, "expedition.hint.signal.task", {"card": move.card})
    details: dict[str, object] = {"card": move.card, "other": NAMES[lowest(position.undone & SUIT_OF[card])]}
    return Suggestion(move, "expedition.hint.signal.suit", details)


def _play(memory: Memory, chance: Random) -> Suggestion:
    def playing(card: int, hands: Hands) -> Position:
        position = memory.position.with_hands(hands)
        position.play(card)
        return position

    card = trials.best(memory, trials.shortlist(habits.card_choices(memory.position)), playing, chance)
    return Suggestion(Play(memory.seat, NAMES[card]), *reasons.for_card(memory.position, card))
