"""Limits on what one address may do. A whole class behind one address never meets them."""

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from workshop.rules.refusal import Refused

LARGEST_REQUEST = 16 * 1024  # bytes
A_MINUTE = {"joins": 600, "guesses": 300}


class Limits:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def check(self, kind: str, address: str) -> None:
        if not self._limiter.test(RateLimitItemPerMinute(A_MINUTE[kind]), kind, address):
            raise Refused("limit.too_often")

    def count(self, kind: str, address: str) -> None:
        self._limiter.hit(RateLimitItemPerMinute(A_MINUTE[kind]), kind, address)
