"""A class from database 2 opens whole. history-2.json holds what that version exported.

Week 1, which has ended: 3 joined as 9 and was corrected, 5 took over the seat that 1 left, a bot stood in for
2 for one turn and for 3 once the game was over, 4 was removed, 8 was deleted, 6 was unticked and 7 ticked.
Week 2: a crew won mission 1, skipped 2, won 3, and is flying 1 again, while a device claims the seat of 1.
Club has no class: Cy was renamed, and a player who was removed asks to come back.
"""

import json
import lzma
import re
import time
from pathlib import Path

import pytest

from tests.web.in_class import DAY, done, laptop_in, name_of
from workshop.storage.paths import FILE_NAME

FIXTURES = Path(__file__).parents[2] / "fixtures"
THEN = json.loads((FIXTURES / "history-2.json").read_bytes())
MADE = 1773018000  # by the laptop's clock


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress((FIXTURES / "history-2.sqlite.xz").read_bytes()))
    with laptop_in(tmp_path, monkeypatch) as laptop:
        laptop.clock_error = MADE + 7 * DAY - time.time()
        yield laptop


def rows_then(laptop, name, place=""):
    laptop.turn_to(THEN["lessons"][name]["code"])
    return [row | {"place": place} for row in THEN["lessons"][name]["rows"]]


def test_the_results_are_the_same_but_for_what_that_version_got_wrong(laptop):
    eli, ben, cleo, removed, deleted = rows_then(laptop, "Week 1")
    ada = eli | {"player": name_of(1), "number": "1"}
    assert laptop.rows() == [ada, eli, ben | {"bot": "1"}, cleo | {"bot": "0"}, removed, deleted]
    assert [(each.name, each.score) for each in laptop.certificates() if each.score] == [(name_of(2), 26)]
    assert {each.name for each in laptop.certificates() if each.honour} == set(map(name_of, (2, 3, 5)))
    assert rows_then(laptop, "Week 2", place="1") == laptop.rows()
    assert rows_then(laptop, "Club") == laptop.rows()


def test_the_gradebook_is_the_same(laptop):
    """But for some headings' words, and the five columns of the grade at its end."""
    then = json.dumps(THEN["gradebook"]).replace("Help given", "Steps for others' projects or tokens")
    for old, new in (("before", "Pre-test"), ("after", "Post-test")):
        then = then.replace(f"Concepts {old}", new).replace(f"Answered {old}", f"{new} answered")
    rows = (list(row.items())[:-5] for row in laptop.gradebook().values())
    assert [{heading: cell for heading, cell in row if cell} for row in rows] == json.loads(then)


def test_a_student_who_transfers_in_later_missed_none_of_it(laptop):
    done(laptop.teacher.post("/console/classes/1/students", data={"number": 10, "name": name_of(10)}))
    marks = laptop.gradebook()[10]
    assert [marks[f"Week {n} Attendance"] for n in (1, 2)] == ["Not in the class yet"] * 2


def test_the_crew_keeps_its_wins_and_flies_on_after_a_roll_call(laptop):
    assert [(crew.name, crew.unlocked, crew.won) for crew in laptop.store.crews()] == [
        ("Comet Cats", 4, (1, 3))
    ]
    before = rows_then(laptop, "Week 2", place="1")
    assert "Roll call" in laptop.projector()
    devices = {number: laptop.device() for number in (1, 2, 3)}
    assert not any(device.join(number) for number, device in devices.items())
    assert laptop.press_yellow() == "Let 3 in and carry on"
    assert [device.go_on().player.seat for device in devices.values()] == [0, 1, 2]
    laptop.play(devices.values())
    assert laptop.rows()[:6] == before[:6]
    assert [(row["number"], row["bot"]) for row in laptop.rows()[6:]] == [("1", "0"), ("2", "0"), ("3", "0")]
    assert laptop.marks(1)["Missions played"] == "3"
    stops = re.findall(r'<button name="begin" value="(\d+)"[^>]*><b>(.*?)</b>', devices[1].shows())
    assert [level for level, mark in stops if "task-done" in mark] == ["1", "3"]


def test_players_without_a_class_tap_their_names_and_play_on(laptop):
    rows_then(laptop, "Club")
    assert re.findall(r'name="player" value="\d+"><bdi>(\w+)', laptop.device().read(laptop.door)) == [
        "Amy",
        "Bo",
        "Cy",
    ]
    bo = next(each for each in laptop.room.lesson.players.values() if each.name == "Bo")
    (device := laptop.device()).tap_name(bo)
    laptop.press_yellow()
    device.go_on().take_turn()
    assert laptop.match().wait.seats == (2,)
    assert laptop.device().join("Sorry") is None  # who was removed
