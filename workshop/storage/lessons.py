"""Each lesson's document, and the list of lessons."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, convert, json

from workshop.ids import ClassId, PlayerId
from workshop.model.lesson import Lesson, Status
from workshop.model.questionnaire import Answer
from workshop.rules.refusal import Refused
from workshop.storage.database import as_text
from workshop.storage.games import GameRows


class Listing(Struct, frozen=True):
    """The columns beside a lesson's document."""

    code: str
    name: str
    created: str
    status: Status
    rehearsal: bool
    school_class: ClassId | None = None
    stage: str | None = None
    plan: str | None = None  # its id


_LISTED = Listing.__struct_fields__
_SAVE = (
    f"INSERT INTO lessons ({', '.join(_LISTED)}, lesson) VALUES ({'?, ' * len(_LISTED)}?)"
    " ON CONFLICT (code) DO UPDATE SET "
    + ", ".join(f"{column} = excluded.{column}" for column in (*_LISTED[1:], "lesson"))
)


class LessonRows(GameRows):
    def lessons(self) -> list[Listing]:
        """Lists the lessons, newest first."""
        return self._listed("ORDER BY rowid DESC")

    def listing(self, code: str) -> Listing | None:
        return next(iter(self._listed("WHERE code = ?", code)), None)

    def _listed(self, which: str, *values: object) -> list[Listing]:
        rows = self.rows(f"SELECT {', '.join(_LISTED)} FROM lessons {which}", *values)
        with self.decoding():
            named = [dict(zip(_LISTED, row, strict=True)) for row in rows]
            return convert(named, list[Listing], strict=False)

    def codes(self) -> set[str]:
        return {code for (code,) in self.rows("SELECT code FROM lessons")}

    def lesson(self, code: str) -> Lesson | None:
        self.check_open()
        text = self.one("SELECT lesson FROM lessons WHERE code = ?", code)
        if text is None:
            return None
        lesson = json.decode(text, type=Lesson)
        for player, answer in self.rows(
            "SELECT player, answer FROM new_answers WHERE lesson = ? ORDER BY id", code
        ):
            lesson.take_answer(player, json.decode(answer, type=Answer))
        return lesson

    def add_answer(self, code: str, player: PlayerId, answer: Answer) -> None:
        """Stores an answer beside the document until that is next saved, which keeps answering cheap."""
        self.insert(
            "new_answers", {"lesson": code, "id": answer.id, "player": player, "answer": as_text(answer)}
        )

    def save_lesson(self, lesson: Lesson) -> None:
        if ("lessons", lesson.code) in self.deleted:  # by a request that has been waiting since before
            raise Refused("lesson.no_such_code")
        settings = lesson.settings
        listed = lesson.code, settings.name, lesson.created, lesson.status, bool(lesson.rehearsal)
        place = settings.school_class, lesson.clock.stage, lesson.plan.id
        self.db.execute(_SAVE, (*listed, *place, as_text(lesson)))
        self.db.execute("DELETE FROM new_answers WHERE lesson = ?", (lesson.code,))
        if lesson.status != "open":
            self.pack_steps(lesson.code)

    @contextmanager
    def changing(self, code: str) -> Iterator[Lesson]:
        """Changes the document of a lesson that is not in memory, without reading its games."""
        with self.reading(code):
            lesson = self.lesson(code)
        if lesson is None:
            raise Refused("lesson.no_such_code")
        with self.saving():
            yield lesson
            self.save_lesson(lesson)
