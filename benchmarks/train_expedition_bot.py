"""Learns the Expedition bot's habits by self-play, and rewrites its habits.json.

It is policy gradient: each deal is played several times with choices drawn from a softmax of their
scores, and the traits chosen in the better games gain weight. It goes on from the present weights.
"""

import json
import math
import random
from collections import Counter, defaultdict
from pathlib import Path

import click

from workshop.games.expedition.bots import habits
from workshop.games.expedition.bots.goal import Goal
from workshop.games.expedition.bots.masks import NAMES, ROCKETS, highest
from workshop.games.expedition.bots.position import Position
from workshop.games.expedition.pack import standard_pack

FILE = Path(habits.__file__).with_suffix(".json")
GAMES_A_DEAL = 6
DEALS_A_STEP = 8


def random_game(mission, seats, chance):
    """Deals, and gives a function that plays the deal out. Tasks are picked, whatever the mission says."""
    cards = chance.sample(list(NAMES), len(NAMES))
    hands = [sum(cards[seat::seats]) for seat in range(seats)]
    tasks = chance.sample([card for card in NAMES if not card & ROCKETS], mission.tasks)
    marks = dict(zip(tasks, mission.marks, strict=False))
    commander = next(seat for seat, hand in enumerate(hands) if hand & highest(ROCKETS))
    able = [(commander + step) % seats for step in range(seats)]
    sidelined = able.pop() if "sideline" in mission.rules else None
    if "solo" in mission.rules:
        able = [chance.choice(able[1:])]

    def play(choose):
        owned = habits.pick_rest(hands, [0] * seats, sum(tasks), marks, able, choose)
        position = Position.begin(Goal(owned, marks, sidelined), hands, commander, mission.rules)
        habits.play_out(position, choose)
        return position

    return play


def explore(play, chance):
    """One game's worth, and how each weight bears on the log of its probability."""
    slope = defaultdict(float)

    def choose(choices):
        if len(choices) == 1:
            return next(iter(choices))
        odds = habits.odds(choices)
        (chosen,) = chance.choices(list(odds), list(odds.values()))
        for card, share in odds.items():
            if abs(pull := (card == chosen) - share) > 0.01:
                for trait in choices[card]:
                    slope[trait] += pull
        return chosen

    return habits.worth(play(choose)), slope


def gradient(missions, chance):
    total = defaultdict(float)
    for _ in range(DEALS_A_STEP):
        play = random_game(chance.choice(missions), chance.choice([3, 4, 4, 5]), chance)
        games = [explore(play, chance) for _ in range(GAMES_A_DEAL)]
        usual = sum(worth for worth, _ in games) / GAMES_A_DEAL
        for worth, slope in games:
            if worth != usual:
                for trait, pull in slope.items():
                    total[trait] += (worth - usual) * pull
    return total


def report(pack):
    rates = []
    for number in (1, 4, 15, 23):
        chance = random.Random(number)
        wins = sum(random_game(pack.mission(number), 4, chance)(habits.by_habit).won for _ in range(500))
        rates.append(f"mission {number}: {wins / 500:.0%}")
    click.echo("habits alone, " + ", ".join(rates))


def save(weights):
    rows = sorted(
        json.dumps([*(int(part) if isinstance(part, bool) else part for part in trait), round(weight, 2)])
        for trait, weight in weights.items()
        if abs(weight) >= 0.05
    )
    FILE.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")


@click.command(help=__doc__)
@click.option("--games", default=200_000, show_default=True)
@click.option("--rate", default=0.3, show_default=True, help="AdaGrad's step size.")
@click.option("--seed", default="train", show_default=True)
def main(games, rate, seed):
    pack, chance = standard_pack(), random.Random(seed)
    missions = [mission for mission in pack.missions if mission.tasks <= 6]
    weights, squares = habits.weights(), Counter()
    for _ in range(games // (GAMES_A_DEAL * DEALS_A_STEP)):
        for trait, pull in gradient(missions, chance).items():
            squares[trait] += pull * pull
            weights[trait] = weights.get(trait, 0) + rate * pull / math.sqrt(1 + squares[trait])
    save(weights)
    report(pack)


if __name__ == "__main__":
    main()
