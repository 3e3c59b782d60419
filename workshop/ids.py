"""The kinds of id. Each is a number when stored, and the type checker keeps one from standing for another."""

from typing import NewType

# Within a lesson.
PlayerId = NewType("PlayerId", int)
TableNumber = NewType("TableNumber", int)
MatchId = NewType("MatchId", int)
QuestionId = NewType("QuestionId", int)
RequestId = NewType("RequestId", int)

# Within a class. It is not the student's number on the list, which may change.
StudentId = NewType("StudentId", int)

# Within a data file.
ClassId = NewType("ClassId", int)
CrewId = NewType("CrewId", int)
