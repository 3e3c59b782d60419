import io

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from tests.exports.lessons import FORMULAS, deal, hall_in, mixed_lesson, new_lesson, seat
from tests.exports.reading import csv_rows
from workshop.exports.files import results_xlsx
from workshop.exports.rows import results_csv
from workshop.exports.snapshot import snapshot
from workshop.lesson.players import joining, tables


@pytest.fixture(scope="module")
def taken(tmp_path_factory):
    with hall_in(tmp_path_factory.mktemp("data")) as lessons:
        return snapshot(mixed_lesson(lessons, language="zh-Hant"))


def workbook(taken, language="en"):
    return openpyxl.load_workbook(io.BytesIO(results_xlsx(taken, language)))


def test_the_csv_has_a_row_for_each_player_in_each_game_in_english(taken):
    rows = csv_rows(results_csv(taken))
    assert list(rows[0])[:5] == ["table", "game", "mode", "player", "score"]
    assert [(row["table"], row["game"], row["mode"], row["game_number"]) for row in rows[::3]] == [
        ("1", "village", "phones", "1"),
        ("2", "village", "phones", "1"),
        *(("3", "expedition", "phones", n) for n in "12"),
        *(("4", "expedition", "paper", n) for n in "123"),
    ]
    assert [(row["player"], row["outcome"]) for row in rows[3:6]] == [
        (name, "unfinished") for name in ("陳怡君", "小明🐱", '<b>"O,K"</b>')
    ]
    assert rows[6]["outcome"] == "abandoned"
    assert [(row["mission"], row["score"], row["outcome"], row["cause"]) for row in rows[12::3]] == [
        ("1", "0", "lost", "task_taken"),
        ("1", "1", "won", ""),
        ("2", "1", "won", ""),
    ]


def test_the_workbook_has_the_csvs_figures_as_numbers(taken):
    players, tables = workbook(taken, "zh-Hant")
    header, *rows = players.values
    assert header[:5] == ("桌號", "遊戲", "玩法", "玩家", "分數")
    expected = [(int(row["table"]), int(row["score"])) for row in csv_rows(results_csv(taken))]
    assert [(row[0], row[4]) for row in rows] == expected
    assert list(tables.values)[-1] == (4, "星際探險隊", "Dee、Eve、雅婷", 3, None, "月兔", 1, 2)


@pytest.mark.parametrize("name", [*FORMULAS, "+1", "＝1+1", "#N/A", "007", "a\uffff", "_x0041_"])
def test_a_name_stays_text(tmp_path, name):
    with hall_in(tmp_path) as lessons:
        room = new_lesson(lessons)
        deal(room, seat(room, 1, [name, "Bo", "Cy"]), "seed")
    taken = snapshot(room)
    could_run = name[0] in "=+-@＝"
    assert csv_rows(results_csv(taken))[0]["player"] == "'" * could_run + name
    book = workbook(taken)
    assert unescape(book["Players"]["D2"].value) == name
    assert {cell.data_type for sheet in book for row in sheet for cell in row if cell.value} == {"s", "n"}


def test_players_who_share_a_seat_each_have_its_row(tmp_path):
    with hall_in(tmp_path) as lessons:
        room = new_lesson(lessons)
        deal(room, seat(room, 1, ["Al", "Bo", "Cy"]), "seed")
        tables.sit(room, joining.by_name(room, "Late", "another phone", 1), 1)
    rows = csv_rows(results_csv(snapshot(room)))
    assert [(row["player"], row["seat"]) for row in rows] == [
        ("Al", "0"),
        ("Bo", "1"),
        ("Late", "1"),
        ("Cy", "2"),
    ]
