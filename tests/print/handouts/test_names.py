"""A lesson's names on its handouts."""

from functools import partial

import pypdfium2
import pytest
from PIL import ImageChops

from tests.exports.lessons import hall_in, named_lesson
from tests.print.laptops import DEBIAN, laptop
from tests.print.reading import clear_margin, picture, text_of
from workshop.catalog import BOXES
from workshop.exports.run_sheets import run_sheet
from workshop.language import WORDS
from workshop.lesson import spellings
from workshop.lesson.outcomes.standings import lesson_results
from workshop.lesson.players import joining, tables
from workshop.print.handouts.certificates import print_certificates
from workshop.print.handouts.names import names_in, spelt, warnings
from workshop.print.handouts.report import print_report
from workshop.print.handouts.run_sheet import print_run_sheet
from workshop.print.handouts.signs import Invitation, print_poster
from workshop.print.options import Options


@pytest.fixture
def lessons(tmp_path):
    with laptop(tmp_path / "home", DEBIAN), hall_in(tmp_path / "data") as lessons:
        yield lessons


@pytest.fixture
def pdf(tmp_path):
    def printed(job, content):
        path = job(content, Options(lang="en"), tmp_path / "out.pdf", lambda done: None).path
        return pypdfium2.PdfDocument(path.read_bytes())

    return printed


def poster_of(title):
    return Invitation(title, "123456", "http://laptop", "http://laptop", {})


def test_every_handout_prints_them_as_typed(lessons, pdf):
    names = ["张伟", "김민준", "Łukasz", "Kʉnʉ", "𠊎"]
    room = named_lesson(lessons, "🦊 Gio̍k-hô͘", names, "Ōtākī 队")
    results = lesson_results(room)
    assert warnings(names_in(results), {}, WORDS["en"]) == []
    for job, content in (print_certificates, results), (partial(print_report, BOXES), results):
        text = "".join(map(text_of, pdf(job, content)))
        assert all(name in text for name in (*names, "Gio̍k-hô͘", "Ōtākī队")) and "□" not in text
    assert "Gio̍k-hô͘" in text_of(pdf(print_poster, poster_of(results.name))[0])

    page = pdf(print_run_sheet, run_sheet(room.lesson.settings, room))[0]
    assert "Gio̍k-hô͘" in text_of(page)
    heading = picture(page).crop((0, 0, 4 * 130, 4 * 38))
    left, _, right, _ = ImageChops.subtract(*heading.split()[::2]).point(lambda red: red > 150).getbbox()
    assert 5 < (right - left) / 4 < 8  # the fox, in mm: as large as the title's letters


@pytest.mark.parametrize("letter", ["🦊", "Ǆ", "⸻"])
def test_the_widest_names_stop_nothing(lessons, pdf, letter):
    names = [letter * length for length in (10, 14, 18, 19, 20)]
    results = lesson_results(named_lesson(lessons, letter * 60, names, letter * 10))
    for job, content in (print_certificates, results), (print_poster, poster_of(letter * 18)):
        assert min(map(clear_margin, pdf(job, content))) >= 5


def test_a_name_that_no_font_has_is_named_until_it_has_a_spelling(lessons, pdf):
    room = named_lesson(lessons, "𪜶班", ["阿𪜶", "Ben", "Cy"], "𪜶隊")
    results = lesson_results(room)
    title, crew, player, advice = warnings(names_in(results), results.spellings, WORDS["en"])
    assert "“阿𪜶” prints as “阿□”" in player and "𪜶 (U+2A736)" in player and "Player at table 1" in player
    assert "The lesson's name" in title and "Crew at table 1" in crew and "Results and handouts" in advice
    assert "第 1 桌的玩家「阿𪜶」" in warnings(names_in(results), {}, WORDS["zh-Hant"])[2]
    assert "□standsfor" in "".join(map(text_of, pdf(partial(print_report, BOXES), results)))

    for name, spelling in ("𪜶班", "In pan"), ("阿𪜶", "A-in"), ("𪜶隊", "In tūi"):
        spellings.spell(room, name, spelling)
    results = lesson_results(room)
    assert warnings(names_in(results), results.spellings, WORDS["en"]) == []
    for job in print_certificates, partial(print_report, BOXES):
        text = "".join(map(text_of, pdf(job, results)))
        assert all(name in text for name in ("Inpan", "A-in", "Intūi")) and "□" not in text
    assert run_sheet(room.lesson.settings, room).name == "In pan"


def test_those_who_share_a_seat_are_spelt_each_by_their_own_name(lessons):
    room = named_lesson(lessons, "7A", ["𪜶", "𪜶 + 1", "𪜶𪜶"], "Crew", finished=False)
    tables.sit(room, joining.by_name(room, "𪜶仔", "another phone", 1), 0)
    spellings.spell(room, "𪜶", r"In\1")
    spellings.spell(room, "𪜶仔", "𪜶")
    (game,) = spelt(lesson_results(room)).playing("village")[0].games
    assert game.names == (r"In\1 + 𪜶", "𪜶 + 1", "𪜶𪜶")
