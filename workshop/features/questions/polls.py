"""What each screen may know of the questions. Only the console's `Desk` ties words to names."""

import time
from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from msgspec import Struct
from msgspec.structs import replace

from workshop.features.questions import asking
from workshop.ids import QuestionId
from workshop.lesson import answers
from workshop.lesson.room import Room
from workshop.model import names, questions
from workshop.model.lesson import Player
from workshop.model.questionnaire import LETTERS, LONGEST_ANSWER, Answer, Asking, Question, Round
from workshop.web.phone import sharing

SECONDS_A_WALL = 15
# How many answers share the wall, if none is wider than so many Chinese characters.
WALLS = ((6, 70), (4, 150), (2, LONGEST_ANSWER))


def _public(question: Question, put: Asking) -> Question:
    """Returns a question without its right answer, until that has been shown after play."""
    revealed = question.checks and put.round == "after" and question.id in put.closed
    return question if revealed else replace(question, right=None, note=None)


class Item(Struct, frozen=True):
    question: Question
    answer: Answer | None  # none too if it is sealed
    closed: bool
    answered: bool


class AnswerForm(Struct, frozen=True):
    """One player's questions, on their device."""

    round: Round
    items: tuple[Item, ...]
    left: int
    next_up: Player | None  # who shares the device, and has yet to finish
    letters: str = LETTERS
    longest: int = LONGEST_ANSWER


def answer_form(room: Room, player: Player) -> AnswerForm | None:
    lesson = room.lesson
    if (put := asking.current(lesson)) is None:
        return None
    if put.round == "before" and player.table is None:
        return None  # they choose a table first
    items, unsealed = [], asking.unsealed(room, player)
    for id in put.questions:
        answer = questions.answer_to(lesson, player.id, id, put.round)
        closed = id in put.closed or bool(answer and answer.final)
        question = _public(questions.find(lesson, id), put)
        items.append(Item(question, answer if answer in unsealed else None, closed, answer is not None))
    waiting = (other for other in sharing.companions(room, player) if asking.unanswered(lesson, other))
    return AnswerForm(put.round, tuple(items), len(asking.unanswered(lesson, player)), next(waiting, None))


class Poll(Struct, frozen=True):
    """What the projector shows. Without a question, it counts who has finished."""

    done: int
    people: int
    question: Question | None = None
    place: tuple[int, int] = (0, 0)  # which of how many
    answered: int = 0
    counts: tuple[int, ...] = ()
    before: tuple[int, ...] = ()
    wall: Sequence[str] = ()
    wall_size: int = 0
    letters: str = LETTERS


def poll(room: Room) -> Poll | None:
    lesson = room.lesson
    if (put := asking.current(lesson)) is None:
        return None
    people = asking.respondents(lesson)
    progress = Poll(sum(not asking.unanswered(lesson, player) for player in people), len(people))
    if put.shown is None:
        return progress
    question = questions.find(lesson, put.shown)
    given = [answer for _, answer in answers.heard(room, put.round)[question.id]]
    pages = list(walls([answer.text for answer in given if answer.review == "approved"])) or [(0, [])]
    size, wall = pages[int(time.monotonic() / SECONDS_A_WALL) % len(pages)]
    before = answers.counts(room, question, "before")
    if not any(before) and len(put.earlier) == len(put.questions):
        before = put.earlier[put.questions.index(question.id)]
    return replace(
        progress,
        question=_public(question, put),
        place=(put.questions.index(question.id) + 1, len(put.questions)),
        answered=len(given),
        counts=answers.counts(room, question, put.round),
        before=before if put.round == "after" and any(before) and len(before) == question.options else (),
        wall=wall,
        wall_size=size,
    )


def walls(texts: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Splits answers into screenfuls, each with the number of places that it is divided into."""
    while texts:
        size = next(size for size, widest in WALLS if max(map(_width, texts[:size])) <= widest)
        yield size, texts[:size]
        texts = texts[size:]


def _width(text: str) -> float:
    return sum(1 if east_asian_width(letter) in "WFA" or letter.isupper() else 0.65 for letter in text)


class Tally(Struct, frozen=True):
    question: Question
    given: list[tuple[Player, Answer]]

    def chose(self, option: int) -> int:
        return sum(answer.choice == option for _, answer in self.given)


class Desk(Struct, frozen=True):
    """What the console shows."""

    asking: Asking | None
    tallies: tuple[Tally, ...]
    awaited: tuple[str, ...]
    people: int
    passed_over: QuestionId | None  # the first concept question whose right answer the class has not seen


def desk(room: Room) -> Desk:
    lesson = room.lesson
    put, people = asking.current(lesson), asking.respondents(lesson)
    asked = [(questions.find(lesson, id), put.round) for id in put.questions] if put else []
    closed, heard = (put.closed, answers.heard(room, put.round)) if put else ((), {})
    unseen = (each.id for each, round in asked if each.checks and round == "after" and each.id not in closed)
    return Desk(
        asking=put,
        tallies=tuple(Tally(each, heard[each.id]) for each, _ in asked),
        awaited=tuple(names.on_the_list(one) for one in people if asking.unanswered(lesson, one)),
        people=len(people),
        passed_over=next(unseen, None),
    )
