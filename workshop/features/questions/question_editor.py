"""The facilitator's changes to a lesson's questions."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from workshop.box import find
from workshop.ids import QuestionId
from workshop.language import WORDS, Words
from workshop.lesson.room import Room
from workshop.model import questions, typed
from workshop.model.lesson import Lesson
from workshop.model.questionnaire import (
    LONGEST_CHOICE,
    LONGEST_NOTE,
    LONGEST_PROMPT,
    MOST_CHOICES,
    MOST_QUESTIONS,
    Kind,
    Question,
)
from workshop.rules.refusal import Refused
from workshop.rules.text import Text


class TypedQuestion(Struct, frozen=True):
    """A question as it was typed, in one language. `right` counts the blank choices too."""

    prompt: str
    choices: Sequence[str] = ()
    right: int | None = None
    note: str = ""


def as_typed(question: Question, words: Words) -> TypedQuestion:
    note = words.of(question.note) if question.note else ""
    return TypedQuestion(
        words.of(question.prompt), tuple(map(words.of, question.choices)), question.right, note
    )


def add(room: Room, kind: Kind, draft: TypedQuestion, words: Words) -> None:
    _append(room, [written(Question(QuestionId(0), kind, Text("", "")), draft, words)])


def missing(lesson: Lesson, game: str) -> list[Question]:
    """Returns the game's standard questions that the lesson lacks."""
    prompts = {question.prompt for question in questions.of(lesson)}
    return [question for question in questions.standard(game) if question.prompt not in prompts]


def add_standard(room: Room, game: str) -> None:
    _append(room, missing(room.lesson, find(room.boxes, game).name))


def not_among(listed: Sequence[Question], new: Sequence[Question]) -> list[Question]:
    """Returns the questions not yet listed in either language, so that a sheet can be sent twice."""
    there = [as_typed(question, words) for question in listed for words in WORDS.values()]
    return [question for question in new if as_typed(question, WORDS["en"]) not in there]


def add_read(room: Room, read: Sequence[Question], instead: bool) -> None:
    """Adds a sheet's questions.

    They may replace the lesson's only while nothing is asked, answered or marked.
    """
    if not instead:
        _append(room, not_among(questions.of(room.lesson), read))
        return
    asked = room.lesson.questionnaire
    if asked.asking or any(asked.answers.values()) or room.lesson.marking.sheets:
        raise Refused("questions.sheet.in_use")
    with room.changing() as lesson:
        _retire_ids(lesson)
        lesson.questionnaire.questions = [replace(question, id=lesson.new_id()) for question in read]


def _append(room: Room, new: list[Question]) -> None:
    listed = questions.of(room.lesson)
    if len(listed) + len(new) > MOST_QUESTIONS:
        raise Refused("questions.refused.too_many", n=MOST_QUESTIONS)
    with room.changing() as lesson:
        _retire_ids(lesson)
        lesson.questionnaire.questions = listed + [replace(question, id=lesson.new_id()) for question in new]


def _retire_ids(lesson: Lesson) -> None:
    """Keeps questions' ids from being reused, or a stale page could edit the wrong question."""
    lesson.last_id = max([lesson.last_id, *(question.id for question in questions.of(lesson))])


def change(room: Room, id: QuestionId, draft: TypedQuestion, words: Words) -> None:
    old = questions.find(room.lesson, id)
    new = written(old, draft, words)
    answered = any(
        answer.question == id for given in room.lesson.questionnaire.answers.values() for answer in given
    )
    if answered and _moves_choices(old, new):
        raise Refused("questions.refused.answered")
    with room.changing() as lesson:
        lesson.questionnaire.questions = [
            new if question.id == id else question for question in questions.of(lesson)
        ]


def _moves_choices(old: Question, new: Question) -> bool:
    """Whether an edit drops or reorders choices, which would change what the stored answers mean."""
    moved = (now != was and now in old.choices for was, now in zip(old.choices, new.choices, strict=False))
    return len(new.choices) < len(old.choices) or any(moved)


def written(old: Question, draft: TypedQuestion, words: Words) -> Question:
    def text(typing: str, longest: int, before: Sequence[Text | None]) -> Text:
        """Reads one typed text.

        Unchanged words keep their translation. Changed ones stand for both, which must not disagree.
        """
        line = typed.line(typing, longest, "questions.refused.no_prompt")
        return next((each for each in before if each and words.of(each) == line), Text(line, line))

    prompt = text(draft.prompt, LONGEST_PROMPT, [old.prompt])
    filled = [place for place, choice in enumerate(draft.choices) if choice.strip() and old.kind != "text"]
    if old.kind == "scale" and len(filled) != 2:
        raise Refused("questions.refused.ends")
    if old.kind == "choice" and not 2 <= len(filled) <= MOST_CHOICES:
        raise Refused("questions.refused.choices", n=MOST_CHOICES)
    if draft.right is not None and (old.kind != "choice" or draft.right not in filled):
        raise Refused("questions.refused.right")
    return replace(
        old,
        prompt=prompt,
        choices=tuple(text(draft.choices[place], LONGEST_CHOICE, old.choices) for place in filled),
        right=None if draft.right is None else filled.index(draft.right),
        note=text(draft.note, LONGEST_NOTE, [old.note]) if draft.note.strip() else None,
    )


def checked(question: Question) -> Question:
    """Returns a stranger's question without its id, if the editor would take it in each language."""
    blank = Question(QuestionId(0), question.kind, Text("", ""))
    zh, en = (written(blank, as_typed(question, WORDS[each]), WORDS[each]) for each in ("zh-Hant", "en"))
    if (len(zh.choices), zh.right) != (len(en.choices), en.right):
        raise Refused("questions.refused.choices", n=MOST_CHOICES)
    return replace(
        zh,
        prompt=Text(zh.prompt.zh, en.prompt.en),
        choices=tuple(Text(one.zh, other.en) for one, other in zip(zh.choices, en.choices, strict=True)),
        note=Text(zh.note.zh, en.note.en) if zh.note and en.note else zh.note or en.note,
    )


def move_up(room: Room, id: QuestionId) -> None:
    listed = questions.of(room.lesson)
    place = listed.index(questions.find(room.lesson, id))
    listed.insert(max(place - 1, 0), listed.pop(place))
    with room.changing() as lesson:
        lesson.questionnaire.questions = listed


def delete(room: Room, id: QuestionId) -> None:
    """Deletes a question and its answers."""
    questions.find(room.lesson, id)
    with room.changing() as lesson:
        _retire_ids(lesson)
        lesson.questionnaire.questions = [question for question in questions.of(lesson) if question.id != id]
        for given in lesson.questionnaire.answers.values():
            given[:] = [answer for answer in given if answer.question != id]
        if asking := lesson.questionnaire.asking:
            left = tuple(other for other in asking.questions if other != id)
            shown = None if asking.shown == id else asking.shown
            lesson.questionnaire.asking = replace(asking, questions=left, shown=shown) if left else None
