"""Making cards as a step of a plan, and the step that names what the class did in it."""

from workshop.features.class_deck import ideas, proposing, views
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.web.live.pages import Pages
from workshop.web.steps.kind import Button, Panel, Press, Slide, StepKind


class MakeCards(StepKind):
    """The step in which cards are made. The projector shows the deck growing, and then the licence vote."""

    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        if not ideas.can_make(room):
            return []
        slides = pages.macros("class_deck", "slides")
        return [
            lambda: slides.growing(room.lesson, views.choices(room), room.made, views.counts(room)),
            lambda: slides.vote(views.ballot(room)),
        ]

    def next_slide(self, room: Room, pages: Pages, shown: int) -> str:
        return pages.words("deck.vote.go")

    def press(self, room: Room, pages: Pages) -> Press | None:
        """Returns the button for the vote, which leads by way of the desk while cards wait there."""
        press = super().press(room, pages)
        if press and (waiting := views.counts(room).waiting):
            return press._replace(detour=Button(pages.words("deck.desk.go", n=waiting), "deck"))
        return press

    def leaving(self, room: Room, pages: Pages) -> str | None:
        counts = views.counts(room)
        if counts.waiting:
            return pages.words("deck.leaving.waiting", n=counts.waiting)
        return pages.words("deck.leaving.drafts", n=counts.drafts) if counts.drafts else None

    def buttons(self, room: Room, pages: Pages) -> list[Button]:
        """Returns the way to the desk, so that she can go on merging during the steps that follow."""
        if room.lesson.step.kind == proposing.STEP or not (counts := views.counts(room)).sent:
            return []
        return [Button(pages.words("deck.desk.button", n=counts.merged), "deck")]

    def on_the_console(self, room: Room) -> Panel | None:
        return Panel("class_deck/console.html", views.counts(room)) if ideas.can_make(room) else None

    def on_a_device(self, room: Room, player: Player) -> Panel | None:
        if not (proposing.is_open(room) and ideas.can_make(room)):
            return None
        return Panel("class_deck/phone.html", views.bench(room, player), busy=True)

    def needs_the_projector(self, room: Room) -> bool:
        return False


class DeckDebrief(StepKind):
    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        debrief = pages.macros("class_deck", "slides").debrief
        return [lambda: debrief(views.counts(room), views.ballot(room))] if ideas.can_make(room) else []
