"""Which answers count, and which of them a device may show."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile, islice

from workshop.ids import QuestionId
from workshop.lesson import preparing
from workshop.lesson.room import Room
from workshop.model import questions
from workshop.model.history import History
from workshop.model.lesson import Lesson, Player
from workshop.model.questionnaire import Answer, Question, Round
from workshop.rules.refusal import Refused
from workshop.rules.text import Text


def heard(room: Room, round: Round) -> dict[QuestionId, list[tuple[Player, Answer]]]:
    """Returns the answers that count, by question and oldest first."""
    lesson, given = room.lesson, defaultdict(list)
    for id in filter(room.history.counts, lesson.questionnaire.answers):
        player = lesson.players[id]
        for answer in lesson.questionnaire.answers[id]:
            if answer.round == round:
                given[answer.question].append((player, answer))
    for pairs in given.values():
        pairs.sort(key=lambda pair: pair[1].id)
    return given


def counts(room: Room, question: Question, round: Round) -> tuple[int, ...]:
    """Counts how many chose each option."""
    chosen = [answer.choice for _, answer in heard(room, round)[question.id]]
    return tuple(map(chosen.count, range(question.options)))


def on_their_device(room: Room, player: Player, finished: bool) -> list[Answer]:
    """Returns the answers that a player's device may show and change: only those that it was given itself.

    On a shared device they are sealed once they are written, the player has `finished`, or another answers.
    """
    answers, since = room.lesson.questionnaire.answers, player.access.answers_from
    if not player.access.shares:
        return [answer for answer in answers.get(player.id, ()) if answer.id > since]
    others = (each for each in room.players_on(player.device or "") if each is not player)
    since = max([since, *(answer.id for each in others for answer in answers.get(each.id, ()))])
    return [] if finished else [a for a in answers.get(player.id, ()) if a.id > since and not a.text]


def in_an_earlier_pre_test(room: Room, asked: Sequence[Question]) -> tuple[tuple[int, ...], ...]:
    """For each question, how many chose each option when the class last had it before play, if it has."""
    school_class = room.lesson.settings.school_class
    found: dict[Question, tuple[int, ...]] = dict.fromkeys(asked, ())
    listed = dropwhile(lambda each: each.code != room.code, room.store.lessons())
    for each in islice(listed, 1, None):
        wanted = {(q.prompt, q.choices): q for q in asked if q.checks and not found[q]}
        if wanted and school_class is not None and each.school_class == school_class:
            with suppress(Refused):  # a damaged lesson is only a comparison less
                for words, chosen in _pre_test(preparing.stored(room.store, each.code)).items():
                    if question := wanted.get(words):
                        found[question] = tuple(map(chosen.count, range(question.options)))
    return tuple(found[question] for question in asked)


def _pre_test(lesson: Lesson) -> dict[tuple[Text, tuple[Text, ...]], list[int | None]]:
    """The choices that count, by each question's words, since ids differ between lessons."""
    chosen = defaultdict(list)
    for id in filter(History(lesson.history).counts, lesson.questionnaire.answers):
        for question, answer in questions.answers_of(lesson, id):
            if answer.round == "before":
                chosen[question.prompt, question.choices].append(answer.choice)
    return chosen
