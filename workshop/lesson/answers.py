"""Which answers count, and which of them a device may show."""

from collections import defaultdict

from workshop.ids import QuestionId
from workshop.lesson.room import Room
from workshop.model.lesson import Player
from workshop.model.questionnaire import Answer, Question, Round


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
