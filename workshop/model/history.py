"""A lesson's history: who was let in, who held which seat, and what the teacher corrected.

Results, honours, attendance and the gradebook read this, and never a player's present flags. Entries are only
appended, so a correction is one more. The one exception is `without`, for a player who is erased.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from workshop.ids import MatchId, PlayerId, StudentId

Attendance = Literal["present", "absent", "removed", "not_listed"]
BySeat = tuple[tuple[PlayerId, ...], ...]

ERASED = PlayerId(0)  # stands for a player who was erased, whose moves were still a person's


class _Entry(Struct, frozen=True, tag_field="entry"):
    pass


class ClassListed(_Entry, frozen=True, tag="class_listed"):
    """Records the class as it stood. Ids only rise, so a student with a higher one had yet to transfer in."""

    last_student: StudentId


class LetIn(_Entry, frozen=True, tag="let_in"):
    player: PlayerId
    student: StudentId | None = None


class Withdrew(_Entry, frozen=True, tag="withdrew"):
    """Records that a player left before playing, and may have been anybody. Nothing of theirs counts."""

    player: PlayerId


class Removed(_Entry, frozen=True, tag="removed"):
    player: PlayerId


class Renumbered(_Entry, frozen=True, tag="renumbered"):
    """Records the teacher's correction that a player was really this student."""

    player: PlayerId
    student: StudentId


class Merged(_Entry, frozen=True, tag="merged"):
    """Records the teacher's correction that two players were one person."""

    player: PlayerId
    into: PlayerId


class Marked(_Entry, frozen=True, tag="marked"):
    """Records the teacher's own mark of a student's attendance."""

    student: StudentId
    present: bool


class Seated(_Entry, frozen=True, tag="seated"):
    """Records who holds each seat of a game, from one step on."""

    match: MatchId
    # The step's time comes first, since a step that is played again after an undo keeps only that.
    since: tuple[float, int]
    in_person: BySeat
    others: BySeat  # bots, players for whom one stands in, and those who are not back after a break


Entry = ClassListed | LetIn | Withdrew | Removed | Renumbered | Merged | Marked | Seated


def _renamed(entry: Seated, new_ids: dict[PlayerId, PlayerId]) -> Seated:
    def seats(by_seat: BySeat) -> BySeat:
        return tuple(tuple(dict.fromkeys(new_ids.get(id, id) for id in ids)) for ids in by_seat)

    return replace(entry, in_person=seats(entry.in_person), others=seats(entry.others))


def without(
    entries: Sequence[Entry], players: Collection[PlayerId], student: StudentId | None = None
) -> list[Entry]:
    """Returns the entries, with no trace of these players or of this student."""
    kept: list[Entry] = []
    for entry in entries:
        match entry:
            case Seated():
                kept.append(_renamed(entry, dict.fromkeys(players, ERASED)))
            case Marked():
                kept += [entry] if entry.student != student else []
            case ClassListed():
                kept.append(entry)
            case _ if entry.player not in players:
                kept.append(entry)
    return kept


class History:
    """Answers questions about a lesson's history, from its entries."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.last_student: StudentId | None = None
        self.students: dict[PlayerId, StudentId] = {}
        self.withdrawn: set[PlayerId] = set()
        self.removed: set[PlayerId] = set()
        self.marks: dict[StudentId, bool] = {}
        self.merged: dict[PlayerId, PlayerId] = {}  # by player, the one who they turned out to be
        self.seatings: dict[MatchId, list[Seated]] = defaultdict(list)
        for entry in entries:
            self._add(entry)
        self._players: dict[StudentId, list[PlayerId]] = defaultdict(list)
        for player, student in self.students.items():
            if player not in self.withdrawn:
                self._players[student].append(player)

    def _add(self, entry: Entry) -> None:
        match entry:
            case ClassListed():
                self.last_student = entry.last_student
            case LetIn():
                self.withdrawn.discard(entry.player)
                self.removed.discard(entry.player)
                self._arrive(entry.player, entry.student)
            case Renumbered():
                self._arrive(entry.player, entry.student)
            case Withdrew():
                self.withdrawn.add(entry.player)
            case Removed():
                self.removed.add(entry.player)
            case Marked():
                self.marks[entry.student] = entry.present
            case Merged():
                self.withdrawn.add(entry.player)
                self.merged[entry.player] = entry.into
                for seatings in self.seatings.values():
                    seatings[:] = [_renamed(each, self.merged) for each in seatings]
            case Seated():
                self.seatings[entry.match].append(entry)

    def _arrive(self, player: PlayerId, student: StudentId | None) -> None:
        if student is not None:
            self.students[player] = student
            if self.marks.get(student) is False:
                del self.marks[student]

    def players_of(self, student: StudentId) -> list[PlayerId]:
        return self._players.get(student, [])

    def attendance(self, student: StudentId) -> Attendance:
        players, mark = self.players_of(student), self.marks.get(student)
        if players and mark is not False:
            return "removed" if self.removed.issuperset(players) else "present"
        if mark is not None:
            return "present" if mark else "absent"
        return "not_listed" if self.last_student is not None and student > self.last_student else "absent"

    def counts(self, player: PlayerId) -> bool:
        """Whether a player's name, words and answers are part of the lesson."""
        if player == ERASED or player in self.withdrawn or player in self.removed:
            return False
        return player not in self.students or self.marks.get(self.students[player]) is not False

    def seats_held(self, match: MatchId) -> dict[PlayerId, int]:
        """Returns, by player, the last seat that they held in a game, whose hand they have therefore seen."""
        return {
            player: seat
            for entry in self.seatings.get(match, ())
            for by_seat in (entry.others, entry.in_person)
            for seat, players in enumerate(by_seat)
            for player in players
        }

    def ever_seated(self) -> set[PlayerId]:
        return {player for match in self.seatings for player in self.seats_held(match)}
