"""The yellow button: what the facilitator should press next, on the console or the projector."""

from typing import NamedTuple

from workshop.features.questions import asking, polls
from workshop.ids import TableNumber
from workshop.language import Words
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import roll_call
from workshop.lesson.room import Room


class Press(NamedTuple):
    """A form that is one button, or with no `fields` a link. `path` follows the lesson's console address."""

    label: str
    path: str
    fields: tuple[tuple[str, object], ...] | None = ()
    confirm: str | None = None


def settling(room: Room) -> list[TableNumber]:
    """The tables whose game is still open at the ceremony."""
    if room.lesson.clock.stage != "ceremony":
        return []
    return [table.number for table in room.lesson.tables.values() if room.live(table)]


def of(room: Room, words: Words, slide: int, slides: int) -> Press:
    lesson, stage = room.lesson, room.lesson.clock.stage

    def press(label: str, path: str, confirm: str | None = None, **fields: object) -> Press:
        return Press(words(label), path, tuple(fields.items()), confirm)

    if lesson.status == "ended":
        return Press(words("console.exports"), "exports", None)
    if lesson.status == "aside":
        return press("console.reopen", "status", status="open")
    if lesson.admission.roll_call:
        plain = [id for id, (_, doubt) in roll_call.waiting(room).items() if doubt is None]
        label = words("roll_call.go_on", n=len(plain)) if plain else words("console.resume")
        return Press(label, "requests", (("seen", " ".join(map(str, plain))),))
    if lesson.clock.paused:
        return press("console.resume", "pause", paused="false")
    if asking.current(lesson):
        return _while_asking(room, words)
    if stage == "join":
        return press("console.teach", "stage", stage="teach")
    if stage == "play" and room.play_is_over:
        return press("console.ceremony", "stage", stage="ceremony")
    if stage == "play" and room.time_is_up:
        return press("console.stop_for_ceremony", "stage", words("console.stop_confirm"), stage="ceremony")
    if stage == "play":
        return press("console.pause", "pause", paused="true")
    if settling(room):
        return Press(words("console.keep_score"), "paper/1", None)
    if asking.is_due(lesson):
        return Press(words("questions.console.ask", n=len(asking.askable(lesson))), "questions/ask")
    if slide + 1 < slides:
        return Press(next_slide(room, words, slide), "slide/turn", (("by", 1),))
    if stage == "teach":
        return press("console.start", "stage", stage="play")
    if stage == "ceremony":
        return press("console.debrief", "stage", stage="debrief")
    return press("console.end", "status", status="ended")


def next_slide(room: Room, words: Words, slide: int) -> str:
    if room.lesson.clock.stage != "ceremony":
        return words("console.next_slide")
    ahead = ceremony.programme(room)[slide:]
    return words("console.reveal", n=ahead[0].table) if ahead else words("console.reveal_all")


def _while_asking(room: Room, words: Words) -> Press:
    desk = polls.desk(room)
    assert desk.asking
    ids, shown = desk.asking.questions, desk.asking.shown
    ahead = ids[ids.index(shown) + 1 :] if shown else () if desk.asking.round == "before" else ids
    if not (ahead or desk.passed_over):
        return Press(words("questions.console.close"), "questions/close")
    hasty = not shown and desk.awaited and desk.tallies[0].question.checks
    return Press(
        words("questions.console.next" if shown and ahead else "questions.console.show_answers"),
        "questions/show",
        (("question", ahead[0] if ahead else desk.passed_over),),
        words("questions.console.early", n=len(desk.awaited)) if hasty else None,
    )
