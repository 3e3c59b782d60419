"""What the Expedition's templates draw, for whole games."""

import re
from contextlib import closing
from random import Random

import pytest

from tests.games.expedition.bots.games import after, begin
from tests.screens import game_regions, macros
from workshop.catalog import BOXES
from workshop.games.expedition.bots.hindsight import Frame, Hindsight
from workshop.games.expedition.screens import SCENES, scene_of
from workshop.language import LANGUAGES
from workshop.lesson import stages
from workshop.lesson.lessons import Lessons
from workshop.lesson.players import joining
from workshop.lesson.playing import crews, dealing, play, stopwatch
from workshop.model.plan import plain
from workshop.model.settings import Settings
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.facts import MissionWon
from workshop.rules.expedition.missions import Mission, Pack
from workshop.rules.expedition.moves import HandOver
from workshop.rules.game import Deal
from workshop.rules.text import Text
from workshop.storage.store import Store
from workshop.templating import icon_files
from workshop.web.live import scenes
from workshop.web.live.regions import Screen

NAMES = ("Ann", "陳怡君", "<i>O'Brien</i>", "Di", "Ed")
SUITS = {"blue": "B", "green": "G", "yellow": "Y", "purple": "P", "rocket": "R"}


class Voyage:
    """One table, and what each of its phones shows."""

    def __init__(self, store, seats, mission, **settings):
        settings = Settings(
            name="7A",
            language="en",
            plan=plain({"play": 40}),
            game="expedition",
            table_size=seats,
            **settings,
        )
        self.room = Lessons(store, BOXES).create(settings)
        self.players = [joining.by_name(self.room, name, device=name, table=1) for name in NAMES[:seats]]
        self.table = self.room.lesson.table(1)
        stages.go(self.room, "play")
        play.stop(self.room, self.table)
        dealing.open_game(self.room, self.table, Deal(seats, f"{seats}/{mission}", "", mission))

    @property
    def match(self):
        return self.room.latest(self.table)

    @property
    def scene(self):
        return scenes.table_scene(self.room, self.table, scenes.seating(self.room, self.table))

    def html(self):
        """For each seat, every region that it is sent, shown or not."""
        scene = self.scene
        seen = (game_regions("en", scene, scenes.viewer(self.room, self.table, one)) for one in self.players)
        return ["".join(Screen().update(regions).values()) for regions in seen]

    def moves(self):
        """Plays at random, and stays alive while it can. Yields each move once it is made."""
        chance = Random(1)
        while not (match := self.match).result.over:
            moves = match.rules.legal_moves(match.state)
            move = chance.choice([m for m in moves if not after(match.state, [m]).ending] or moves)
            play.make(self.room, self.table, move)
            yield move


@pytest.fixture
def voyage(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield lambda *deal, **settings: Voyage(store, *deal, **settings)


def cards_in(html):
    """However they are drawn: by name, as a task's shield, or by id."""
    named = re.findall(rf'(?:the |alt=")({"|".join(SUITS)})(?: |"><b>)(\d)', html)
    return {SUITS[suit] + number for suit, number in named} | set(re.findall(r"\b[BGYPR]\d\b", html))


@pytest.mark.parametrize(("seats", "mission"), [(3, 1), (3, 27), (4, 32), (4, 36), (5, 26), (5, 40)])
def test_a_phone_is_sent_no_card_that_it_may_not_see(voyage, seats, mission):
    crew = voyage(seats, mission)
    for _ in crew.moves():
        public = crew.match.view(None).public
        if public.ending:
            break
        on_show = {"R4", *public.trick.cards, *(public.previous.cards if public.previous else ())}
        on_show |= {task.card for task in public.tasks} | {m.signal.card for m in public.crew if m.signal}
        for hand, html in zip(crew.match.state.hands, crew.html(), strict=True):
            assert set(hand) <= cards_in(html) <= on_show | set(hand)
            assert "<i>" not in html
        assert not cards_in(macros("en", "expedition", "room").tile(crew.scene, False))


def test_hidden_scores_keep_back_all_that_would_rank_a_crew(voyage):
    room = macros("en", "expedition", "room")
    near, far = voyage(3, 2).scene, voyage(3, 39).scene
    assert "Mission 39 · Preparing to Land" in room.tile(far, False).striptags()
    assert room.tile(near, True).split("</div>", 1)[1] == room.tile(far, True).split("</div>", 1)[1]
    assert "Mission 39" in room.headline(far.seating, MissionWon(39), False)
    assert "39" not in room.headline(far.seating, MissionWon(39), True)


def test_no_mission_is_offered_while_a_fair_deal_is_sought(voyage):
    crew = voyage(3, 1, fair_deals=True)
    list(crew.moves())
    assert 'name="begin" value=""' in crew.html()[0]
    dealing.next_game(crew.room, crew.table)
    html = crew.html()[0]
    assert "Finding a deal" in html
    assert 'name="begin" value=""' not in html
    assert "Choose a mission" not in html


def test_a_crew_is_coached_on_every_try_until_it_has_won(voyage):
    crew = voyage(3, 1)
    assert crew.scene.seating.campaign.tries == 2
    assert all("xs-coach" in html and "A trick is one card from each" in html for html in crew.html())


@pytest.mark.parametrize(
    ("unlocked", "mission", "coached"), [(2, 2, False), (40, 40, False), (40, 18, False), (18, 18, True)]
)
def test_in_a_later_lesson_a_crew_is_coached_only_on_a_rule_that_is_new_to_it(
    voyage, unlocked, mission, coached
):
    crew = voyage(5, mission)
    crews.unlock(crew.room, crew.room.crew(crew.table), unlocked)
    screens = crew.html() + [html for _ in crew.moves() for html in crew.html()]
    assert any("xs-coach" in html for html in screens) == coached


def test_a_new_player_hears_of_signals_only_after_a_trick(voyage):
    crew, told = voyage(3, 1), set()
    while not crew.match.result.over:
        play.make(crew.room, crew.table, default_move(crew.match.state))
        assert all(">Ready<" not in html for html in crew.html())
        if any("you may show the crew a card" in html for html in crew.html()):
            told.add(crew.match.state.trick_number)
    assert told == {2}


def test_the_others_are_not_told_who_asked_for_the_window(voyage):
    crew = voyage(3, 1)
    before = crew.html()
    stopwatch.ask(crew.room, crew.table, 0, True)
    assert crew.html()[1:] == before[1:] and crew.html()[0] != before[0]
    next(crew.moves())
    asked_by_one = crew.html()[2]
    stopwatch.ask(crew.room, crew.table, 1, True)
    stopwatch.ask(crew.room, crew.table, 0, False)
    assert crew.html()[2] == asked_by_one and "A crewmate has asked" in asked_by_one


@pytest.mark.parametrize(
    ("seats", "mission", "timers", "offer"),
    [
        (3, 1, {}, "Signal next"),
        (3, 1, {"signal_window": 0}, None),
        (3, 12, {}, None),
        (3, 17, {}, None),
        (5, 30, {}, "Hand over next"),
        (5, 16, {}, "Signal or hand over"),
    ],
)
def test_a_window_is_offered_only_if_one_is_coming(voyage, seats, mission, timers, offer):
    html = voyage(seats, mission, timers={"expedition": timers}).html()[0]
    assert re.findall(r'class="xs-book".*?([\w ]+)</button>', html) == ([offer] if offer else [])


@pytest.mark.parametrize("mode", ["phones", "paper"])
def test_the_last_mission_and_the_end_of_time_are_said(voyage, mode):
    crew = voyage(3, 1, mode=mode)
    assert not any("xs-call" in html for html in crew.html())
    for left, says in ((60, "Last mission of this lesson!"), (0, "Time is up! Finish this mission.")):
        crew.room.lesson.clock.used["play"] = 40 * 60 - left
        assert all(says in html for html in crew.html())
    play.stop(crew.room, crew.table)
    assert all("Time is up. Your crew" in html for html in crew.html())


def one_frame():
    state = before = begin(1, 3)
    while not state.previous:
        state = after(state, [default_move(state)])
    return (Frame(1, before.hands, state.previous, 0, state.previous.winner, (), state.tasks),)


@pytest.mark.parametrize(
    ("hindsight", "says"),
    [
        (Hindsight("card", True, 1, 0, "G7", "R1", frames=one_frame()), "Ann played the green 7. With the"),
        (Hindsight("card", False, 1, 0, "G7", "R1", frames=one_frame()), "may have been a later chance"),
        (
            Hindsight("hand_over", True, hand_over=HandOver(0, "B2", 1), frames=one_frame()),
            "if Ann had handed the blue 2 over to 陳怡君",
        ),
        (Hindsight("hand_over", True, frames=one_frame()), "if everyone had kept the tasks"),
        (Hindsight("never", True), "nobody could have won"),
        (Hindsight("unknown", False), "ran out of time"),
    ],
)
def test_a_review_words_each_kind_of_hindsight(voyage, hindsight, says):
    seating = voyage(3, 1).scene.seating
    chinese, english = (macros(one, "expedition", "review").review(seating, hindsight) for one in LANGUAGES)
    assert says in english
    assert "every hand open" in english and "手牌攤開" in chinese
    assert ("trick by trick" in english) == bool(hindsight.frames)


@pytest.mark.parametrize("length", [1, 7, 40, 63])
def test_the_map_has_every_mission_of_a_campaign_of_any_length(length):
    pack = Pack(tuple(Mission(n, Text(f"<M{n}>", f"<M{n}>"), Text("", ""), 1) for n in range(1, length + 1)))
    unlocked = (length + 1) // 2
    html = macros("en", "expedition", "map").missions(pack, unlocked, ())
    stops = re.findall(r'value="(\d+)"( aria-\w+)?', html)
    states = [""] * (unlocked - 1) + [" aria-current"] + [" aria-disabled"] * (length - unlocked)
    assert stops == [(str(n), state) for n, state in enumerate(states, 1)]
    assert html.count("&lt;M") == unlocked
    scenes = [scene_of(pack, mission) for mission in pack.missions]
    assert (scenes[0], scenes[-1]) == ("earth", "nine" if length > 5 else "earth")
    assert length < 40 or tuple(dict.fromkeys(scenes)) == SCENES
    assert all(len(icon_files()[f"stretch-{scene}.svg"].read_bytes()) < 3000 for scene in scenes)
