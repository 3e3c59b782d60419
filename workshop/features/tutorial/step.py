"""The tutorial as a step of a plan."""

from workshop.lesson.players import learning
from workshop.lesson.room import Room
from workshop.web.live.pages import Pages
from workshop.web.projector import slides
from workshop.web.steps.basic import Slides


class TutorialStep(Slides):
    """The step in which devices teach the rules.

    The projector shows only the goal, unless tables use paper.
    """

    def chosen(self, room: Room, game: str) -> tuple[str, ...]:
        if room.lesson.step.show or slides.is_on_paper(room, game) or not room.boxes[game].tutorial:
            return super().chosen(room, game)
        return ("goal",)

    def progress(self, room: Room, pages: Pages) -> str:
        found = learning.progress(room)
        return (
            pages.words("tutorial.finished_count", done=len(found.finished), n=found.total) if found else ""
        )

    def instruction(self, room: Room, pages: Pages) -> str:
        return pages.words("tutorial.instruction") if learning.progress(room) else ""

    def needs_the_projector(self, room: Room) -> bool:
        return False
