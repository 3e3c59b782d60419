"""One server for many teachers. Each has her own database and application, and a request reaches one."""

import logging
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.http import parse_cookie

from workshop.features.backups.upkeep import DataUpkeep
from workshop.features.hosting.teachers import Teachers
from workshop.model.teacher import Teacher
from workshop.rules.refusal import Refused
from workshop.web import cookies
from workshop.web.services import Services

log = logging.getLogger(__name__)

Opener = Callable[[Teacher], AbstractContextManager[tuple[Services, Flask]]]


@dataclass(eq=False)
class _Desk:
    services: Services
    answer: WSGIApplication
    close: Callable[[], None] = lambda: None


class School:
    """The server's own console is a desk too, and gets every request that is no teacher's."""

    def __init__(self, own: Services, answer: WSGIApplication, teachers: Teachers, open: Opener) -> None:
        self._teachers, self._open = teachers, open
        self._own = _Desk(own, answer)
        self._desks: dict[str, _Desk] = {}  # by teacher
        self._by_key: dict[str, _Desk] = {}  # by its digest, so that the time taken gives no key away
        self._by_code: dict[str, _Desk] = {}
        self._version: object = None  # of the list, when it was last read
        self._unopened: set[str] = set()
        self._share_codes(self._own)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path.startswith("/console"):
            self.follow_the_list()  # a new link works at once, and an old one stops at once
        desk = (self._desks and self._desk_for(path, environ)) or self._own
        return desk.answer(environ, start_response)

    def _desk_for(self, path: str, environ: WSGIEnvironment) -> _Desk | None:
        """A console is known by its key alone, and a student's page by the join code in its address."""
        area, second, third, *_ = *path.split("/")[1:], "", "", ""
        if area == "console":
            return self._by_key.get(cookies.digest(third)) if second == "key" else self._signed_in(environ)
        if area == "icons" and second.startswith("own-"):
            return self._showing(second) or self._signed_in(environ)
        return self._by_code.get(second)

    def _signed_in(self, environ: WSGIEnvironment) -> _Desk | None:
        """Her own application checks the cookie. This only finds it."""
        return self._by_key.get(cookies.named_in(parse_cookie(environ).get(cookies.CONSOLE, "")))

    def _showing(self, image: str) -> _Desk | None:
        """An image is named by a digest of itself, so only those who were shown it can ask for it."""
        for desk in (self._own, *self._desks.values()):
            for room in desk.services.lessons.rooms.values():
                if any(image in room.boxes[game].images(pack) for game, pack in room.packs.items()):
                    return desk
        return None

    def _share_codes(self, desk: _Desk) -> None:
        desk.services.lessons.claim_code = partial(self._claim, desk)
        desk.services.feature(DataUpkeep).swap.afterwards = partial(self._claim_stored, desk)
        self._claim_stored(desk)

    def _claim(self, desk: _Desk, code: str) -> bool:
        return self._by_code.setdefault(code, desk) is desk

    def _claim_stored(self, desk: _Desk) -> None:
        store = desk.services.lessons.store
        with suppress(Refused):  # her console says that the file is damaged
            for code in store.codes():
                if not self._claim(desk, code):
                    log.warning("Nobody can join lesson %s in %s: another has its code", code, store.path)

    def follow_the_list(self) -> None:
        """While the list cannot be read, the teachers stay as they were."""
        if self._teachers.version() != self._version:
            try:
                self.read_the_list()
            except Refused as refused:
                log.warning("The list of teachers cannot be read: %s", refused.details["cause"])

    def retry(self) -> None:
        if self._unopened:
            self._version = None

    def read_the_list(self) -> None:
        self._version = self._teachers.version()
        listed = {teacher.id: teacher for teacher in self._teachers.all()}
        self._own.services.commons.hosted = bool(listed)
        gone = [self._desks.pop(id) for id in self._desks.keys() - listed.keys()]
        for id, teacher in listed.items():
            if desk := self._desks.get(id):
                desk.services.change_key(teacher.key)
            else:
                self._admit(teacher)
        self._unopened = listed.keys() - self._desks.keys()
        self._by_key = {cookies.digest(desk.services.console_key): desk for desk in self._desks.values()}
        self._by_code = {code: desk for code, desk in self._by_code.items() if desk not in gone}
        for desk in gone:  # last, since other requests run meanwhile
            desk.close()

    def _admit(self, teacher: Teacher) -> None:
        """One teacher's trouble keeps no other out."""
        stack = ExitStack()
        try:
            services, app = stack.enter_context(self._open(teacher))
        except Refused as refused:
            if teacher.id not in self._unopened:
                log.warning("Cannot open the lessons of %s: %s %s", teacher.name, refused, refused.details)
            return
        desk = self._desks[teacher.id] = _Desk(services, app, stack.close)
        self._share_codes(desk)

    def close(self) -> None:
        while self._desks:
            self._desks.popitem()[1].close()
