"""An answer is saved before it counts, and costs the other devices nothing."""

import pytest

from tests.web.in_class import reason


@pytest.fixture
def devices(laptop):
    devices = laptop.lesson().seat("Amy", "Bo", "Cy")
    laptop.do("questions/ask")
    return devices


def test_an_answer_wakes_its_own_device_and_the_console(laptop, devices):
    for device in devices.values():
        device.keep_open()
    console = laptop.streams.enter_context(laptop.teacher.get(f"{laptop.console}/events"))
    next(console.iter_encoded())
    streams = [each for table in laptop.services.live._by_table[laptop.code].values() for each in table]
    for stream in streams:
        stream.wake.clear()
    devices["Amy"].do("answer", question=1, choice=2)
    assert {each.device for each in streams if each.wake.is_set()} == {devices["Amy"].digest, None}


def test_an_answer_that_cannot_be_saved_changes_nothing(laptop, devices):
    amy = devices["Amy"]
    amy.do("answer", question=1, choice=2)
    laptop.store.db.execute("PRAGMA query_only=ON")
    assert reason(amy.ask("answer", question=1, choice=0)) == "store.cannot_save"
    assert [each.choice for each in laptop.room.lesson.questionnaire.answers[amy.player.id]] == [2]
    assert laptop.store.lesson(laptop.code) == laptop.room.lesson
