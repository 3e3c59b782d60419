"""A lesson's students, as their take-home pages need them."""

from itertools import groupby

from workshop.debrief.take_home import Reply, Student
from workshop.language import WORDS
from workshop.lesson import names, questions
from workshop.lesson.model import Lesson, Player
from workshop.lesson.questionnaire import Answer, Question
from workshop.rules.text import Text


def _said(question: Question, answer: Answer) -> tuple[str, Text]:
    zh, en = (question.said(answer, WORDS[language]) for language in ("zh-Hant", "en"))
    return answer.round, Text(zh=zh, en=en)


def _reply(question: Question, answers: list[Answer], handed_back: bool) -> Reply:
    said, last = tuple(_said(question, answer) for answer in answers), answers[-1]
    if question.right is None or not (last.final or (handed_back and last.round == "after")):
        return Reply(question.prompt, said)
    if last.choice == question.right:
        return Reply(question.prompt, said, right=True)
    return Reply(question.prompt, said, question.choices[question.right])


def student(lesson: Lesson, player: Player, in_full: bool = False) -> Student:
    """Anyone may type a free seat number, so a device is told only the name that the room sees."""
    replies = tuple(
        _reply(question, [answer for _, answer in given], in_full or lesson.status == "ended")
        for question, given in groupby(questions.answers_of(lesson, player.id), lambda pair: pair[0])
    )
    stood_in = any(
        player.id in lineup.holders[seat]
        for table in lesson.tables.values()
        for lineup in table.lineups
        for seat, moves in lineup.bot_moves.items()
        if moves
    )
    return Student(
        player.id, names.full(player) if in_full else player.name, player.number, replies, stood_in
    )


def students(lesson: Lesson) -> list[Student]:
    """Those who played or answered, by number or else by table. Bots get a page only in a rehearsal."""
    took_part = lesson.holders() | lesson.answers.keys()
    players = (p for p in lesson.players.values() if p.allowed and (lesson.rehearsal or not p.bot))
    players = (p for p in players if lesson.roll.get(p.student or 0, True))
    in_order = sorted(players, key=lambda p: (p.number or 0, p.table or 0))
    return [student(lesson, p, in_full=True) for p in in_order if p.id in took_part]
