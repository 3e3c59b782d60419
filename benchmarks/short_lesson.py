"""How many minutes of play the 50-minute preset needs: python benchmarks/short_lesson.py [--tables N]

Tables of three play the starter projects. Turns take 132 s on average, each between half and one and a
half times that, and the lesson's own clock calls the last round. 90% of tables should close a project.
"""

from random import Random
from statistics import mean

import click

from workshop.bots.self_play import at_random
from workshop.games.village.bots.bot import beginner, suggest
from workshop.games.village.bots.study import BEGINNERS_TURN
from workshop.games.village.pack import standard_pack
from workshop.lesson.clock import last_round_is_due
from workshop.rules.game import Deal, LastRound
from workshop.rules.village.facts import ProjectClosed
from workshop.rules.village.game import Village
from workshop.rules.village.setup import Options

SEATS = 3
PLAYERS = {"bots": suggest, "beginners": beginner, "random": at_random}


def play_table(bot, minutes, seed):
    """How many projects closed before the clock reached zero, and the minute at which the game ended."""
    pack, dice = standard_pack(), Random(seed)
    game = Village(pack)
    state = game.begin(game.set_up(Deal(SEATS, seed, seed), Options(starter_projects=True))).state
    played, in_time = 0.0, 0
    while wait := game.awaited(state):
        if state.phase != "giving":
            turn = BEGINNERS_TURN * dice.uniform(0.5, 1.5)
            played += turn
            # The clock looks all the time, so the turn's last moment decides.
            if last_round_is_due(60 * minutes - played, game.pace(state), SEATS, played - turn, turn):
                state = game.play(state, LastRound()).state
        while (now := game.awaited(state)) and now.key == wait.key:
            outcome = game.play(state, bot(pack, game.view(state, now.seats[0]), (), str(dice.random())).move)
            state = outcome.state
            if played <= 60 * minutes:
                in_time += sum(isinstance(fact, ProjectClosed) for fact in outcome.happened)
    return in_time, played / 60


@click.command(help=__doc__)
@click.option("--tables", default=200, type=click.IntRange(1), show_default=True)
@click.option("--minutes", "lengths", multiple=True, default=(20, 24, 28, 32, 34, 36), show_default=True)
def main(tables, lengths):
    print("players    minutes  tables that close a project in time  projects  ends at minute")
    for name, bot in PLAYERS.items():
        for minutes in lengths:
            closed, ends = zip(*(play_table(bot, minutes, f"short/{n}") for n in range(tables)), strict=True)
            share = mean(map(bool, closed))
            print(f"{name:10} {minutes:7} {share:36.1%} {mean(closed):9.1f} {mean(ends):15.1f}", flush=True)


if __name__ == "__main__":
    main()
