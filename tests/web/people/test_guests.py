"""Somebody who is not on the list plays in a class's lesson."""

import pytest

from tests.web.in_class import DAY, name_of, reason


@pytest.fixture(autouse=True)
def lesson(laptop):
    laptop.add_class(8, in_groups_of=5)
    laptop.lesson(game="expedition", table_size=5)


def guest(laptop, name="Inspector"):
    device = laptop.device()
    assert device.join(name) is None
    laptop.let_in(device)
    return device


def test_a_guest_plays_and_is_scored_but_has_no_attendance_or_grade(laptop):
    visitor = guest(laptop)
    assert "Inspector" not in laptop.projector()  # until she has read the name
    students = laptop.seat(*range(1, 9))
    assert [each.player.table for each in (*students.values(), visitor)] == [1] * 5 + [2] * 4
    laptop.do("questions/ask")
    visitor.do("answer", question=1, choice=2)
    laptop.do("stage", stage="play")
    laptop.play([*students.values(), visitor], table=2)
    [row] = [each for each in laptop.rows() if each["player"] == "Inspector"]
    assert (row["number"], row["bot"]) == ("", "0") and row["outcome"] in ("won", "lost")
    assert list(laptop.gradebook()) == list(range(1, 9))
    assert "Inspector" not in laptop.shows("/attendance") + str(laptop.gradebook())
    assert not any("Pre-test" in heading for heading in laptop.gradebook()[1])


def test_a_guest_needs_a_word_of_their_own_and_locked_means_locked(laptop):
    device = laptop.device()
    form = device.read(laptop.door)
    assert "Ask to join as a guest" in form and 'class="problem"' not in form
    assert device.join("Inspector") is None
    assert "asks to play as a guest" in laptop.shows()
    laptop.do("requests", seen=laptop.room.lesson.admission.requests[0].id)
    assert not laptop.room.lesson.players and "Ticket" in device.shows()
    laptop.do("lock", locked="true")
    assert reason(laptop.device().type_name("Another")) == "people.locked"


def test_a_name_opens_neither_a_students_seat_nor_a_guests(laptop):
    student, visitor = laptop.seat(1)[1].player, guest(laptop).player
    assert reason(laptop.device().tap_name(student)) == "lesson.no_such_player"
    for name in (student.name, name_of(1)):
        assert laptop.device().join(name) is None
    assert [each.player for each in laptop.room.lesson.admission.requests] == [None, None]
    (other := laptop.device()).tap_name(visitor)
    assert other.waits


def test_a_guest_comes_back_at_a_roll_call(laptop):
    laptop.seat(6, 7)
    before = guest(laptop).player
    laptop.do("stage", stage="play")
    laptop.restart(after=DAY)
    laptop.tick()
    device = laptop.device()
    assert "/who" in device.type_name("Inspector").location
    device.tap_name(before)
    assert laptop.press_yellow() == "Let 1 in and carry on"
    assert (device.go_on().player.id, device.player.seat) == (before.id, before.seat)
