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
class _Account:
    services: Services
    answer: WSGIApplication
    close: Callable[[], None] = lambda: None


class School:
    """Sends each request to its teacher's application. The server's own console gets all the rest."""

    def __init__(self, own: Services, answer: WSGIApplication, teachers: Teachers, open: Opener) -> None:
        self._teachers, self._open = teachers, open
        self._own = _Account(own, answer)
        self._accounts: dict[str, _Account] = {}  # by teacher
        self._by_key: dict[str, _Account] = {}  # by its digest, so that the time taken gives no key away
        self._by_code: dict[str, _Account] = {}
        self._version: object = None  # of the list, when it was last read
        self._unopened: set[str] = set()
        self._share_codes(self._own)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path.startswith("/console"):
            self.follow_the_list()  # a new link works at once, and an old one stops at once
        account = (self._accounts and self._account_for(path, environ)) or self._own
        return account.answer(environ, start_response)

    def _account_for(self, path: str, environ: WSGIEnvironment) -> _Account | None:
        """Finds a request's account: a console's by its key, and a student's by the join code."""
        area, second, third, *_ = *path.split("/")[1:], "", "", ""
        if area == "console":
            return self._by_key.get(cookies.digest(third)) if second == "key" else self._signed_in(environ)
        if area == "icons" and second.startswith("own-"):
            return self._showing(second) or self._signed_in(environ)
        return self._by_code.get(second)

    def _signed_in(self, environ: WSGIEnvironment) -> _Account | None:
        """Finds the account that the cookie names. That account's own application then checks the cookie."""
        return self._by_key.get(cookies.named_in(parse_cookie(environ).get(cookies.CONSOLE, "")))

    def _showing(self, image: str) -> _Account | None:
        """Finds the account whose lesson has this image.

        Its name is a digest, known only to those who saw it.
        """
        for account in (self._own, *self._accounts.values()):
            for room in account.services.lessons.rooms.values():
                if any(image in room.boxes[game].images(pack) for game, pack in room.packs.items()):
                    return account
        return None

    def _share_codes(self, account: _Account) -> None:
        account.services.lessons.claim_code = partial(self._claim, account)
        account.services.feature(DataUpkeep).swap.afterwards = partial(self._claim_stored, account)
        self._claim_stored(account)

    def _claim(self, account: _Account, code: str) -> bool:
        return self._by_code.setdefault(code, account) is account

    def _claim_stored(self, account: _Account) -> None:
        store = account.services.lessons.store
        with suppress(Refused):  # her console says that the file is damaged
            for code in store.codes():
                if not self._claim(account, code):
                    log.warning("Nobody can join lesson %s in %s: another has its code", code, store.path)

    def follow_the_list(self) -> None:
        """Rereads the list of teachers if it has changed. While it cannot be read, they stay as they were."""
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
        self._own.services.resources.hosted = bool(listed)
        gone = [self._accounts.pop(id) for id in self._accounts.keys() - listed.keys()]
        for id, teacher in listed.items():
            if account := self._accounts.get(id):
                account.services.change_key(teacher.key)
            else:
                self._admit(teacher)
        self._unopened = listed.keys() - self._accounts.keys()
        self._by_key = {
            cookies.digest(account.services.console_key): account for account in self._accounts.values()
        }
        self._by_code = {code: account for code, account in self._by_code.items() if account not in gone}
        for account in gone:  # last, since other requests run meanwhile
            account.close()

    def _admit(self, teacher: Teacher) -> None:
        """Opens one teacher's account. A failure is only logged, so that it keeps no other teacher out."""
        stack = ExitStack()
        try:
            services, app = stack.enter_context(self._open(teacher))
        except Refused as refused:
            if teacher.id not in self._unopened:
                log.warning("Cannot open the lessons of %s: %s %s", teacher.name, refused, refused.details)
            return
        account = self._accounts[teacher.id] = _Account(services, app, stack.close)
        self._share_codes(account)

    def close(self) -> None:
        while self._accounts:
            self._accounts.popitem()[1].close()
