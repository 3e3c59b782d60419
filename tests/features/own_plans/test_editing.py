"""Copying a plan, changing it, and teaching from it."""

from random import Random

import pytest

from tests.features.own_plans.plans import Editor
from tests.screens import macros
from tests.web.in_class import done, reason
from tests.web.steps.pages import fill_a_table, link, start
from tests.web.test_preparing import Form
from workshop.model import questions, shipped
from workshop.print.handouts.teaching_plans import TeachingPlan
from workshop.rules.text import Text


def test_her_copy_of_a_week_is_changed_kept_and_offered_to_her_other_classes(laptop):
    for _ in range(2):
        laptop.add_class(6)
    editor, week = Editor.of_a_copy(laptop, plan="week-1"), shipped.find("week-1").plan
    editor.save(do="step 2 drop")
    pause = editor.add("break")
    changes = {"name": "<b>Mine", f"step.{pause}.minutes": 7, "step.4.say": "Go!\r\nHave fun."}
    editor.save(changes, do=f"step {pause} up")
    assert editor.kinds == ["join", "tutorial", "play", "ceremony", "slides", "break", "slides"]
    assert "49 of 45 min" in editor.html and "<b>Mine" not in editor.html
    editor.save(do="fit")
    play = editor.own.plan.steps[2]
    assert (play.minutes, play.say, play.do) == (22, Text(*["Go!\nHave fun."] * 2), week.steps[3].do)

    start(laptop, link(laptop.teacher.get("/console").text, "<bdi>&lt;b&gt;Mine"))
    first = laptop.room.lesson
    assert (first.plan.steps, first.settings.school_class) == (editor.own.plan.steps, 1)
    laptop.do("status", status="ended")
    editor.save({"step.1.minutes": 4})
    start(laptop, f"/console/new?class=2&from={first.code}")
    assert (laptop.room.lesson.settings.name, laptop.room.lesson.plan.minutes) == ("<b>Mine", 46)
    assert first.plan.minutes == 45
    start(laptop, "/console/new?game=village")
    assert laptop.room.lesson.plan == shipped.find("period").plan


def test_a_lessons_plan_is_copied_with_its_questions_and_a_copy_gets_its_own_name(laptop):
    laptop.lesson().do("questions/1/delete")
    first = Editor.of_a_copy(laptop, lesson=laptop.code)
    second = Editor.of_a_copy(laptop, plan=first.id)
    assert [each.own.name for each in (first, second)] == ["Class 7A", "Class 7A 2"]
    assert reason(second.send({"name": "Class 7A"})) == "own_plan.refused.name_taken"
    wanted = questions.of(laptop.room.lesson)
    start(laptop, f"/console/new?plan={second.id}")
    assert questions.of(laptop.room.lesson) == wanted != list(questions.standard("village"))


@pytest.mark.parametrize("game", ["village", "expedition", "scoreboard"])
def test_whatever_its_buttons_make_runs_to_its_end(laptop, game):
    editor, random = Editor.of_a_copy(laptop, game=game, length=120), Random(game)
    for button in [each for each in editor.buttons if each.startswith("add")]:
        editor.save(do=button)
    for step in editor.own.empty_steps:
        editor.save({f"title.{step.id}": "Hello"})
    for _ in range(12):
        editor.save(do=random.choice([each for each in editor.buttons if each.endswith(("up", "down"))]))
    projector = start(laptop, f"/console/new?plan={editor.id}")
    fill_a_table(laptop)
    places = set()
    while laptop.room.lesson.status == "open":
        places.add(laptop.room.lesson.place)
        laptop.press_yellow(projector)
    assert len(places) == len(editor.kinds) >= 12


def test_what_could_not_run_is_refused_and_changes_nothing(laptop):
    editor = Editor.of_a_copy(laptop, game="village", length=45)
    before = editor.own
    for button in ("step 1 drop", "step 3 drop", "step 4 up", "step 2 up", "step 2 down", "step 5 up"):
        assert button not in editor.buttons
        assert reason(editor.send({"name": "Lost?"}, button)) == "own_plan.refused.order"
    assert reason(editor.send({"step.3.minutes": 0})) == "own_plan.refused.minutes"
    assert reason(editor.send({"period": 10}, "fit")) == "own_plan.refused.cannot_fit"
    assert editor.own == before
    editor.add("slides")
    assert "no slides yet" in editor.html and "Not finished" in laptop.teacher.read("/console")
    refused = Form(laptop.teacher, f"/console/new?plan={editor.id}").send()
    assert (reason(refused), laptop.store.lessons()) == ("own_plan.refused.unfinished", [])


def test_a_page_that_is_out_of_date_saves_only_its_own_changes(laptop):
    editor = Editor.of_a_copy(laptop, plan="week-2")
    stale = Editor(laptop, editor.url)
    editor.save({"step.1.minutes": 9, "name": "Newer"}, do="step 2 drop")
    editor.add("break")
    assert reason(stale.send({"step.1.minutes": 8})) == "form.changed_meanwhile"
    stale.save({"step.3.minutes": 20})
    assert (stale.own.name, [step.minutes for step in stale.own.plan.steps]) == ("Newer", [9, 20, 2, 5, 5, 5])


def test_pasted_questions_are_asked_by_the_step_that_picks_them(laptop):
    editor = Editor.of_a_copy(laptop, plan="week-2")
    pasted = {"pasted": "Free to share?\tYes\tNo\tA\nWho helped?", "instead": "on"}
    assert editor.save(pasted) == "Read 2 questions, 1 with a right answer."
    editor.save({"step.6.picks": ["checks"]})
    start(laptop, f"/console/new?plan={editor.id}")
    ann = fill_a_table(laptop)["Ann"]
    while laptop.room.lesson.step.kind != "questions":
        laptop.press_yellow()
    assert "Free to share?" in ann.shows() and "Who helped?" not in ann.shows()


def test_its_teaching_plan_has_her_words_and_both_printables_are_ordered(laptop, monkeypatch):
    editor = Editor.of_a_copy(laptop, plan="week-1")
    assert "four freedoms" in editor.own.goals
    editor.save({"goals": "Share\r\n<i>Remix", "step.4.see": "Who asks for help"})
    own = editor.own
    html = macros("en", "handouts", "teaching_plan").own_plan(own, TeachingPlan((own.offer,), False))
    for words in ("<li>&lt;i&gt;Remix</li>", "Who asks for help", own.all_questions[0].prompt.en[:12]):
        assert words in html
    jobs = []
    monkeypatch.setattr(laptop.services.print_jobs, "start", lambda job, *_: jobs.append(job) or "1")
    assert 'value="run_sheet"' in laptop.teacher.read(f"{editor.url}/print")
    for handout in ("run_sheet", "teaching_plan"):
        done(laptop.teacher.post(f"{editor.url}/print", data={"handout": handout, "mode": "paper"}))
    sheet = jobs[0].args[0]
    assert (sheet.name, sheet.plan.steps, sheet.on_paper) == (own.name, own.plan.steps, ("village",))
    assert jobs[1].args == (own,)


@pytest.mark.parametrize("plan", ["week-1", "week-2"])
def test_the_editor_names_the_questions_that_no_step_asks_and_one_click_asks_them(laptop, plan):
    editor = Editor.of_a_copy(laptop, plan=plan)
    editor.save({"pasted": "What surprised you today?"})
    assert "No step asks questions" in editor.html and "ask" in editor.buttons
    editor.save(do="ask")
    assert "No step asks" not in editor.html and editor.own.plan.minutes == 45
    last = editor.own.asked_at(len(editor.kinds) - 1)
    assert editor.kinds[-1] == "questions" and last[-1].prompt.en == "What surprised you today?"
