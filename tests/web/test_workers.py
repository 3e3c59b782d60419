import os
import time

import psutil
import pytest

from tests.clients import LESSON, Facilitator, Phone
from workshop.rules.refusal import Refused
from workshop.web.workers import Workers


@pytest.mark.parametrize(("function", "argument", "seconds"), [(os._exit, 1, 60), (time.sleep, 600, 0.1)])
def test_a_worker_that_crashes_or_hangs_is_replaced(function, argument, seconds):
    workers = Workers(1)
    before = workers.run(os.getpid, seconds=60)
    with pytest.raises(Refused, match=r"worker\.failed"):
        workers.run(function, argument, seconds=seconds)
    assert workers.run(os.getpid, seconds=60) not in (before, os.getpid())
    workers.stop()


def wait_for_moves(server, code, count):
    deadline = time.monotonic() + 60
    while (moves := sum(len(match.moves) for match in server.room(code).matches.values())) < count:
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return moves


def test_bots_play_on_when_their_worker_is_killed_and_it_dies_with_the_server(server):
    facilitator = Facilitator(server)
    code = facilitator.create(game="expedition", fair_deals=True)
    for _ in range(3):
        facilitator.do("tables/1/bot")
    facilitator.do("stage", stage="play")
    moves = wait_for_moves(server, code, 1)
    own = psutil.Process(server.process.pid)
    (worker,) = [child for child in own.children() if "spawn_main" in " ".join(child.cmdline())]
    worker.kill()
    wait_for_moves(server, code, moves + 3)
    children = own.children()
    server.kill()
    _, left = psutil.wait_procs(children, timeout=2)
    assert [child for child in left if child.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("game", ["village", "expedition"])
def test_a_hint_is_a_legal_move_with_a_reason_if_hints_are_allowed(server, game):
    facilitator = Facilitator(server)
    code = facilitator.create(game=game)
    phones = [Phone(server).join(code, name) for name in "ABC"]
    facilitator.do("stage", stage="play")
    (match,) = server.room(code).matches.values()
    phone = phones[match.wait.seats[0]]
    assert phone.ask("hint").text == "Hints are off in this lesson."
    facilitator.do("settings", **LESSON | {"game": game, "hints": True})
    hint = phone.ask("hint")
    assert len(hint.text.split()) > 3
    assert phone.tap(move=hint.headers["Workshop-Move"]).status_code == 204
