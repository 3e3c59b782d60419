"""A lesson's questions and answers as they are stored. A field added here needs a default."""

from typing import Literal

from msgspec import Struct

from workshop.ids import PlayerId, QuestionId
from workshop.language import Words
from workshop.rules.text import Text

Kind = Literal["choice", "scale", "text"]
Round = Literal["before", "after"]  # play
Review = Literal["waiting", "approved", "hidden"]

MOST_QUESTIONS = 20
LETTERS = "ABCDE"  # of the choices
MOST_CHOICES = len(LETTERS)
SCALE = 5  # points
# In characters.
LONGEST_PROMPT = 120
LONGEST_CHOICE = 60
LONGEST_NOTE = 200
LONGEST_ANSWER = 300


class Question(Struct, frozen=True):
    id: QuestionId
    kind: Kind
    prompt: Text
    choices: tuple[Text, ...] = ()  # a scale has two: its low end and its high end
    right: int | None = None  # among the choices
    note: Text | None = None  # for the answer key: why that is right, or what to look for

    @property
    def checks(self) -> bool:
        """Whether it is part of the pre-test and the post-test."""
        return self.right is not None

    @property
    def group(self) -> str:
        """Returns the name by which a plan's step picks this question."""
        return "checks" if self.checks else self.kind

    @property
    def options(self) -> int:
        return SCALE if self.kind == "scale" else len(self.choices)

    def said(self, answer: "Answer", words: Words) -> str:
        """Words an answer to this question for a reader."""
        if answer.choice is None:
            return answer.text
        if self.kind == "scale":
            return f"{answer.choice + 1} / {SCALE}"
        return words.of(self.choices[answer.choice])


class Answer(Struct, frozen=True, omit_defaults=True):
    question: QuestionId
    round: Round = "after"
    choice: int | None = None  # from 0, on a scale too
    text: str = ""
    review: Review = "waiting"  # of the text: only an approved one is shown to the room
    id: int = 0  # a changed text gets a new one, so that an approval is of the words that were read
    final: bool = False  # the right answer has been shown since
    level: int | None = None  # the teacher's mark for the text, by the rubric


class Asking(Struct, frozen=True):
    """What the facilitator has put to the room."""

    round: Round
    questions: tuple[QuestionId, ...]
    closed: tuple[QuestionId, ...] = ()  # those that devices no longer offer
    shown: QuestionId | None = None  # the one whose answers are on the projector
    # For each question, how many chose each option in the pre-test of the class's earlier lesson.
    earlier: tuple[tuple[int, ...], ...] = ()


class Questionnaire(Struct):
    """A lesson's questions, its players' answers, and what is being asked now."""

    questions: list[Question] | None = None  # its game's, until one is asked or edited
    answers: dict[PlayerId, list[Answer]] = {}
    asking: Asking | None = None
