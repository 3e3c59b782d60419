"""Choosing a plan, and walking it by the yellow button."""

import re

import pytest

from tests.screens import macros
from tests.web.in_class import reason
from tests.web.steps.pages import fill_a_table, link, start
from tests.web.test_preparing import Form
from workshop.catalog import BOXES
from workshop.exports.run_sheets import run_sheet
from workshop.model import questions, shipped

UNIT = [(f"plan={id}", offer.game) for id, offer in shipped.offers().items() if offer.game]
PLAIN = [(f"game={game}&length={length}", game) for game in BOXES for length in (45, 90, 120)]


def at(html):
    return re.search(r'name="at" value="([^"]*)"', html)[1]


def walk_to(laptop, kind):
    while laptop.room.lesson.step.kind != kind:
        laptop.press_yellow()


def test_a_plain_game_is_two_clicks_from_its_qr_code(laptop):
    for game, name in (("scoreboard", "Any tabletop game"), ("expedition", "<b>Star Expedition")):
        landed = start(laptop, link(laptop.teacher.get("/console").text, name))
        settings = laptop.room.lesson.settings
        assert (settings.game, settings.mode, settings.plan.minutes) == (game, BOXES[game].playable(), 45)
        assert '<section class="invitation">' in laptop.teacher.read(landed)
        assert "Bell in 45 min" in laptop.teacher.read(landed)


def test_a_classs_next_week_is_two_clicks_from_its_qr_code_and_keeps_her_questions(laptop):
    laptop.add_class(6)
    for week in (1, 2, 3):
        [button] = re.findall(r'(?s)<a class="button next".*?</a>', laptop.teacher.get("/console").text)
        landed = start(laptop, link(button, f"Week {week}"))
        lesson = laptop.room.lesson
        assert (lesson.plan, lesson.settings.school_class) == (shipped.find(f"week-{week}").plan, 1)
        assert lesson.settings.name.startswith(f"Week {week}")
        assert '<section class="invitation">' in laptop.teacher.read(landed)
        if week == 1:
            laptop.do("questions/1/delete")
            pre_test = questions.of(lesson)
        laptop.do("status", status="ended")
    assert questions.of(lesson) == pre_test
    assert "Week" not in re.search(r'(?s)<a class="button next".*?</a>', laptop.teacher.read("/console"))[0]


@pytest.mark.parametrize("mode", ["phones", "paper"])
def test_the_yellow_button_walks_every_plan_though_nobody_answers_and_its_sheet_names_its_buttons(
    laptop, mode
):
    for query, game in UNIT + PLAIN:
        if mode in BOXES[game].rules:
            walk(laptop, start(laptop, f"/console/new?{query}", mode=mode))


def walk(laptop, projector):
    lesson = laptop.room.lesson
    if devices := fill_a_table(laptop):
        laptop.device().tap_name(devices["Ann"].player)
    sheet = macros("en", "handouts", "run_sheet").run_sheet(run_sheet(lesson.settings, laptop.room))
    laptop.do("pause", paused="true")
    seen, places, pressed, prompted = laptop.teacher.read("/console"), [], set(), set()
    while lesson.status == "open":
        seen += (page := laptop.teacher.read(projector))
        assert (at(page), lesson.slide) not in pressed
        assert lesson.place == 0 or 'class="scene"' not in page  # it stands in for a missing slide
        if lesson.step.kind == "play" and lesson.place not in places:
            seen += laptop.shows()
        pressed.add((at(page), lesson.slide))
        places.append(lesson.place)
        prompted |= {lesson.place} if 'class="to-say"' in page else set()
        laptop.do("next", at=at(page))
    assert places == sorted(places) and prompted == set(range(len(lesson.plan.steps)))

    instructions = re.sub(r'(?s)<td class="agenda-say">.*?</td>', "", str(sheet))
    named = [name for name in re.findall(r"&#34;(.*?)&#34;", instructions) if name[-1] not in ".?"]
    assert len(named) > 8
    assert [name for name in named if not re.search(rf">\s*{re.escape(name)}\s*</(button|a|b)>", seen)] == []


def test_any_tabletop_games_sheet_names_nothing_that_it_lacks(laptop):
    start(laptop, "/console/new?game=scoreboard")
    sheet = macros("en", "handouts", "run_sheet").run_sheet(run_sheet(laptop.room.lesson.settings))
    assert re.findall(r"(?i)\b(honours?|charts?|kits?|bots?)\b", re.sub("<[^>]*>", "", str(sheet))) == []
    fill_a_table(laptop)
    walk_to(laptop, "ceremony")
    assert 'value="take_home"' not in laptop.shows("/exports")


def test_week_one_asks_its_pre_test_and_has_one_ceremony_screen_and_the_freedoms_before_a_chart(laptop):
    start(laptop, "/console/new?plan=week-1")
    ann = fill_a_table(laptop)["Ann"]
    assert laptop.press_yellow() == "Next: Pre-test"
    assert "0 of 5 answered" in ann.shows()
    ann.do("answer", question=1, choice=1)
    walk_to(laptop, "ceremony")
    assert [answer.round for answer in laptop.room.lesson.questionnaire.answers[ann.player.id]] == ["before"]
    assert 'class="tile honours' in laptop.projector()
    assert laptop.press_yellow() == "Next: Four freedoms"
    assert "four freedoms" in laptop.projector() and "four freedoms" in ann.shows()
    assert laptop.press_yellow() == "Next: Who helped"
    assert 'class="chart' in laptop.projector()
    laptop.do("back")
    assert "four freedoms" in laptop.projector()


def test_a_questions_step_asks_only_those_that_it_picks(laptop):
    start(laptop, "/console/new?plan=week-2")
    ann = fill_a_table(laptop)["Ann"]
    walk_to(laptop, "questions")
    assert "0 of 1 answered" in ann.shows() and "<textarea" in ann.shows()


def test_paper_tables_are_shown_how_to_lay_the_kit_out_and_answer_on_worksheets(laptop):
    start(laptop, "/console/new?plan=week-1", mode="paper")
    fill_a_table(laptop)
    laptop.press_yellow()
    assert "Answer on your worksheet" in laptop.projector()
    laptop.press_yellow()
    laptop.do("slide", slide=99)
    assert "Lay out your table" in laptop.projector()


def test_a_second_press_of_one_button_does_not_press_the_next(laptop):
    start(laptop, "/console/new?plan=week-3")
    fill_a_table(laptop)
    laptop.do("stage", stage="teach")
    laptop.press_yellow()
    button = at(laptop.shows())
    for _ in range(2):
        laptop.do("next", at=button)
    assert (laptop.room.lesson.clock.stage, laptop.room.lesson.last_round) == ("play", False)
    assert reason(laptop.ask("stage", stage="debrief", step=4)) == "plan.no_such_step"


def test_questions_asked_during_another_step_end_there_though_nobody_answers(laptop):
    fill_a_table(laptop.lesson())
    for stage in ("play", "debrief"):
        laptop.do("stage", stage=stage)
    laptop.do("questions/ask")
    labels = [laptop.press_yellow() for _ in range(9)]
    assert labels == ["Show the answers", *["Next question"] * 6, "Close the questions", "Next slide"]


def test_the_form_offers_her_only_class_and_the_way_that_it_last_played(laptop):
    laptop.add_class(6)
    start(laptop, "/console/new?plan=week-1")
    start(laptop, "/console/new?game=village", mode="paper", school_class="null")
    for query in ("class=1&plan=week-2", "plan=week-1", "game=village"):
        fields = Form(laptop.teacher, f"/console/new?{query}").fields
        assert (fields["school_class"], fields["mode"]) == ("1", "phones")
    assert Form(laptop.teacher, "/console/new?plan=adults").fields["school_class"] == "null"


@pytest.mark.parametrize("size", [0, 11])
@pytest.mark.parametrize("query", ["plan=week-1", "plan=week-2", "plan=week-3", "game=scoreboard"])
def test_the_yellow_button_alone_walks_a_paper_lesson_with_or_without_a_class(laptop, query, size):
    if size:
        laptop.add_class(size)
    projector = start(laptop, f"/console/new?{query}", mode="paper")
    assert "One device at each table scans" in laptop.projector()
    labels = []
    while laptop.room.lesson.status == "open":
        labels.append(laptop.press_yellow(on=projector))
        assert len(labels) < 40
    assert labels.count("Seat them all" if size else "Start without keeping score") == 1
    assert len(laptop.rows()) == size
    page = laptop.teacher.read(projector)
    assert "That's all for today" in page and "worksheet" not in page
    assert ('href="/console/classes/1/gradebook"' in page) == bool(size)
    assert "gradebook" not in laptop.projector() and "Results" in laptop.shows("/exports")


def test_week_threes_post_test_is_shown_beside_week_ones_pre_test(laptop):
    laptop.add_class(3)
    for week in (1, 3):
        start(laptop, f"/console/new?class=1&plan=week-{week}")
        devices = laptop.seat(1, 2, 3)
        walk_to(laptop, "questions")
        for number, device in devices.items():
            device.do("answer", question=1, choice=1 if week == 3 else number % 2)
    laptop.do("questions/show", question=1)
    assert re.findall(r"pre-test: (\d+)", laptop.projector()) == ["1", "2", "0", "0"]
    grid = laptop.teacher.read("/console/classes/1/gradebook/marks")
    assert "/marks/1/after" in grid and "/marks/1/before" not in grid


def test_the_first_page_begins_with_her_classes_and_knows_a_running_lesson(laptop):
    laptop.add_class(3)
    laptop.lesson()
    assert "Not started" in laptop.teacher.read("/console")
    laptop.do("delete")
    start(laptop, "/console/new?plan=week-1")
    page = laptop.teacher.read("/console")
    assert "Not started" not in page and page.index("class-lessons") < page.index("offers games")


def test_her_projector_page_skips_and_pairs_a_remote_and_covers_a_guests_name(laptop):
    laptop.add_class(3)
    projector = start(laptop, "/console/new?plan=adults", school_class=1)
    laptop.seat(1, 2, 3)
    walk_to(laptop, "slides")
    laptop.device().join("Rude")
    for page in (laptop.shows(), laptop.teacher.read(projector)):
        assert "Skip this step" in page and "Phone remote" in page and "Rude" in page
        assert "Rude" not in re.sub(r'(?s)<details class="request covered".*?</details>', "", page)
    laptop.do("remote")
    assert "/take/" in laptop.teacher.read(projector) and "/take/" not in laptop.projector()
