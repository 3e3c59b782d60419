"""Streams. These run the server in this process, so that its waits can be shortened."""

import socket
import time

import gevent
import gevent.socket
import pytest

from tests.lesson.rooms import first, lesson
from workshop.app import server
from workshop.app.server import serving
from workshop.catalog import BOXES
from workshop.lesson.players import joining, people
from workshop.web import cookies
from workshop.web.live import streams


@pytest.fixture
def services(tmp_path):
    with serving(BOXES, "127.0.0.1", 0, tmp_path, None) as (services, _):
        yield services


def connect(services, room, cookie):
    player = joining.by_name(room, cookie, cookies.digest(cookie))
    connection = gevent.socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.connect(("127.0.0.1", services.network.port))
    page = f"/play/{room.code}/{player.id}"
    connection.sendall(f"GET {page}/events HTTP/1.1\r\nHost: x\r\nCookie: device={cookie}\r\n\r\n".encode())
    wait_until(lambda: player.device in room.online)
    return player, connection


def wait_until(condition, meanwhile=lambda: None):
    with gevent.Timeout(30):
        while not condition():
            meanwhile()
            gevent.sleep(0.001)


def test_a_client_that_stops_reading_is_dropped_and_nobody_else_waits(services, monkeypatch):
    monkeypatch.setattr(server, "PATIENCE", 1)
    room = lesson(services.lessons)
    (stuck, _unread), (reader, connection) = (
        connect(services, room, "stuck"),
        connect(services, room, "reader"),
    )
    received = bytearray()
    reading = gevent.spawn(
        lambda: [received.extend(data) for data in iter(lambda: connection.recv(65536), b"")]
    )
    names = (f"name {number}" for number in range(10**9))
    wait_until(lambda: stuck.device not in room.online, lambda: people.rename(room, reader, next(names)))
    wait_until(lambda: reader.name.encode() in received)
    assert received.count(b"data: ") > int(reader.name.split()[1]) / 2
    reading.kill()


def test_a_phone_that_falls_silent_is_shown_as_offline(services, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.05)
    monkeypatch.setattr(streams, "LONGEST_SILENCE", 0.5)
    room = lesson(services.lessons)
    _player, _connection = connect(services, room, "asleep")

    def shown_offline():
        return services.scenes.of(room, first(room)).seating.people[0].offline

    assert not shown_offline()
    wait_until(shown_offline)
    assert services.live.count == 0


def test_a_phones_oldest_streams_make_way_for_new_ones(services):
    room = lesson(services.lessons)
    connections = [connect(services, room, "tabs") for _ in range(streams.MOST_STREAMS_A_DEVICE + 3)]
    for _, connection in connections:
        assert b"200 OK" in connection.recv(100)
    wait_until(lambda: services.live.count == streams.MOST_STREAMS_A_DEVICE)


def test_streams_beyond_the_limit_are_refused(services, monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 1)
    room = lesson(services.lessons)
    _first = connect(services, room, "phone")
    _, second = connect(services, room, "phone")
    assert second.recv(100).startswith(b"HTTP/1.1 503")


def test_setting_the_laptops_clock_or_closing_its_lid_does_not_run_the_lesson_down(services, monkeypatch):
    room = lesson(services.lessons)
    wall, steady = time.time(), time.monotonic()
    monkeypatch.setattr(time, "time", lambda: wall + 3600)
    services.tick()
    assert room.lesson.clock.used["join"] < 60
    monkeypatch.setattr(time, "monotonic", lambda: steady + 3600)
    services.tick()
    assert room.lesson.clock.used["join"] < 60
