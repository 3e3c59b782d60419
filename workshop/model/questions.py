"""Which questions a lesson has, and what each player answered."""

import tomllib
from collections import defaultdict
from functools import cache

from msgspec import convert
from msgspec.structs import replace

from workshop.lesson.room import Room
from workshop.model.lesson import Lesson, Player
from workshop.model.questionnaire import Answer, Question, Round
from workshop.rules.refusal import Refused
from workshop.templating import CONTENT


@cache
def standard(game: str) -> tuple[Question, ...]:
    """Those in the game's folder, if it has any."""
    file = CONTENT / game / "questions.toml"
    listed = tomllib.loads(file.read_text(encoding="utf-8"))["questions"] if file.is_file() else []
    return tuple(convert(fields | {"id": id}, Question) for id, fields in enumerate(listed, 1))


def of(lesson: Lesson) -> list[Question]:
    return list(standard(lesson.settings.game) if lesson.questions is None else lesson.questions)


def find(lesson: Lesson, id: int) -> Question:
    for question in of(lesson):
        if question.id == id:
            return question
    raise Refused("questions.refused.no_such")


def answer_to(lesson: Lesson, player_id: int, question: int, round: Round) -> Answer | None:
    given = lesson.answers.get(player_id, ())
    return next((answer for answer in given if (answer.question, answer.round) == (question, round)), None)


def heard(room: Room, round: Round) -> dict[int, list[tuple[Player, Answer]]]:
    """By question, the answers that count, oldest first."""
    lesson, given = room.lesson, defaultdict(list)
    for id in filter(room.history.counts, lesson.answers):
        player = lesson.players[id]
        for answer in lesson.answers[id]:
            if answer.round == round:
                given[answer.question].append((player, answer))
    for pairs in given.values():
        pairs.sort(key=lambda pair: pair[1].id)
    return given


def counts(room: Room, question: Question, round: Round) -> tuple[int, ...]:
    """How many chose each option."""
    chosen = [answer.choice for _, answer in heard(room, round)[question.id]]
    return tuple(map(chosen.count, range(question.options)))


def on_their_device(room: Room, player: Player, finished: bool) -> list[Answer]:
    """The answers that a player's device may show and change: only those that it was given itself.

    On a shared device they are sealed once they are written, the player has `finished`, or another answers.
    """
    answers, since = room.lesson.answers, player.answers_from
    if not player.shares:
        return [answer for answer in answers.get(player.id, ()) if answer.id > since]
    others = (each for each in room.players_on(player.device or "") if each is not player)
    since = max([since, *(answer.id for each in others for answer in answers.get(each.id, ()))])
    return [] if finished else [a for a in answers.get(player.id, ()) if a.id > since and not a.text]


def answers_of(lesson: Lesson, player_id: int) -> list[tuple[Question, Answer]]:
    """In the questions' order. One that was asked twice is there twice, `before` and then `after`."""
    given = sorted(lesson.answers.get(player_id, ()), key=lambda answer: answer.round == "after")
    return [
        (question, answer)
        for question in lesson.questions or ()
        for answer in given
        if answer.question == question.id
    ]


def take_down(lesson: Lesson, player_id: int) -> None:
    """A player who is let back in does not bring their words back to the wall."""
    given = lesson.answers.get(player_id, [])
    given[:] = [replace(answer, review="hidden") if answer.text else answer for answer in given]
