from html import escape

import pytest

from tests.clients import Client, Facilitator, Phone


@pytest.fixture
def facilitator(server):
    facilitator = Facilitator(server)
    facilitator.create()
    return facilitator


def test_a_code_is_found_however_it_was_typed(server, facilitator):
    code = facilitator.code
    full_width = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    for typed in (code, f" {code[:3]} {code[3:]} ", f"{code[:3]}-{code[3:]}", full_width):
        assert Client(server).get("/", params={"code": typed}).headers["Location"] == f"/join/{code}"


def test_a_wrong_or_ended_code_is_explained_in_the_visitors_language(server, facilitator):
    chinese = Client(server)
    chinese.headers["Accept-Language"] = "zh-TW,zh;q=0.9,en;q=0.8"
    assert "找不到這個代碼" in chinese.get("/join/000000").text
    facilitator.do("status", status="ended")
    assert "This lesson has ended" in Client(server).get(f"/join/{facilitator.code}").text
    facilitator.do("status", status="open")
    Phone(server).join(facilitator.code, "Amy")


def test_a_browser_gets_a_refusal_as_a_page(server):
    accept = "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8"
    assert "<h1>" in Client(server).get("/missing", headers={"Accept": accept}).text


def test_a_link_preview_joins_nobody(server, facilitator):
    Client(server).get(f"/join/{facilitator.code}?name=Amy&table=1&openExternalBrowser=1")
    assert server.room(facilitator.code).lesson.players == {}


def test_names_are_distinct_players_shown_as_typed(server, facilitator):
    names = ["小明", "小明", "O'Brien", "👩‍🚀", "<b>{0}</b>"]
    phones = [Phone(server).join(facilitator.code, name) for name in names]
    assert len({phone.id for phone in phones}) == len(names)
    facilitator.do("stage", stage="play")
    for page in (facilitator.page, f"/projector/{facilitator.code}"):
        html = facilitator.get(page).text
        assert all(escape(name).replace("&#x27;", "&#39;") in html for name in names)
        assert "<b>{0}" not in html


def test_each_phone_has_its_own_language(server, facilitator):
    amy, ben = (Phone(server).join(facilitator.code, name) for name in ("Amy", "Ben"))
    amy.post("/language", data={"language": "zh-Hant"})
    assert "你在第 1 桌" in amy.html
    assert "You are at table 1" in ben.html
    assert amy.ask("choose", table=700).text == "一堂課最多 100 桌。"


def test_the_console_needs_its_link_even_from_loopback(server):
    stranger = Client(server)
    assert [stranger.get(url).status_code for url in ("/console", "/console/key/guess")] == [403, 403]
    assert stranger.get(server.console_link).headers["Location"] == "/console"
    server.restart()
    assert stranger.get("/console").status_code == 200


def test_a_deleted_lesson_says_so_on_its_phones(server, facilitator):
    phone = Phone(server).join(facilitator.code, "Amy")
    with phone.watching(phone.page) as stream:
        facilitator.do("delete")
        stream.wait_for("No lesson has that code")
    assert facilitator.code not in facilitator.get("/console").text


def test_the_connection_check_tells_the_laptop_from_a_phone(server, facilitator):
    with facilitator.watching("/console/check") as stream:
        assert "hotspot" in stream.html
        facilitator.post("/check")
        stream.wait_for("That was this laptop")


def test_a_tent_offers_its_table_to_a_phone_that_has_joined(server, facilitator):
    phone = Phone(server).join(facilitator.code, "Amy")
    assert "Move to this table" in phone.get(f"/join/{facilitator.code}?table=4").text
    assert phone.ask("choose", table=4, scanned="").headers["Location"] == phone.page
    assert "You are at table 4" in phone.html
