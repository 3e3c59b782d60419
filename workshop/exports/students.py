"""A lesson's students, as their take-home pages need them."""

from collections.abc import Iterator
from itertools import groupby

from workshop.debrief.take_home import OwnCard, Reply, Student
from workshop.language import WORDS, translations
from workshop.lesson import answers, class_cards
from workshop.lesson.room import Room
from workshop.model import names, questions
from workshop.model.lesson import Player
from workshop.model.questionnaire import Answer, Question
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


def _cards(room: Room, player: Player, in_full: bool) -> Iterator[OwnCard]:
    """One that was never merged is only on the printed page, and without its picture."""
    deck, images = room.lesson.deck, room.images
    for card in deck.cards.values():
        idea, is_merged = card.idea, card.state == "merged"
        is_listed = is_merged or (in_full and card.state == "sent")
        if is_listed and player.id in class_cards.counted(room.history, card.makers):
            making = room.boxes[deck.game].making
            standard = making().pictures().get(idea.picture) if making else None
            picture = idea.picture if is_merged and idea.picture in images else idea.category
            notes = (card.state, "remix") if card.is_remix else (card.state,)
            said = tuple(translations()[f"deck.take_home.{note}"] for note in notes)
            yield OwnCard(standard[0] if standard else picture, idea.name, idea.about, said)


def student(room: Room, player: Player, in_full: bool = False) -> Student:
    """Returns one student's name and answers. Unless `in_full`, only those that a device may show."""
    lesson, own = room.lesson, answers.on_their_device(room, player, finished=True)
    shown = [pair for pair in questions.answers_of(lesson, player.id) if in_full or pair[1] in own]
    replies = tuple(
        _reply(question, [answer for _, answer in given], in_full or lesson.status == "ended")
        for question, given in groupby(shown, lambda pair: pair[0])
    )
    held_back = len(shown) < len(lesson.questionnaire.answers.get(player.id, ()))
    name, cards = names.full(player) if in_full else player.name, tuple(_cards(room, player, in_full))
    return Student(player.id, name, player.number, replies, held_back, cards)


def students(room: Room) -> list[Student]:
    """Returns those who took part, by number or else by table. Bots count only in a rehearsal."""
    lesson, history = room.lesson, room.history
    makers = {id for card in lesson.deck.cards.values() if card.sent for id in card.makers}
    took_part = filter(history.counts, history.ever_seated() | makers | lesson.questionnaire.answers.keys())
    players = (p for id in sorted(took_part) if not (p := lesson.players[id]).bot or lesson.rehearsal)
    return [
        student(room, p, in_full=True) for p in sorted(players, key=lambda p: (p.number or 0, p.table or 0))
    ]
