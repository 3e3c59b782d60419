"""How often a crew of bots wins, on unfiltered deals, and the CPU time that each decision takes."""

import math
import statistics
import time

import click

from workshop.games.expedition.bots.bot import suggest
from workshop.games.expedition.pack import standard_pack
from workshop.rules.expedition.deal import Setup
from workshop.rules.expedition.game import Expedition

GAME = Expedition(standard_pack())


def play(setup, times):
    """As in a room, the others may speak up before the awaited seat moves."""
    outcome = GAME.begin(setup)
    happened = [*outcome.happened]
    while (state := outcome.state).ending is None:
        for step in range(1, setup.seats + 1):
            view = GAME.view(state, (state.turn + step) % setup.seats)
            began = time.process_time()
            suggestion = suggest(GAME.pack, view, happened, setup.seed)
            if view.moves:
                times.append(time.process_time() - began)
            if suggestion:
                break
        outcome = GAME.play(state, suggestion.move)
        happened += outcome.happened
    return bool(GAME.result(state).winners)


def wilson(wins, games, z=1.96):
    """The 95% confidence interval of a win rate."""
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return [(wins + z * z / 2 + sign * spread) / (games + z * z) for sign in (-1, 1)]


@click.command(help=__doc__)
@click.option("--mission", "missions", multiple=True, default=[1, 4, 15], show_default=True)
@click.option("--seats", default=4, show_default=True)
@click.option("--games", default=200, show_default=True)
@click.option("--seed", default="benchmark", show_default=True)
def main(missions, seats, games, seed):
    for mission in missions:
        times = []
        setups = [Setup(seats=seats, seed=f"{seed}/{mission}/{n}", mission=mission) for n in range(games)]
        wins = sum(play(setup, times) for setup in setups)
        low, high = wilson(wins, games)
        click.echo(
            f"mission {mission}: won {wins} of {games}, {wins / games:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}); "
            f"a decision takes {statistics.mean(times) * 1000:.0f} ms, {max(times) * 1000:.0f} ms at worst; "
            f"a game {sum(times) / games:.2f} s"
        )


if __name__ == "__main__":
    main()
