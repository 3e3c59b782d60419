import re

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import from_the_back_row
from tests.browser.full_rooms import play_a_while, seat, serving
from tests.exports.lessons import deal, new_lesson, play_on
from workshop.language import LANGUAGES, WORDS
from workshop.lesson import stages
from workshop.lesson.outcomes import ceremony
from workshop.lesson.players import tables
from workshop.lesson.playing import crews, play
from workshop.model import typed

NAMES = ("Christopher Robin Jr", "歐陽娜娜的好朋友二號", "Peggy", "小明", "Alexandria Woodhouse", "Jonathan")


def twelve_tables(lessons, language):
    """Each fourth is a crew. Table 1 has no champion, and table 2 gives six honours."""
    room = new_lesson(lessons, "七年一班資訊科技第三單元開源星手村桌遊課", language)
    with room.changing() as lesson:
        lesson.clock.stage = "play"
        for number in range(1, 13):
            crew, mode = number % 4 == 0, "phones" if number in (1, 2, 4) else "paper"
            tables.set_game(room, tables.numbered(room, number), "expedition" if crew else "village", mode)
            table = seat(room, number, NAMES[: 5 if crew else 6])
            if mode == "paper":
                play_a_while(room, table)
                continue
            if crew:
                crews.get_or_create(room, table)
            deal(room, table, str(number), int(crew))
            play_on(room, table, 0 if number == 1 else 250)
    stages.go(room, "ceremony")
    for table in room.lesson.tables.values():
        play.stop(room, table)  # a paper table may have had a last entry to make
    speaker = ceremony.speakers(room, room.lesson.table(2))[0]
    ceremony.praise(room, speaker, ("You always helped us. " * 9)[: typed.LONGEST_SENTENCE])
    ceremony.review(room, speaker, True)
    return room


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    def make(lessons):
        return {language: twelve_tables(lessons, language) for language in LANGUAGES}

    with serving(chromium, tmp_path_factory, make) as school:
        yield school


@pytest.mark.parametrize("language", LANGUAGES)
def test_twelve_tables_are_honoured_whole_with_long_names_and_praise(school, language):
    projector, console = school.turn_to(language).projector(), school.console()
    projector.evaluate("window.heard = []; document.addEventListener('sound', (e) => heard.push(e.detail))")
    console.locator(".next-step .primary").press("Enter")  # it resumes the lesson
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

    school.show_all_tables(projector)
    expect(projector.locator(".tile")).to_have_count(12)
    expect(projector.locator("q")).to_be_visible()
    expect(console.locator(".next-step .primary")).to_have_text(WORDS["en"]("step.slides.go_after"))
    assert from_the_back_row(projector) == []
