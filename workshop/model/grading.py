"""The rubric, the weights, and the teacher's marks as they are stored. A field added here needs a default.

The rubric's words are in content/translations/grades.toml. A written answer holds its own mark.
"""

from typing import Literal, get_args

from msgspec import Struct

from workshop.ids import QuestionId, StudentId
from workshop.model.questionnaire import Round

Part = Literal["concepts", "reflection", "taking_part"]
PARTS: tuple[Part, ...] = get_args(Part)

FULL_MARKS = 100
POINTS = {4: 100, 3: 80, 2: 60, 1: 40, 0: 0}  # by level. 0 is for work that was not done.
LEVELS = tuple(level for level in POINTS if level)  # of the rubric, best first


class Weights(Struct, frozen=True):
    """Each part's share of the grade, in per cent."""

    concepts: int = 40
    reflection: int = 40
    taking_part: int = 20

    def of(self, part: Part) -> int:
        weight: int = getattr(self, part)
        return weight


class Score(Struct, frozen=True):
    right: int
    out_of: int


class Sheet(Struct, omit_defaults=True):
    """What the teacher typed for one student in one lesson."""

    tests: dict[Round, Score] = {}
    written: dict[QuestionId, int] = {}  # the levels of answers on paper
    taking_part: int | None = None  # a level


class Marking(Struct, omit_defaults=True):
    sheets: dict[StudentId, Sheet] = {}
    counts: bool = True  # whether the lesson is part of the grade
