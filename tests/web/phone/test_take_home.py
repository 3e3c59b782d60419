"""What a student sees of the slides, and takes home."""

import re
from html import escape

import pytest

from tests.debrief import lessons as samples
from tests.exports.reading import pdf_pages
from tests.lesson import rooms
from tests.web.in_process import laptop
from workshop.catalog import BOXES
from workshop.exports.students import students
from workshop.language import WORDS
from workshop.lesson import stages
from workshop.lesson.outcomes import standings
from workshop.lesson.players import joining, people
from workshop.lesson.playing import play
from workshop.model import questions
from workshop.model.lesson import Enrolment
from workshop.model.questionnaire import Answer
from workshop.print.handouts.take_home import print_take_home
from workshop.print.options import Options
from workshop.rules.expedition import facts
from workshop.rules.village.paper import Close
from workshop.web import cookies

NAMES = ("Ann", "Bo", "Cy", "Di")
WRITTEN = '<script>x</script> src="/icons/none.svg"'


@pytest.fixture
def sitting(tmp_path):
    with laptop(tmp_path) as (lessons, browser):
        room = rooms.lesson(lessons, mode="paper")
        for name in NAMES:
            joining.by_name(room, name, cookies.digest(name), table=1)
        browser.set_cookie("device", "Ann")
        yield room, browser, f"/play/{room.code}/{player(room, 'Ann').id}"


def player(room, name):
    return next(each for each in room.lesson.players.values() if each.name == name)


def play_and_answer(room):
    """Ann starts the mask map with Bo, and helps Cy with the imagined act. Di alone builds Linux."""
    stages.go(room, "play")
    for project, team in (("mask_map", ("Ann", "Bo")), ("data_act", ("Cy", "Ann")), ("linux", ("Di",))):
        seats = [player(room, name).seat for name in team]
        positions = tuple(3 * (seat in seats) for seat in range(4))
        play.make(room, rooms.first(room), Close(project, seats[0], positions, confirmed=True))
    with room.changing() as lesson:
        lesson.questionnaire.questions = questions.of(lesson)
        written = next(each.id for each in lesson.questionnaire.questions if each.kind == "text")
        lesson.questionnaire.answers[player(room, "Ann").id] = [
            Answer(written, text=WRITTEN, id=lesson.new_id())
        ]
        lesson.questionnaire.answers[player(room, "Bo").id] = [
            Answer(written, text="Private thought", id=lesson.new_id())
        ]
    stages.go(room, "debrief")


def test_a_device_follows_the_slides_but_not_the_charts(sitting):
    room, browser, phone = sitting
    assert 'class="following"' not in browser.get(phone).text
    stages.go(room, "teach")
    assert "three kinds of open" in browser.get(phone).text
    stages.show_slide(room, 1)
    assert "Build open projects together" in browser.get(phone).text
    play_and_answer(room)
    assert 'class="following"' not in browser.get(phone).text
    stages.show_slide(room, 5)
    assert all("four freedoms" in browser.get(url).text for url in (phone, f"/projector/{room.code}"))


def test_the_page_is_the_students_own(sitting):
    room, browser, phone = sitting
    assert "when the debrief begins" in browser.get(f"{phone}/take-home").text
    play_and_answer(room)
    assert f"{phone}/take-home" in browser.get(phone).text
    html = browser.get(f"{phone}/take-home").text.partition("<main>")[2]
    story = BOXES["village"].wording(room.packs["village"], WORDS["en"]).story("mask_map")
    assert escape(story.first_step, quote=False).split("'")[0] in html and f'href="{story.link}"' in html
    assert "I started it · Finished" in html and "I helped · Finished · This project is imagined" in html
    assert re.findall(r"<b>(I [^<]*)</b> <bdi>(\w+)", html) == [("I helped", "Cy"), ("I was helped by", "Bo")]
    assert "&lt;script&gt;x" in html
    assert [text for text in ("<script", "Linux", "Private thought") if text in html] == []

    assert browser.get(f"/play/{room.code}/{player(room, 'Bo').id}/take-home").status_code == 403
    people.remove(room, player(room, "Cy"))
    assert "<bdi>Cy" not in browser.get(f"{phone}/take-home").text
    people.remove(room, player(room, "Ann"))
    assert browser.get(f"{phone}/take-home").status_code == 403


def test_a_wrong_answer_is_corrected_only_once_the_class_has_seen_the_right_one(sitting):
    room, browser, phone = sitting
    play_and_answer(room)
    check = next(each for each in room.lesson.questionnaire.questions if each.checks)
    for final in (False, True):
        wrong = Answer(
            check.id, choice=(check.right + 1) % check.options, final=final, id=room.lesson.new_id()
        )
        room.lesson.questionnaire.answers[player(room, "Ann").id] = [wrong]
        assert (check.choices[check.right].en in browser.get(f"{phone}/take-home").text) == final


def test_the_class_set_has_a_sheet_for_each_student(sitting, tmp_path):
    room, *_ = sitting
    play_and_answer(room)
    people.remove(room, player(room, "Di"))
    arguments = BOXES, standings.lesson_results(room), students(room), Options(lang="zh-Hant")
    printed = print_take_home(*arguments, tmp_path / "pages.pdf", lambda done: None)
    ann, bo, cy = pdf_pages(printed.path.read_bytes())
    assert "口罩地圖" in ann and "口罩地圖" in bo and "口罩地圖" not in cy
    assert ["Privatethought" in page for page in (ann, bo, cy)] == [False, True, False]


def test_only_paper_has_a_students_full_name(sitting):
    room, browser, phone = sitting
    play_and_answer(room)
    for name, number in (("Ann", 12), ("Bo", 3)):
        player(room, name).enrolment = Enrolment(number, number, f"{name} Secret")
    html = browser.get(f"{phone}/take-home").text
    assert "Secret" not in html and WORDS["en"]("attendance.number", n=12) in html
    assert [each.name for each in students(room) if each.number] == ["Bo Secret", "Ann Secret"]


def test_a_crew_takes_home_its_missions_and_whose_tasks_each_helped_with():
    games = samples.voyage(4)
    make = BOXES["expedition"].keepsake()
    kept = [
        make([(game, game.entrants[seat]) for game in games], samples.PACKS["expedition"], WORDS["en"])
        for seat in range(len(games[0].names))
    ]
    assert len(kept[0].entries) == len({game.level for game in games})
    assert kept[0].entries[0].title == "Mission 1: Ignition Test"
    names = games[0].names
    gave = {(names[seat], other) for seat, each in enumerate(kept) for other in each.helped}
    assert gave == {(other, names[seat]) for seat, each in enumerate(kept) for other in each.helped_by}
    assert gave and all(giver != taker for giver, taker in gave)
    assert len(gave) <= sum(isinstance(fact, facts.TaskDone) for game in games for fact in game.happened)
