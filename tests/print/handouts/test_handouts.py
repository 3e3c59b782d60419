from functools import partial

import pypdfium2
import pytest
import qrcode
from PIL import ImageChops

from tests.exports.lessons import PLAYERS, deal, enter, hall_in, mixed_lesson, new_lesson, play_on, seat
from tests.print.reading import clear_margin, picture, text_of
from workshop.catalog import BOXES
from workshop.language import WORDS
from workshop.lesson.outcomes.standings import full_results, lesson_results
from workshop.lesson.players import joining, tables
from workshop.lesson.playing import crews, dealing, play
from workshop.model.lesson import Enrolment
from workshop.print.handouts.certificates import honours, print_certificates
from workshop.print.handouts.report import print_report
from workshop.print.handouts.signs import Invitation, print_poster, print_tents
from workshop.print.options import Options
from workshop.rules.refusal import Refused

URL = "http://192.168.100.123:8420"
TENTS = {table: f"{URL}/join/123456?table={table}&openExternalBrowser=1" for table in (1, 50)}
INVITATION = Invitation("Class 7A", "123456", URL, f"{URL}/join/123456?openExternalBrowser=1", TENTS)


@pytest.fixture
def lessons(tmp_path):
    with hall_in(tmp_path / "data") as lessons:
        yield lessons


@pytest.fixture
def pdf(tmp_path):
    def printed(job, content, **options):
        path = job(
            content, Options(**{"lang": "en", **options}), tmp_path / "out.pdf", lambda done: None
        ).path
        return pypdfium2.PdfDocument(path.read_bytes())

    return printed


def shows_qr_code(image, box, url):
    """Whether the ink inside `box`, in mm, is the modules of this URL's code."""
    code = qrcode.QRCode(border=0)
    code.add_data(url)
    expected = [list(row) for row in code.get_matrix()]
    ink = ImageChops.invert(image.crop([4 * mm for mm in box]).convert("L")).point(lambda v: 255 * (v > 127))
    ink = ink.crop(ink.getbbox())
    middles = [int((n + 0.5) * ink.width / len(expected)) for n in range(len(expected))]
    return ink.width > 4 * 60 and [[bool(ink.getpixel((x, y))) for x in middles] for y in middles] == expected


@pytest.mark.parametrize("greyscale", [False, True])
def test_the_poster_leads_to_the_lesson(pdf, greyscale):
    (page,) = pdf(print_poster, INVITATION, greyscale=greyscale)
    assert all(text in text_of(page) for text in ("Class7A", URL, "123456"))
    assert shows_qr_code(picture(page), (14, 130, 118, 235), INVITATION.scan_url)


def test_both_sides_of_a_tent_lead_to_its_table(pdf):
    for page, (table, url) in zip(pdf(print_tents, INVITATION), TENTS.items(), strict=True):
        assert f"Table{table}" in text_of(page)
        for side in (picture(page), picture(page).rotate(180)):
            assert shows_qr_code(side, (112, 158, 200, 236), url)


def test_winners_and_crews_get_certificates(lessons, pdf):
    room = mixed_lesson(lessons)
    result = room.latest(room.lesson.tables[1]).result
    (winner,) = result.winners
    results = lesson_results(room)
    awards = list(zip(honours(results), map(text_of, pdf(print_certificates, results)), strict=True))
    first, brave, best = (text for award, text in awards if award.score or award.members)
    honoured = [(award, text) for award, text in awards if award.honour]
    assert len(honoured) == sum(len(table.honours) for table in results.tables) > 3
    for award, text in honoured:
        title = WORDS["en"](f"{award.table.game}.honour.{award.honour.feat}.title")
        assert award.name in text and title.replace(" ", "") in text
    assert f"{PLAYERS[1][winner]}OpenSourceOdd-JobChampion" in first
    assert f"table1,with{result.scores[winner]}points" in first
    assert "Amy,Ben,志豪Bravecrew" in brave
    assert "MoonRabbitsDee,Eve,雅婷Place1amongthecrews" in best and "2missionswon" in best


def test_one_who_wins_twice_is_honoured_once_and_so_is_one_who_shares_the_seat(lessons, pdf):
    room = new_lesson(lessons)
    table = seat(room, 1, ["小明", "Kim", "Ann"])
    deal(room, table, "one")
    with pytest.raises(Refused, match=r"handout\.certificates\.none"):
        pdf(print_certificates, lesson_results(room))
    with room.changing():
        play_on(room, table, 90)
        play.stop(room, table)
        (winner,) = room.latest(table).result.winners
        deal(room, table, "one")
    tables.sit(room, joining.by_name(room, "Tia", "phone of Tia", 1), winner)
    with room.changing():
        play_on(room, table, 90)
        play.stop(room, table)
    results = lesson_results(room)
    assert [game.result.winners for game in results.tables[0].honoured] == [(winner,), (winner,)]
    names = ["小明", "Kim", "Ann"][winner], "Tia"
    assert tuple(award.name for award in honours(results) if award.score) == names
    assert sorted(award.name for award in honours(results)) == ["Ann", "Kim", "Tia", "小明"]
    for page, name in zip(pdf(print_certificates, results), names, strict=False):
        assert f"CERTIFICATE{name}OpenSourceOdd-JobChampion" in text_of(page)


@pytest.mark.parametrize("letter", "龜W")
def test_the_longest_names_stop_nothing(lessons, pdf, letter):
    def names(table, count):
        return [f"{letter * 18}{table}{n}" for n in range(count)]

    room = new_lesson(lessons, letter * 60)
    with room.changing():
        village, crew = seat(room, 1, names(1, 6)), seat(room, 2, names(2, 5), "expedition", "paper")
        deal(room, village, "long")
        for n, name in enumerate(names(3, 6)):
            tables.sit(room, joining.by_name(room, name, name, 1), n)
    with room.changing():
        play_on(room, village, 150)
        play.stop(room, village)
        crews.rename(room, crews.get_or_create(room, crew), letter * 20)
        for _ in range(45):
            dealing.begin(room, crew, 1)
            enter(room, crew, do="won")
        for player in room.lesson.players.values():
            player.enrolment = Enrolment(
                player.id, player.id, player.name * 2
            )  # a class list's are longer than typed ones
    long_url = f"https://{'games.' * 9}school.example"
    invitation = Invitation(letter * 60, room.code, long_url, long_url, {50: long_url})
    results = full_results(room)
    jobs = (print_poster, invitation), (print_tents, invitation), (print_certificates, results)
    for job, content in jobs:
        assert min(map(clear_margin, pdf(job, content, lang="both", paper="letter"))) >= 5
    assert all(text_of(page).count(letter * 60) == 1 for page in pdf(print_certificates, results))
    report = "".join(map(text_of, pdf(partial(print_report, BOXES), results)))
    assert all(name in report for table in (1, 2, 3) for name in names(table, 5))
    assert report.count("Won→") == 44
