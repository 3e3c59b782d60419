import re

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import from_the_back_row
from tests.exports.lessons import deal, new_lesson, play_on
from workshop.language import LANGUAGES, WORDS
from workshop.lesson import stages
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import joining, tables
from workshop.lesson.playing import crews
from workshop.model import typed

NAMES = ("Christopher Robin Jr", "歐陽娜娜的好朋友二號", "Peggy", "小明", "Alexandria Woodhouse", "Jonathan")


@pytest.mark.parametrize("language", LANGUAGES)
def test_twelve_tables_are_honoured_whole_with_long_names_and_praise(classroom, language):
    classroom.server.kill()
    with classroom.server.stored() as lessons:
        room = new_lesson(lessons, "七年一班資訊科技第三單元開源星手村桌遊課", language)
        room.lesson.clock.stage = "play"
        for number in range(1, 13):
            table, crew = tables.numbered(room, number), number % 4 == 0
            tables.set_game(room, table, "expedition" if crew else "village", "phones")
            for name in NAMES[: 5 if crew else 6]:
                joining.by_name(room, name, f"{number} {name}", number)
            if crew:
                crews.get_or_create(room, table)
            deal(room, table, str(number), int(crew))
            play_on(room, table, {1: 0, 2: 250}.get(number, 100))  # table 1 has no champion
        stages.go(room, "ceremony")
        speaker = ceremony.speakers(room, room.lesson.table(2))[0]
        ceremony.praise(room, speaker, ("You always helped us. " * 9)[: typed.LONGEST_SENTENCE])
        ceremony.review(room, speaker, True)
    classroom.server.start()
    classroom.code = room.code
    projector, console = classroom.projector(), classroom.console()
    projector.evaluate("window.heard = []; document.addEventListener('sound', (e) => heard.push(e.detail))")
    console.locator(".next-step .primary").click()  # it resumes the lesson
    expect(projector.locator(".v-building").first).to_be_visible()
    assert from_the_back_row(projector) == []
    for number in range(1, 5):
        expect(console.locator(".next-step .primary")).to_have_text(WORDS["en"]("console.reveal", n=number))
        console.keyboard.press("PageDown")
        expect(projector.locator(".one-table")).to_have_attribute("data-key", re.compile(f"^{number}-"))
        if number == 2:
            expect(projector.locator(".feat")).to_have_count(6)
            expect(projector.locator("q")).to_be_visible()
        assert number == 3 or from_the_back_row(projector) == []
    assert projector.evaluate("heard") == ["podium"] * 3

    classroom.show_all_tables(projector)
    expect(projector.locator(".tile")).to_have_count(12)
    expect(projector.locator("q")).to_be_visible()
    expect(console.locator(".next-step .primary")).to_have_text(WORDS["en"]("step.slides.go_after"))
    assert from_the_back_row(projector) == []
