"""Questions as a step of a plan. She can also ask them during another step, which they then interrupt."""

from functools import partial

from workshop.features.questions import asking, polls
from workshop.lesson.room import Room
from workshop.model import questions
from workshop.model.lesson import Player
from workshop.web.live.pages import Pages
from workshop.web.steps.basic import Notice
from workshop.web.steps.kind import Button, Panel, Press


class Questions(Notice):
    """The step that asks the questions.

    A class on paper gets the notice, which sends it to its worksheets.
    """

    def __init__(self) -> None:
        super().__init__("project")

    def interrupts(self, room: Room) -> bool:
        return asking.current(room.lesson) is not None

    def arrive(self, room: Room) -> None:
        if asking.due(room.lesson) and asking.has_devices(room.lesson):
            asking.put(room)

    def press(self, room: Room, pages: Pages) -> Press | None:
        if (put := asking.current(room.lesson)) is None:
            return None
        desk, words = polls.desk(room), pages.words
        ids, shown = put.questions, put.shown
        ahead = ids[ids.index(shown) + 1 :] if shown else () if put.round == "before" else ids
        if shown:
            situation = "wall" if questions.find(room.lesson, shown).kind == "text" else "chart"
        else:
            situation = "before" if put.round == "before" else "answering"
        planned = room.lesson.step.kind == "questions"
        note = "" if planned and not shown else words(f"questions.console.step.{situation}")
        if (id := ahead[0] if ahead else desk.passed_over) is not None:
            hasty = not shown and desk.awaited and desk.tallies[0].question.checks
            confirm = words("questions.console.early", n=len(desk.awaited)) if hasty else None
            label = words("questions.console.next" if shown and ahead else "questions.console.show_answers")
            return Press(f"show-{id}", label, partial(asking.show, room, id), confirm, note)
        if planned:
            return None
        return Press("close", words("questions.console.close"), partial(asking.close, room), note=note)

    def back(self, room: Room, pages: Pages) -> bool:
        if (put := asking.current(room.lesson)) is None:
            return False
        if put.shown == put.questions[0]:
            asking.show(room, None)
        else:
            asking.turn(room, -1)
        return put.shown is not None or room.lesson.step.kind != "questions"

    def leaving(self, room: Room, pages: Pages) -> str | None:
        put = asking.current(room.lesson)
        awaited = polls.desk(room).awaited if put and put.shown is None else ()
        return pages.words("step.questions.unfinished", n=len(awaited)) if awaited else None

    def progress(self, room: Room, pages: Pages) -> str:
        if (poll := polls.poll(room)) is None or poll.question:
            return ""
        return pages.words("questions.finished", done=poll.done, n=poll.people)

    def buttons(self, room: Room, pages: Pages) -> list[Button]:
        lesson, words = room.lesson, pages.words
        if asking.current(lesson):
            return [] if lesson.step.kind == "questions" else [Button(words("plan.close"), "questions/close")]
        steps, play = lesson.plan.steps, lesson.plan.play_place
        others = steps[lesson.place + 1 :] if lesson.place > play else steps[:play]
        planned = lesson.step.kind != "questions" and any(step.kind == "questions" for step in others)
        if lesson.clock.paused or planned or not (count := len(asking.due(lesson))):
            return []
        if asking.round_now(lesson) == "before":
            return [Button(words("questions.console.ask_before"), "questions/ask")]
        label = "ask_again" if asking.was_answered(lesson) else "ask"
        return [Button(words(f"questions.console.{label}", n=count), "questions/ask")]

    def on_the_console(self, room: Room) -> Panel | None:
        return Panel("questions/desk.html", polls.desk(room)) if self.interrupts(room) else None

    def on_the_projector(self, room: Room) -> Panel | None:
        poll = polls.poll(room)
        if poll is None or (room.lesson.clock.stage == "join" and not poll.question):
            return None  # the large QR code stays up
        return Panel("questions/projector.html", poll)

    def on_a_device(self, room: Room, player: Player) -> Panel | None:
        form = polls.answer_form(room, player)
        return Panel("questions/phone.html", form, busy=form.left > 0) if form else None

    def needs_the_projector(self, room: Room) -> bool:
        put = asking.current(room.lesson)
        return put is not None and put.shown is not None
