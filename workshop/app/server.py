"""The server: gevent's, in one thread, so that a lesson needs no locks."""

import contextlib
import errno
import gc
import logging
import random
import socket
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer

from workshop.app.application import create_app
from workshop.box import Boxes
from workshop.features.hosting.school import School
from workshop.features.hosting.teachers import Teachers
from workshop.model.teacher import Teacher
from workshop.rules.refusal import Refused
from workshop.storage import disk
from workshop.storage.opening import sole_use
from workshop.web.addresses import Network
from workshop.web.bot_runner import BotRunner
from workshop.web.live.streams import MOST_STREAMS
from workshop.web.server_resources import Proxies, ServerResources
from workshop.web.services import Chore, Services

TICK = 0.25  # seconds
NETWORK_CHECK = 5
LIST_CHECK, RETRY = 1, 30  # for the list of teachers, and for a teacher's folder that would not open
TEACHER_MEGABYTES = 500
PATIENCE = 30  # seconds for which a client may neither send nor read
SEND_BUFFER = 64 * 1024

log = logging.getLogger(__name__)


class _Handler(WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        with contextlib.suppress(OSError):
            self.socket.settimeout(PATIENCE)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
            super().handle()

    def handle_error(self, kind: type[BaseException], error: BaseException, traceback: Any) -> None:
        if isinstance(error, OSError):  # a phone went away
            self.close_connection = True
        else:
            super().handle_error(kind, error, traceback)

    def log_request(self) -> None:
        """Logs nothing, since a request's path can hold the console's secret."""

    def log_error(self, message: str, *arguments: object) -> None:
        """Logs nothing, since a malformed request, such as a browser trying https first, is harmless."""


def _allow_more_open_files() -> None:
    """Raises the limit on open files. macOS allows 256, which 150 phones use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = (
            2 * MOST_STREAMS + 2000 if hard == resource.RLIM_INFINITY else min(hard, 2 * MOST_STREAMS + 2000)
        )
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _every(seconds: float, chore: Callable[[], None]) -> None:
    while True:
        gevent.sleep(seconds)
        try:
            chore()
        except Exception:
            # One fault must not stop the clock for the rest of the lesson.
            log.exception("%s failed", chore.__qualname__)


def _listen(host: str, port: int) -> Any:
    # Without a name, the server would look its own up in DNS, which is slow with no internet.
    server = WSGIServer(
        (host, port), handler_class=_Handler, backlog=1024, log=None, environ={"SERVER_NAME": "localhost"}
    )
    try:
        server.init_socket()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused("serve.port_in_use", port=port, other=port + 1) from error
        raise Refused(
            "serve.cannot_listen", host=host, port=port, cause=error.strerror or str(error)
        ) from error
    return server


@contextlib.contextmanager
def _running(*chores: Chore, delay: float = 0) -> Iterator[None]:
    running = [gevent.spawn_later(delay, _every, *chore) for chore in chores]
    try:
        yield
    finally:
        gevent.killall(running)


@contextlib.contextmanager
def _attended(services: Services, delay: float = 0) -> Iterator[None]:
    with (
        contextlib.closing(services),
        _running(
            (TICK, services.tick),
            (TICK, BotRunner(services).tick),
            (NETWORK_CHECK, services.look_at_the_network),
            *(chore for state in services.features.values() for chore in state.chores()),
            delay=delay,
        ),
    ):
        yield


@contextlib.contextmanager
def _teachers_app(
    own: Services, teachers: Teachers, megabytes: int, teacher: Teacher
) -> Iterator[tuple[Services, Flask]]:
    """Opens a hosted teacher's data and gives her an application of her own, which shares no print jobs."""
    folder = teachers.folder(teacher)
    with sole_use(folder, or_stand_by=True) as store:
        disk.keep_spare(folder)
        store.limit_to(megabytes)
        network = Network(own.network.host, own.network.port, own.network.public_url)
        services = Services(store, own.boxes, network, own.resources, teacher)
        app = create_app(services)
        # Out of step with the others, or a tap would wait for every teacher's chores in a row.
        with _attended(services, delay=random.uniform(0, TICK)):
            yield services, app
        services.live.drop(phones_too=True)
        for code in list(services.lessons.rooms):
            services.lessons.unload(code)
    store.stand_by()  # a request that is still under way is refused


@contextlib.contextmanager
def serving(
    boxes: Boxes,
    host: str,
    port: int,
    data: Path,
    public_url: str | None,
    *,
    proxies: Proxies = (),
    teacher_megabytes: int = TEACHER_MEGABYTES,
) -> Iterator[tuple[Services, Any]]:
    """Starts the server, and yields it with its services.

    It answers while this thread waits through gevent.
    """
    _allow_more_open_files()
    with sole_use(data, or_stand_by=True) as store, contextlib.ExitStack() as stack:
        disk.keep_spare(data)
        server = _listen(host, port)
        services = Services(
            store, boxes, Network(host, server.server_port, public_url), ServerResources(boxes, proxies)
        )
        app = server.application = create_app(services)
        stack.enter_context(_attended(services))
        teachers = Teachers(data)
        teachers.note_address(services.network.url)
        school = School(
            services, app.wsgi_app, teachers, partial(_teachers_app, services, teachers, teacher_megabytes)
        )
        app.wsgi_app = school  # type: ignore[method-assign]
        stack.callback(school.close)
        stack.callback(server.close)
        school.read_the_list()
        stack.enter_context(_running((LIST_CHECK, school.follow_the_list), (RETRY, school.retry)))
        server.start()
        # A full collection would otherwise walk every module and card, and hold up a tap while it did.
        gc.freeze()
        # Each collection walks every table's present screens, so they are rare. But each request leaves
        # a cycle behind, and freeing thousands at once would hold everyone up.
        gc.set_threshold(20_000)
        yield services, server
