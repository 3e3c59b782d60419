"""Classes side by side. It reads no games, so it stays quick however many were played."""

from collections.abc import Iterable

from msgspec import Struct

from workshop.features.gradebook.gradebook import (
    ROUNDS,
    Gradebook,
    TaughtLesson,
    codes_of,
    collected,
    taught_lesson,
)
from workshop.model.classes import SchoolClass
from workshop.model.questionnaire import Question, Round
from workshop.rules.text import Text
from workshop.storage.store import Store


class Ratio(Struct, frozen=True):
    part: int = 0
    whole: int = 0

    @property
    def percent(self) -> int | None:
        return round(100 * self.part / self.whole) if self.whole else None


class Progress(Struct, frozen=True):
    """The share of right answers before and after, among those that were given."""

    before: Ratio
    after: Ratio

    @property
    def change(self) -> int | None:
        before, after = self.before.percent, self.after.percent
        return None if before is None or after is None else after - before


class Standing(Struct, frozen=True):
    school_class: SchoolClass
    lessons: int
    attendance: Ratio
    questions: dict[Text, Progress]  # by prompt, since the checks may be weeks apart

    @property
    def overall(self) -> Progress:
        """Returns the progress over all questions, counting only those asked both times if there are any."""
        each = [one for one in self.questions.values() if one.change is not None] or self.questions.values()
        return Progress(_sum(one.before for one in each), _sum(one.after for one in each))


def compare(store: Store) -> list[Standing]:
    listings = store.lessons()
    return [
        _standing(collected(each, [one for code in codes_of(each, listings) if (one := _read(store, code))]))
        for each in store.classes()
        if not each.put_away
    ]


def _read(store: Store, code: str) -> TaughtLesson | None:
    with store.reading(code):
        lesson = store.lesson(code)
    return taught_lesson(lesson, {}) if lesson else None


def _standing(book: Gradebook) -> Standing:
    ratios: dict[Round, dict[Text, Ratio]] = {round: {} for round in ROUNDS}
    for one in book.lessons:
        for question in one.checks("before"):
            ratios["before"].setdefault(question.prompt, _ratio(one, question, "before"))
        for question in one.checks("after"):
            ratios["after"][question.prompt] = _ratio(one, question, "after")
    before, after, students = ratios["before"], ratios["after"], book.school_class.students
    return Standing(
        book.school_class,
        len(book.lessons),
        Ratio(sum(map(book.attended, students)), sum(map(book.expected, students))),
        {text: Progress(before.get(text, Ratio()), after.get(text, Ratio())) for text in before | after},
    )


def _ratio(one: TaughtLesson, question: Question, round: Round) -> Ratio:
    given = (answer for mark in one.marks.values() for _, answer in mark.answers)
    chosen = [answer.choice for answer in given if (answer.question, answer.round) == (question.id, round)]
    return Ratio(chosen.count(question.right), len(chosen))


def _sum(ratios: Iterable[Ratio]) -> Ratio:
    listed = list(ratios)
    return Ratio(sum(ratio.part for ratio in listed), sum(ratio.whole for ratio in listed))
