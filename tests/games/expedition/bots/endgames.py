"""Small random endgames, with every kind of mark and rule."""

from msgspec.structs import replace

from tests.games.expedition.bots.games import after, begin, deciding_moves
from workshop.rules.expedition.cards import CARDS, in_order, tricks_for
from workshop.rules.expedition.marks import Task
from workshop.rules.expedition.state import Trick

MARKS = ["", "", "", "1", "1 2", "2", "last", "1 last", "> >>", "> >> >>>", "2 > >>", "1 2 3", "3 last"]


def endgame(chance, seats, tricks):
    """Few suits make for long ones, in which the order of the cards matters."""
    size = seats * tricks + len(CARDS) % seats
    colours = chance.sample("BGYP", chance.randint(2, 4))
    cards = chance.sample([card for card in CARDS if card[0] in (*colours, "R")], size)
    hands = [in_order(cards[seat::seats]) for seat in range(seats)]
    chance.shuffle(hands)
    sidelined = chance.choice([None, None, None, chance.randrange(seats)])
    able = [seat for seat in range(seats) if seat != sidelined]
    marks = chance.choice(MARKS).split()
    fewest = max([len(marks), 1, *(int(mark) + ("last" in marks) for mark in marks if mark.isdigit())])
    coloured = [card for card in cards if card[0] != "R"]
    drawn = chance.sample(coloured, fewest + chance.randint(0, 2))
    owners = chance.sample(able, chance.randint(1, len(able)))
    state = replace(
        begin(chance.choice([1, 15]), seats),  # with 5 seats, mission 15 has a hand-over
        hands=tuple(hands),
        tasks=tuple(
            Task(card, marks[place] if place < len(marks) else None, chance.choice(owners))
            for place, card in enumerate(drawn)
        ),
        sidelined=sidelined,
        tricks_won=(tricks_for(seats) - tricks, *[0] * (seats - 1)),
        trick=Trick(chance.randrange(seats)),
    )
    for _ in range(chance.choice([0, 0, chance.randrange(seats + 2)])):
        if state.ending is None:
            state = after(state, [chance.choice(deciding_moves(state))])
    return state
