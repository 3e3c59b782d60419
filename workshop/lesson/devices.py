"""A school's devices change hands, so a class's seats stay on them only for one sitting."""

import time

from workshop.lesson.model import Lesson

LONGEST_BREAK = 30 * 60  # seconds


def sitting_is_over(lesson: Lesson) -> bool:
    """Whether devices still hold seats in a class's lesson that none has had open for a while."""
    return (
        lesson.settings.school_class is not None
        and abs(time.time() - lesson.attended) > LONGEST_BREAK
        and any(player.device for player in lesson.players.values() if player.student is not None)
    )


def note_attendance(lesson: Lesson) -> None:
    if lesson.settings.school_class is not None:
        lesson.attended = time.time()


def release(lesson: Lesson) -> None:
    """Each student keeps their seat and score, and takes them up again by typing their number."""
    if lesson.settings.school_class is None:
        return
    lesson.clock.paused = True
    for player in lesson.players.values():
        if player.student is None and player.claims is None:
            continue
        on_paper = player.table is not None and lesson.tables[player.table].mode == "paper"
        player.device, player.recovery_code, player.moved_from = None, None, None
        player.shares, player.hand_raised, player.typed_in = False, False, on_paper
        if player.status == "asking":
            player.status = "removed"
