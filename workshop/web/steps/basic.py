"""The kinds of step that belong to no feature."""

from functools import partial

from workshop.ids import TableNumber
from workshop.lesson import stages
from workshop.lesson.outcomes import ceremony
from workshop.lesson.room import Room
from workshop.web.live.pages import Pages
from workshop.web.projector import slides
from workshop.web.projector.slides import Listed
from workshop.web.steps.kind import Button, Kinds, Press, Slide, StepKind


class Join(StepKind):
    def needs_the_projector(self, room: Room) -> bool:
        return False


class Slides(StepKind):
    """The step that shows the games' own slides."""

    def chosen(self, room: Room, game: str) -> tuple[str, ...]:
        """Returns the names of a game's slides, or of its lists of them."""
        lesson = room.lesson
        if lesson.step.show:
            return lesson.step.show
        if lesson.clock.reached("play"):
            return ("debrief",)
        return ("teaching", "on_paper") if slides.is_on_paper(room, game) else ("teaching",)

    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        return [partial(slides.draw, room, each) for each in self._listed(room, pages)]

    def slide_on_a_device(self, room: Room, pages: Pages, game: str) -> str:
        listed = self._listed(room, pages)
        shown = listed[min(room.lesson.slide, len(listed) - 1)] if listed else None
        return slides.draw(room, shown) if shown and shown.game == game and shown.role != "chart" else ""

    def _listed(self, room: Room, pages: Pages) -> list[Listed]:
        games = slides.games(room)
        listed = [each for game in games for each in slides.named(pages, game, self.chosen(room, game))]
        return [each for each in listed if each.role != "chart" or room.matches]  # none if nobody kept score


class Play(StepKind):
    """The step of play, which ends by itself. The yellow button only hurries it, and asks first."""

    def press(self, room: Room, pages: Pages) -> Press | None:
        words = pages.words
        if room.play_is_over:
            go = partial(stages.go, room, "ceremony")
            return Press("over", words("console.ceremony"), go, note=words("console.next.over"))
        if room.too_late:
            note = "zero" if room.time_is_up else "called" if room.lesson.last_round else "late"
            stop, confirm = partial(stages.go, room, "ceremony"), self.leaving(room, pages)
            return Press(
                "stop", words("console.stop_for_ceremony"), stop, confirm, words(f"console.next.{note}")
            )
        call = partial(stages.call_last_round, room)
        return Press("last-round", words("console.last_round"), call, words("console.last_round_confirm"))

    def leaving(self, room: Room, pages: Pages) -> str | None:
        return None if room.games_are_over else pages.words("console.stop_confirm")

    def buttons(self, room: Room, pages: Pages) -> list[Button]:
        withdraw = Button(pages.words("console.withdraw_last_round"), "last-round/withdraw")
        return [withdraw] if room.lesson.last_round else []

    def needs_the_projector(self, room: Room) -> bool:
        return False


class Ceremony(StepKind):
    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        everyone = partial(slides.all_tables, room, pages)
        if ceremony.is_brief(room.lesson) or room.lesson.status == "ended":
            return [everyone]
        podiums = (partial(slides.podium, room, pages, contest) for contest in ceremony.programme(room))
        return [pages.macros("projector", "ceremony").opening, *podiums, everyone]

    def next_slide(self, room: Room, pages: Pages, shown: int) -> str:
        ahead = ceremony.programme(room)[shown:]
        return pages.words("console.reveal", n=ahead[0].table) if ahead else pages.words("console.reveal_all")

    def press(self, room: Room, pages: Pages) -> Press | None:
        if settling := _settling(room):
            label, note = pages.words("console.settle"), pages.words("console.next.settling", n=settling)
            return Press("settle", label, partial(stages.settle, room), self.leaving(room, pages), note)
        return super().press(room, pages)

    def leaving(self, room: Room, pages: Pages) -> str | None:
        return pages.words("console.settling_confirm", n=settling) if (settling := _settling(room)) else None


def _settling(room: Room) -> list[TableNumber]:
    """Returns the paper tables that have yet to enter how their game ended."""
    return [table.number for table in room.lesson.tables.values() if room.live(table)]


class Notice(StepKind):
    """One slide that tells the class what to do, in the words of `step.<kind>.screen`, with the time left."""

    def __init__(self, picture: str) -> None:
        self._picture = picture

    def slides(self, room: Room, pages: Pages) -> list[Slide]:
        lesson, notice = room.lesson, pages.macros("projector", "notice").notice
        return [partial(notice, lesson.step.kind, self._picture, lesson.clock.allowed[lesson.clock.stage])]


KINDS: Kinds = {
    "join": Join(),
    "slides": Slides(),
    "play": Play(),
    "ceremony": Ceremony(),
    "break": Notice("villager"),
    "take_home": Notice("tree"),
}
