"""Classes side by side. It reads no games, so it stays quick however many were played."""

from collections.abc import Iterable

from msgspec import Struct

from workshop.features.gradebook.gradebook import ROUNDS, Gradebook, Sitting, codes_of, collected, sitting
from workshop.model.classes import SchoolClass
from workshop.model.questionnaire import Question, Round
from workshop.rules.text import Text
from workshop.storage.store import Store


class Share(Struct, frozen=True):
    part: int = 0
    whole: int = 0

    @property
    def percent(self) -> int | None:
        return round(100 * self.part / self.whole) if self.whole else None


class Progress(Struct, frozen=True):
    """Right answers, among those that were given."""

    before: Share
    after: Share

    @property
    def change(self) -> int | None:
        before, after = self.before.percent, self.after.percent
        return None if before is None or after is None else after - before


class Standing(Struct, frozen=True):
    school_class: SchoolClass
    lessons: int
    attendance: Share
    questions: dict[Text, Progress]  # by prompt, since the checks may be weeks apart

    @property
    def overall(self) -> Progress:
        """Of the same questions both times, if there are any."""
        each = [one for one in self.questions.values() if one.change is not None] or self.questions.values()
        return Progress(_sum(one.before for one in each), _sum(one.after for one in each))


def compare(store: Store) -> list[Standing]:
    listings = store.lessons()
    return [
        _standing(collected(each, [one for code in codes_of(each, listings) if (one := _read(store, code))]))
        for each in store.classes()
        if not each.put_away
    ]


def _read(store: Store, code: str) -> Sitting | None:
    with store.reading(code):
        lesson = store.lesson(code)
    return sitting(lesson, {}) if lesson else None


def _standing(book: Gradebook) -> Standing:
    shares: dict[Round, dict[Text, Share]] = {round: {} for round in ROUNDS}
    for one in book.sittings:
        for question in one.checks("before"):
            shares["before"].setdefault(question.prompt, _share(one, question, "before"))
        for question in one.checks("after"):
            shares["after"][question.prompt] = _share(one, question, "after")
    before, after, students = shares["before"], shares["after"], book.school_class.students
    return Standing(
        book.school_class,
        len(book.sittings),
        Share(sum(map(book.attended, students)), sum(map(book.expected, students))),
        {text: Progress(before.get(text, Share()), after.get(text, Share())) for text in before | after},
    )


def _share(one: Sitting, question: Question, round: Round) -> Share:
    given = (answer for mark in one.marks.values() for _, answer in mark.answers)
    chosen = [answer.choice for answer in given if (answer.question, answer.round) == (question.id, round)]
    return Share(chosen.count(question.right), len(chosen))


def _sum(shares: Iterable[Share]) -> Share:
    listed = list(shares)
    return Share(sum(share.part for share in listed), sum(share.whole for share in listed))
