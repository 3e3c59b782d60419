"""How strong the Village's bot is, and how long it thinks: python benchmarks/village_bots.py [--games N]

Four bots should close 8 projects in a median of 9 rounds or fewer, and one bot should beat three random
players in 90% of games, at under 1 s a move. The lone bot takes each seat in turn, and a shared win
counts as a loss.
"""

import time
from statistics import mean, median

import click

from workshop.bots.self_play import at_random, self_play
from workshop.games.village.bots.bot import beginner, suggest
from workshop.games.village.pack import standard_pack
from workshop.rules.village.game import Village
from workshop.rules.village.setup import Setup


@click.command(help=__doc__)
@click.option("--games", default=200, type=click.IntRange(1), show_default=True)
def main(games):
    pack, thinking = standard_pack(), []

    def timed(*question):
        began = time.process_time()
        answer = suggest(*question)
        thinking.append(1000 * (time.process_time() - began))
        return answer

    def play(number, bots, **limit):
        return self_play(Village(pack), pack, Setup(seats=len(bots), seed=f"bench/{number}"), bots, **limit)

    rounds = [play(number, [timed] * 4).state.tally.round for number in range(games)]
    print(
        f"Four bots close 8 projects in a median of {median(rounds):g} rounds ({min(rounds)}-{max(rounds)})"
    )

    won = 0
    for number in range(games):
        bots = [timed if seat == number % 4 else at_random for seat in range(4)]
        won += play(number, bots).state.tally.winners == (number % 4,)
    print(f"One bot beats three random players in {won} of {games} games ({won / games:.1%})")
    print(f"A move takes {mean(thinking):.2f} ms of CPU on average, and {max(thinking):.1f} ms at most")

    closed = [len(play(number, [beginner] * 5, rounds=5).state.tally.closed) for number in range(games)]
    print(f"The forecasts' five beginners close {mean(closed):.1f} projects in 5 rounds (55 minutes)")


if __name__ == "__main__":
    main()
