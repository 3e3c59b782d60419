import contextlib
import os
import subprocess
import sys
import threading
import time

import gevent
import psutil
import pytest

from tests import forks
from tests.clients import LESSON, Facilitator, Phone
from workshop.catalog import BOXES
from workshop.rules.refusal import Refused
from workshop.storage.opening import sole_use
from workshop.web.addresses import Network
from workshop.web.services import Services
from workshop.web.workers import CAN_WAIT, Workers


@pytest.fixture(autouse=True)
def new_interpreters(monkeypatch):
    """These tests are about the workers themselves, so they start as they do on a laptop."""
    monkeypatch.setattr(forks, "possible", lambda: False)


@pytest.mark.parametrize(("function", "argument", "seconds"), [(os._exit, 1, 60), (time.sleep, 600, 0.1)])
def test_a_worker_that_crashes_or_hangs_is_replaced(function, argument, seconds):
    workers = Workers(1)
    before = workers.run(os.getpid, seconds=60)
    with pytest.raises(Refused, match=r"worker\.failed"):
        workers.run(function, argument, seconds=seconds)
    assert workers.run(os.getpid, seconds=60) not in (before, os.getpid())
    workers.stop()


@pytest.fixture
def workers():
    workers = Workers(1)
    yield workers
    workers.stop()


def test_an_error_comes_back_with_its_traceback_and_costs_no_worker(workers):
    before = workers.run(os.getpid, seconds=60)
    with pytest.raises(ZeroDivisionError, match="In another process"):
        workers.run(divmod, 1, 0, seconds=60)
    for unsendable in ((abs, threading.Lock()), (threading.Lock,)):
        with pytest.raises(TypeError, match="pickle"):
            workers.run(*unsendable, seconds=60)
    assert workers.run(os.getpid, seconds=60) == before


def assert_ended(*processes):
    deadline = time.monotonic() + 20
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, process
                gevent.sleep(0.02)


def test_a_worker_killed_while_idle_does_not_fail_the_next_job(workers):
    psutil.Process(killed := workers.run(os.getpid, seconds=60)).kill()
    assert workers.run(os.getpid, seconds=60) != killed


def test_an_idle_worker_ends_but_a_busy_one_does_not():
    workers = Workers(1, CAN_WAIT, longest_idle=0.2)
    first = psutil.Process(workers.run(os.getpid, seconds=60))
    workers.run(time.sleep, 0.4, seconds=60)
    assert workers.run(os.getpid, seconds=60) == first.pid
    assert_ended(first)
    assert workers.run(abs, -1, seconds=60) == 1
    workers.stop()


SLEEPER = (os.P_NOWAIT, sys.executable, [sys.executable, "-c", "__import__('time').sleep(60)"])


@pytest.mark.skipif(sys.platform == "win32", reason="spawnv gives a handle there")
@pytest.mark.parametrize("ending", [(os._exit, 1), (time.sleep, 600)], ids=["crash", "hang"])
def test_what_a_worker_started_ends_with_it(workers, ending):
    child = psutil.Process(workers.run(os.spawnv, *SLEEPER, seconds=60))
    with pytest.raises(Refused, match=r"worker\.failed"):
        workers.run(*ending, seconds=0.5)
    assert_ended(child)


def test_a_busy_worker_and_what_it_started_end_when_the_server_is_killed():
    script = f"""
import os, time
from workshop.web.workers import Workers
workers = Workers(1)
print(workers.run(os.spawnv, *{SLEEPER!r}, seconds=60), flush=True)
workers.run(time.sleep, 60, seconds=60)
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        server.stdout.readline()
        family = psutil.Process(server.pid).children(recursive=True)
        server.kill()
    assert len(family) >= 2
    assert_ended(*family)


def test_a_review_does_not_wait_for_the_printers(tmp_path):
    with (
        sole_use(tmp_path) as store,
        contextlib.closing(Services(store, BOXES, Network("127.0.0.1", 1, None))) as services,
    ):
        jobs = [gevent.spawn(services.background_workers.run, time.sleep, 600, seconds=600) for _ in range(2)]
        reviewer = psutil.Process(services.review_workers.run(os.getpid, seconds=60))
        assert not any(job.ready() for job in jobs) and reviewer.is_running()
        gevent.killall(jobs)


def wait_for_moves(server, code, count):
    deadline = time.monotonic() + 60
    while (moves := sum(len(match.moves) for match in server.room(code).matches.values())) < count:
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return moves


def test_bots_play_on_when_their_worker_is_killed_and_it_dies_with_the_server(own_server):
    facilitator = Facilitator(server := own_server)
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
