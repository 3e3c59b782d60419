"""Limits on what one device or address may do. A whole school may be behind one address."""

import time

import gevent
from flask import g, has_request_context, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from workshop.rules.refusal import Refused
from workshop.web.cookies import digest

LARGEST_REQUEST = 16 * 1024  # bytes
A_MINUTE = {"joins": 600, "guesses": 30}  # for one device
AN_ADDRESS = {"joins": 1800, "guesses": 300}  # a minute, since a device can throw its cookie away
LONGEST_WAIT = 20  # seconds in an address's line


class Counts:
    """What all the teachers of a server count together."""

    def __init__(self) -> None:
        self.limiter = FixedWindowRateLimiter(MemoryStorage())
        self.lines: dict[str, float] = {}  # by address: when the last who waits there will be served


def _device() -> str | None:
    cookie = has_request_context() and (request.cookies.get("device") or g.get("new_device"))
    return digest(cookie) if cookie else None


class Limits:
    def __init__(self, counts: Counts | None = None, teacher: str = "") -> None:
        self._counts, self._teacher = counts or Counts(), teacher

    def _of_address(self, kind: str, address: str) -> tuple[RateLimitItemPerMinute, str, str, str]:
        """Returns an address's limit and its keys.

        A wrong code is no teacher's, so guesses count for the server.
        """
        whose = "" if kind == "guesses" else self._teacher
        return RateLimitItemPerMinute(AN_ADDRESS[kind]), kind, whose, address

    def check(self, kind: str, address: str) -> None:
        """Refuses a device or an address that has tried too often.

        An address that guesses codes is slowed first.
        """
        limiter, device = self._counts.limiter, _device()
        if device and not limiter.test(RateLimitItemPerMinute(A_MINUTE[kind]), kind, device):
            raise Refused("limit.too_often")
        if not limiter.test(*self._of_address(kind, address)):
            if kind != "guesses":
                raise Refused("limit.too_often")
            self._wait_in_line(address)

    def _wait_in_line(self, address: str) -> None:
        """Makes a request wait its turn, right code or wrong, so guessing is slow but the class gets in."""
        lines, now = self._counts.lines, time.monotonic()
        turn = max(now, lines.get(address, 0)) + 60 / AN_ADDRESS["guesses"]
        if turn - now > LONGEST_WAIT:
            raise Refused("limit.too_often")
        lines[address] = turn
        gevent.sleep(turn - now)
        if lines.get(address) == turn:
            del lines[address]

    def count(self, kind: str, address: str) -> None:
        self._counts.limiter.hit(*self._of_address(kind, address))
        if device := _device():
            self._counts.limiter.hit(RateLimitItemPerMinute(A_MINUTE[kind]), kind, device)
