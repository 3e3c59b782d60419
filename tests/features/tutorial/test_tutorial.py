"""The tutorials and practice, through the pages' own routes."""

import json
import re
import uuid

import gevent
import msgspec
import pytest

from tests.web.in_class import DAY, Here, done, laptop_in, reason
from workshop.catalog import BOXES
from workshop.features.tutorial import learner_routes, practices
from workshop.features.tutorial.practices import Practices
from workshop.language import WORDS
from workshop.lesson.players import people
from workshop.lesson.playing import bots
from workshop.rules.record import replay

GAMES = [name for name, box in BOXES.items() if box.tutorial]
FRAME = 'class="tutorial-frame"'


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with laptop_in(tmp_path, monkeypatch) as laptop:
        laptop.services.practice_workers = Here()
        yield laptop


def rooms(laptop):
    return laptop.services.feature(Practices)


class Learner:
    """A browser with the learner's page open."""

    def __init__(self, laptop, browser, url=None):
        self.laptop, self.browser, self.url = laptop, browser, url or f"{browser.page}/tutorial"
        self.stream = done(browser.get(f"{self.url}/events"))
        laptop.streams.callback(self.stream.close)
        next(self.stream.iter_encoded())
        self.key = list(rooms(laptop).open)[-1]

    @property
    def practice(self):
        return rooms(self.laptop).open[self.key]

    @property
    def html(self):
        return self.browser.read(self.url)

    def do(self, path, **fields):
        return done(self.browser.post(f"{self.url}/{path}", data=fields))

    def tap(self, **fields):
        fields = {"decision": self.practice.match.decision, "submission": uuid.uuid4().hex} | fields
        return self.browser.post(f"{self.url}/table", data=fields)

    def move(self, **move):
        return self.tap(move=json.dumps(move))

    def follow(self, until=None):
        """Does as the prompts say, and gives their names. It stops when `until` is shown."""
        seen, walk = [], self.practice.walkthrough
        while not walk.is_over(match := self.practice.match):
            if prompt := walk.prompt(match):
                if prompt.name == until:
                    break
                seen.append(prompt.name)
                if prompt.pause:
                    self.do("next", prompt=prompt.name)
                else:
                    done(self.move(**walk.tutorial.record["moves"][len(match.moves)]))
            rooms(self.laptop).tick(1)
        return list(dict.fromkeys(seen))

    def play_a_game(self):
        while not (match := self.practice.match).result.over:
            if (seat := self.practice.player.seat) in match.wait.seats:
                move = bots.think(bots.question(self.practice.room, match, seat)).move
                done(self.move(**msgspec.to_builtins(move)))
            else:
                rooms(self.laptop).tick(10)
                gevent.sleep(0)


def played(game):
    box = BOXES[game]
    rules, record = box.rules_for(box.standard_pack()), box.tutorial().record
    return rules, replay(rules, msgspec.convert(record, rules.types.setup), record["moves"])


@pytest.mark.parametrize("game", GAMES)
def test_a_tutorial_is_a_legal_record_with_at_most_twelve_short_prompts(game):
    assert played(game)[1].refused is None
    prompts = BOXES[game].tutorial().prompts
    assert len(prompts) <= 12 and all(prompt.points_at for prompt in prompts)
    for words in WORDS.values():
        for prompt in prompts:
            text = words(f"{game}.tutorial.{prompt.name}.text", next="A", last="B")
            assert len(re.findall(r"[.!?。！？]", text)) <= 2 and len(text) <= 120, text
            assert prompt.pause or words(f"{game}.tutorial.{prompt.name}.wrong")


@pytest.mark.parametrize("game", GAMES)
def test_finishing_is_shown_on_the_console_and_leaves_nothing_else_in_the_lesson(laptop, game):
    devices = laptop.lesson(game=game, plan_id="period").seat("Amy", "Bo", "Cy")
    assert FRAME in devices["Amy"].shows()
    amy = Learner(laptop, devices["Amy"])
    assert amy.follow() == [prompt.name for prompt in BOXES[game].tutorial().prompts]
    assert amy.practice.match.state == played(game)[1].state
    assert "You are ready to play" in amy.html and FRAME in devices["Amy"].shows()
    devices["Bo"].do("tutorial/leave")
    assert FRAME not in devices["Bo"].shows()
    console = laptop.shows()
    assert "Tutorial: 1 of 3 finished" in console
    laptop.press_yellow()
    assert laptop.room.lesson.step.kind == "tutorial" and FRAME in devices["Cy"].shows()
    assert "Tutorial: 1 of 3 finished" in laptop.projector() and "1 / 2" in laptop.projector()
    assert "Do the tutorial on your device" in laptop.projector()
    groups = re.findall(r'(?s)data-learners="(\w+)".*?<bdi[^>]*>(\w+)', console)
    assert dict(groups) == {"finished": "Amy", "skipped": "Bo", "unfinished": "Cy"}
    assert laptop.store.codes() == {laptop.code} and laptop.store.crews() == []
    assert laptop.store.one("SELECT count(*) FROM matches") == 0 and not laptop.room.history.seatings


def test_the_village_ends_with_a_closing_that_a_neighbour_shares_and_its_story(laptop):
    amy = Learner(laptop, laptop.lesson().seat("Amy")["Amy"])
    amy.follow(until="story")
    assert amy.practice.match.result.scores == (12, 6, 0)
    closing = re.search(r'data-closing="([^"]+)"', amy.html)[1]
    assert 'data-part="story"' in amy.browser.read(f"{amy.url}/news/{closing}")


def test_a_wrong_tap_gets_its_reason_and_costs_nothing(laptop):
    amy = Learner(laptop, laptop.lesson(game="expedition").seat("Amy")["Amy"])
    for prompt, card, why in [("follow", "G9", "you must play a blue card"), ("rocket", "Y7", "cannot win")]:
        amy.follow(until=prompt)
        before = amy.practice.match
        answer = amy.move(do="play", card=card)
        assert (answer.status_code, why in answer.text) == (400, True)
        assert amy.tap(undo="").status_code == 400
        rooms(laptop).tick(1000)  # and no timer plays for her
        assert amy.practice.match is before
    assert "A rocket beats every colour" in amy.html  # as after a reload


def test_a_card_from_the_hand_is_no_task_and_a_booked_signal_holds_the_others(laptop):
    amy = Learner(laptop, laptop.lesson(game="expedition").seat("Amy")["Amy"])
    amy.follow(until="pick")
    assert "First pick a task" in amy.move(do="play", card="G9").text
    done(amy.tap(ready="false"))
    done(amy.move(do="pick", card="G9"))
    rooms(laptop).tick(5)
    assert len(amy.practice.match.moves) == 2
    amy.follow(until="book")
    assert 'class="xs-book"' in amy.html and amy.follow()[-1] == "won"


@pytest.mark.parametrize("game", GAMES)
def test_a_stand_in_is_not_her_turn_and_an_early_last_round_is_no_stop(laptop, game):
    devices = laptop.lesson(game=game, at_zero="stop").seat("Amy", "Bo", "Cy")
    laptop.do("stage", stage="play")
    laptop.do("last-round")
    room = laptop.room
    seat = room.latest(room.lesson.table(1)).wait.seats[0]
    [device] = [each for each in devices.values() if each.player.seat == seat]
    assert room.too_late and "bar-clock stopping" not in device.shows()
    people.stand_in(room, device.player, on=True)
    assert "A bot is playing for you" in device.shows() and "Your turn" not in device.shows()
    laptop.do("minutes", minutes=3 - round(room.lesson.clock.play_left / 60))
    assert "bar-clock stopping" in device.shows()


def test_a_second_tap_on_next_puts_no_other_prompt_away(laptop):
    amy = Learner(laptop, laptop.lesson().seat("Amy")["Amy"])
    amy.follow(until="helped")
    for _ in range(2):
        amy.do("next", prompt="helped")
    assert 'data-prompt="event"' in amy.html


def test_a_win_in_practice_unlocks_nothing_and_the_start_waits_for_nobody(laptop):
    devices = laptop.lesson(game="expedition").seat("Amy", "Bo", "Cy")
    amy, _ = Learner(laptop, devices["Amy"]), Learner(laptop, devices["Bo"])
    amy.follow()
    done(amy.tap(begin=""))
    assert amy.practice.walkthrough is None and amy.do("here")
    for _ in range(10):
        amy.play_a_game()
        if amy.practice.match.result.winners:
            break
        done(amy.tap(begin=""))
    assert amy.practice.room.crew(amy.practice.table).unlocked == 2

    laptop.do("stage", stage="play")
    assert all(FRAME not in each.shows() and 'data-mission="1"' in each.shows() for each in devices.values())
    assert [(crew.unlocked, crew.won) for crew in laptop.store.crews()] == [(1, ())]
    assert laptop.store.one("SELECT count(*) FROM matches") == 1
    assert reason(devices["Bo"].ask("tutorial/begin", kind="practice")) == "tutorial.not_now"
    rooms(laptop).tick()
    assert rooms(laptop).open == {} and not laptop.services.live.watched(amy.key)
    coached = {name: 'class="xs-coach"' in device.shows() for name, device in devices.items()}
    assert coached == {"Amy": False, "Bo": True, "Cy": True}
    latecomer = laptop.seat("Di")["Di"]
    assert FRAME not in latecomer.shows()


def test_a_question_takes_the_device_and_the_tutorial_goes_on_afterwards(laptop):
    device = laptop.lesson().seat("Amy")["Amy"]
    amy = Learner(laptop, device)
    amy.follow(until="raise")
    laptop.do("questions/ask")
    assert FRAME not in device.shows()
    rooms(laptop).tick()
    laptop.do("questions/close")
    assert FRAME in device.shows() and 'data-prompt="raise"' in amy.html


def test_a_step_of_slides_takes_the_device(laptop):
    device = laptop.lesson(plan_id="double").seat("Amy")["Amy"]
    assert FRAME in device.shows()
    laptop.press_yellow()
    assert FRAME not in device.shows() and 'class="following"' in device.shows()


@pytest.mark.parametrize("settings", [{"mode": "paper"}, {"game": "scoreboard"}])
def test_a_paper_table_has_no_tutorial(laptop, settings):
    device = laptop.lesson(**settings).device()
    device.join("Amy", table=1)
    assert '/tutorial"' not in device.shows() and "Tutorial:" not in laptop.shows()
    assert reason(device.get(f"{device.page}/tutorial")) == "tutorial.not_now"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("mode", ["paper", "phones"])
def test_only_paper_tables_are_shown_how_to_lay_the_kit_out(laptop, game, mode):
    laptop.lesson(game=game, mode=mode, plan_id="period").do("stage", stage="teach")
    laptop.do("slide", slide=99)
    assert ("Lay out your table" in laptop.projector()) == (mode == "paper")


def test_those_who_share_a_device_finish_together_and_another_device_cannot_look(laptop):
    device = laptop.lesson().seat("Amy")["Amy"]
    device.join("Bo", another=True)
    bo = Learner(laptop, device)
    bo.follow()
    assert "Tutorial: 2 of 2 finished" in laptop.shows()
    assert reason(laptop.seat("Cy")["Cy"].get(bo.url)) == "phone.not_you"


def test_in_a_second_week_it_starts_only_for_those_who_are_new_to_the_game(laptop):
    laptop.add_class(4)
    first = laptop.lesson().seat(1, 2, 3)
    Learner(laptop, first[1]).follow()
    first[2].do("tutorial/leave")
    laptop.do("stage", stage="play")
    laptop.do("status", status="ended")
    laptop.restart(after=7 * DAY)
    second = laptop.lesson().seat(1, 2, 3, 4)
    assert [number for number, device in second.items() if FRAME in device.shows()] == [4]
    second[1].do("tutorial/begin", kind="tutorial")
    assert 'data-prompt="aim"' in second[1].shows(path="/tutorial") and FRAME in second[1].shows()
    laptop.do("stage", stage="play")
    assert 'data-coaching="extras"' in second[1].shows() and 'data-coaching="basics"' in second[4].shows()
    assert FRAME in laptop.lesson(game="expedition").seat(1)[1].shows()


def test_a_teacher_tries_a_game_with_no_lesson_and_goes_on_to_the_bots(laptop):
    url = re.search(r'class="button try-it" href="([^"]+)"', laptop.teacher.read("/console"))[1]
    assert laptop.device().get(url).status_code == 403
    teacher = Learner(laptop, laptop.teacher, url)
    teacher.follow()
    teacher.do("begin", kind="practice")
    for move in ("settle", "end_turn"):
        done(teacher.move(do=move))
    while 0 not in teacher.practice.match.wait.seats:
        rooms(laptop).tick(10)
        gevent.sleep(0)
    assert {move.seat for move in teacher.practice.match.moves} == {0, 1, 2}
    assert laptop.store.codes() == set()


def test_rooms_are_bounded_and_given_back(laptop, monkeypatch):
    monkeypatch.setattr(practices, "MOST_PRACTICES", 2)
    devices = laptop.lesson().seat("Amy", "Bo", "Cy")
    amy, bo = Learner(laptop, devices["Amy"]), Learner(laptop, devices["Bo"])
    assert "At most 2 people" in devices["Cy"].get(f"{devices['Cy'].page}/tutorial").text
    bo.stream.close()
    rooms(laptop).tick()
    cy = Learner(laptop, devices["Cy"])
    scratch = amy.practice.room.store
    assert scratch.codes() == set(rooms(laptop).open) == {amy.key, cy.key}

    amy.do("begin", kind="practice")
    monkeypatch.setattr(learner_routes, "MOST_STEPS", 0)
    for move in ("settle", "end_turn"):
        done(amy.move(do=move))
    assert amy.practice.steps == 0 and scratch.one("SELECT count(*) FROM steps") == 2

    laptop.do(f"players/{devices['Cy'].player.id}/remove")
    amy.stream.close()
    rooms(laptop).tick()
    assert set(rooms(laptop).open) == {amy.key}
    rooms(laptop).tick(practices.LONGEST_UNWATCHED)
    assert rooms(laptop).open == {}
