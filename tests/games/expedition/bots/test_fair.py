import pickle
from random import Random

import pytest
from msgspec.structs import replace

from tests.games.expedition.bots.games import GAME, after, begin, won
from workshop.games.expedition.bots.fair import fair_seed, winning_game
from workshop.rules.expedition.game import Options
from workshop.rules.expedition.missions import Pack
from workshop.rules.game import Deal


@pytest.mark.parametrize("seats", GAME.seats)
@pytest.mark.parametrize("mission", [1, 18, 26, 36, 40])
def test_a_fair_deal_can_be_shared_out_and_won(mission, seats):
    seed = fair_seed(GAME.pack, Options(), Deal(seats, "own", "shared", mission))
    opening = begin(mission, seats, seed)
    assert won(after(opening, winning_game(GAME, opening, Random(seed))))


def test_deals_again_only_when_it_must():
    seeds = {own: fair_seed(GAME.pack, Options(), Deal(4, own, "", 38)) for own in map(str, range(6))}
    redealt = [own for own, seed in seeds.items() if seed != own]
    assert 0 < len(redealt) < len(seeds)
    assert len(set(seeds.values())) == len(seeds)
    assert not any(winning_game(GAME, begin(38, 4, own), Random(own)) for own in redealt)


def test_tables_that_share_a_deal_share_its_fair_seed():
    in_a_worker = pickle.loads(pickle.dumps(fair_seed))
    seeds = {in_a_worker(GAME.pack, Options(same_deal=True), Deal(4, own, "shared", 38)) for own in "ab"}
    assert len(seeds) == 1
    assert seeds.pop().startswith("shared")


def test_gives_up_on_a_mission_that_cannot_be_won():
    pack = Pack((replace(GAME.pack.mission(1), tasks=36),))
    assert fair_seed(pack, Options(), Deal(5, "own", "shared", 1)) is None
