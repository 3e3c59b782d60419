"""Takes devices off their seats after a long break, since a school's devices change hands."""

import sys
import time

from workshop.model.history import Marked, Seated, Withdrew
from workshop.model.lesson import Lesson

LONGEST_BREAK = 30 * 60  # seconds with nobody there
AFTER_THE_END = 5 * 60  # seconds to save a take-home page, and less than a school's break
LONGEST_STILLNESS = 3 * 3600  # seconds in which nothing happens, though pages are left open


def uptime() -> float:
    """Returns a count of seconds that goes on while the laptop sleeps, and ignores changes to its clock."""
    if sys.platform == "win32":
        return time.monotonic()
    elif sys.platform == "linux":  # noqa: RET505 (mypy follows only this shape)
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    else:
        return time.clock_gettime(time.CLOCK_MONOTONIC)


def is_long(lesson: Lesson, used_at: float) -> bool:
    """Returns whether the lesson has gone unused for so long that its devices may have changed hands."""
    longest = AFTER_THE_END if lesson.status == "ended" else LONGEST_BREAK
    return bool(lesson.last_used) and uptime() - used_at > longest


def release(lesson: Lesson) -> None:
    """Takes every seat off its device. Each player keeps seat and score, and gets back at a roll call."""
    begun = bool(lesson.questionnaire.answers or lesson.deck.cards) or any(
        isinstance(entry, Seated | Marked) for entry in lesson.history
    )
    for player in lesson.players.values():
        if player.device and not begun and player.status == "here" and not player.naming.typed_in:
            player.status, player.table, player.seat = "left", None, None
            lesson.history.append(Withdrew(player.id))
        if player.device:
            player.naming.typed_in = player.table is not None and lesson.tables[player.table].mode == "paper"
        player.device, player.access.recovery_code, player.notices.moved_from = None, None, None
        player.access.shares, player.notices.hand_raised = False, False
    lesson.admission.requests, lesson.admission.addresses, lesson.last_used = [], [], 0
    lesson.admission.roll_call = begun
    lesson.clock.paused |= begun


def after_a_long_one(lesson: Lesson, games_are_over: bool) -> None:
    release(lesson)
    lesson.remote = None
    if lesson.clock.stage == "join":  # it was prepared for a later period
        lesson.clock.bell = None
    if lesson.status == "open" and lesson.clock.reached("ceremony") and games_are_over:
        lesson.status = "ended"
