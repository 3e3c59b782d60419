"""The CPU time of one Expedition move and the five views that follow it, over games of random moves."""

from random import Random
from time import process_time

from workshop.games.expedition.pack import standard_pack
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.game import Expedition

GAMES = 400
SEATS = 5


def main() -> None:
    game, random = Expedition(standard_pack()), Random(1)
    played, spent = 0, 0.0
    for number in range(GAMES):
        state = game.begin(Setup(seats=SEATS, seed=str(number), mission=number % game.levels + 1)).state
        while moves := game.legal_moves(state):
            move, start = random.choice(moves), process_time()
            state = game.play(state, move).state
            for seat in range(SEATS):
                game.view(state, seat)
            spent += process_time() - start
            played += 1
    print(f"{spent / played * 1000:.2f} ms a move with {SEATS} views, over {played} moves")


if __name__ == "__main__":
    main()
