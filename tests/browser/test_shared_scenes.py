"""What the whole room sees and hears: its village, its star map, its characters and its sounds."""

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import cut_off, from_the_back_row
from tests.browser.village import LONG_NAMES
from tests.clients import Phone
from tests.exports.lessons import enter, new_lesson
from workshop.language import LANGUAGES
from workshop.lesson.players import joining, people, tables
from workshop.lesson.playing import dealing

COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
}"""


def full_room(lessons, language, games, begun=True):
    """Paper tables with the longest names. Ten Village tables close 80 projects."""
    room = new_lesson(lessons, language=language)
    with room.changing() as lesson:
        lesson.clock.stage = "play" if begun else "join"
        for number, game in enumerate(games, 1):
            tables.set_game(room, table := tables.numbered(room, number), game, "paper")
            for name in LONG_NAMES[: room.rules(game).seats[-1]]:
                joining.by_name(room, name, f"{number} {name}", number)
            people.pass_names(room)
            if not begun:
                continue
            dealing.begin(room, table)
            for project in room.packs[game].projects[number : number + 8] if game == "village" else ():
                enter(room, table, do="close", project=project.id, initiator=0, sums=[9] * 6, confirmed=True)
            for _ in range(number % 3 if game == "expedition" else 0):
                enter(room, table, do="won")
                dealing.begin(room, table)
    return room.code


@pytest.mark.parametrize("language", LANGUAGES)
def test_twelve_full_tables_are_read_from_the_back_row_and_scenery_has_what_is_left(classroom, language):
    classroom.server.kill()
    with classroom.server.stored() as lessons:
        classroom.code = full_room(lessons, language, ["village"] * 12, begun=False)
        mixed = full_room(lessons, language, ["village"] * 10 + ["expedition", "scoreboard"])
        crews = full_room(lessons, language, ["expedition"] * 12)
    classroom.server.start()
    projector = classroom.projector()
    expect(projector.locator(".arrived .face")).to_have_count(72)
    assert from_the_back_row(projector) == []
    for code, buildings, ships in (mixed, 80, 1), (crews, 0, 12):
        projector.goto(f"/projector/{code}?preview")
        expect(projector.locator(".v-building")).to_have_count(buildings)
        expect(projector.locator(".xr-ship text")).to_have_count(ships)
        assert from_the_back_row(projector, "main") == []


def test_a_character_is_chosen_and_a_closing_builds_counts_and_sounds_until_the_room_is_muted(classroom):
    classroom.create(mode="paper", device_sounds="true")
    teacher, phone, keeper = classroom.facilitator, classroom.phone("Ann"), Phone(classroom.server)
    projector = classroom.projector()
    projector.emulate_media(reduced_motion="no-preference")
    phone.locator('[name="table"][value="1"]').tap()
    phone.get_by_role("button", name="Monster").tap()
    expect(projector.locator(".arrived .face")).to_have_attribute("src", "/avatars/monster-0.svg")
    assert projector.locator(".arrived .face").evaluate("(face) => face.decode().then(() => true)")
    assert cut_off(phone, in_sight=".characters") == []
    keeper.join(classroom.code, "Bo", table=1)
    assert keeper.ask("avatar", avatar="../logo").text == "There is no such character."
    teacher.do("tables/1/names", names="Cy")
    teacher.do("stage", stage="play")
    score = projector.locator("[data-score]").first
    score.evaluate("""(score) => {
        window.shown = new Set();
        new MutationObserver(() => shown.add(score.textContent)).observe(score, { childList: true });
    }""")
    for page in (projector, phone):
        page.evaluate(COUNT_TONES)

    def close(project):
        keeper.move({"do": "close", "project": project, "initiator": 0, "sums": [9] * 3, "confirmed": True})

    def tones(page):
        return page.evaluate("document.dispatchEvent(new CustomEvent('sound', {detail: 'turn'})), tones")

    close("mask_map")
    expect(projector.locator('.v-building [href$="project-mask_map.svg"]')).to_have_count(1)
    expect(score).to_have_text("13")
    assert projector.evaluate("shown.size") > 1 and projector.evaluate("tones") == 4
    assert tones(phone) >= 2

    teacher.do("mute", muted="true")
    for page in (projector, phone):
        expect(page.locator("[data-sounds]")).to_have_count(0)
        assert page.evaluate("tones") == tones(page)
    keeper.tap(undo="")
    expect(projector.locator(".v-building")).to_have_count(0)
