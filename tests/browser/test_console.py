"""A lesson's console at a glance, and the teacher's phone as its remote."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import PHONE
from tests.browser.cut_off import PROJECTORS, cut_off
from tests.clients import Phone

GIVEN = {
    "en": ["Alexandra", "Christopher", "Mei-ling", "Benjamin", "Josephine", "Kai"],
    "zh-Hant": "志明 怡君 家豪 雅婷 冠宇 詩涵",
}
FAMILY = {"en": ["Chen", "Huang", "Lin", "Chang", "Tsai", "Yang", "Wu"], "zh-Hant": "陳 黃 林 歐陽 蔡 楊 吳"}
NAMES = {
    "en": [f"{given} {family}" for family in FAMILY["en"] for given in GIVEN["en"]],
    "zh-Hant": [family + given for family in FAMILY["zh-Hant"].split() for given in GIVEN["zh-Hant"].split()],
}
KINDS = [("village", "phones"), ("expedition", "phones"), ("village", "paper"), ("expedition", "paper")]
KINDS += [("scoreboard", "paper")]
PLACES = "[...document.querySelectorAll('.table-card')].map((card) => card.getBoundingClientRect().toJSON())"


def eight_tables(classroom, language):
    """Of four and of five, with every game. Students 37 to 42 are absent."""
    teacher = classroom.create().facilitator
    text = "\n".join(f"{number}\t{name}" for number, name in enumerate(NAMES[language], 1))
    draft = teacher.post("/console/classes/preview", data={"text": text}).headers["Location"].split("=")[1]
    teacher.post("/console/classes", data={"draft": draft, "save": 0, "name.0": "801"})
    settings = {"school_class": 1, "groups": "none", "shown_names": "full", "seating": "choice"}
    teacher = classroom.create(language=language, table_size=5, **settings).facilitator
    numbers, phones = iter(range(1, 37)), []
    for table in range(1, 9):
        game, mode = KINDS[(table - 1) % len(KINDS)]
        teacher.do(f"tables/{table}/game", game=game, mode=mode)
        seated = [next(numbers) for _ in range(4 + table % 2)]
        if mode == "paper":
            teacher.do(f"tables/{table}/names", names=" ".join(map(str, seated)))
        for number in seated if mode == "phones" else ():
            phones.append(by_number(classroom, number, table=table))
    return teacher, phones


def by_number(classroom, number, **fields):
    phone = Phone(classroom.server)
    phone.get(f"/join/{classroom.code}")
    joined = phone.post(f"/join/{classroom.code}/student", data={"number": number, **fields})
    phone.page = joined.headers["Location"]
    return phone


@pytest.mark.parametrize("language", NAMES)
def test_eight_tables_fit_a_laptop_with_each_name_once_and_stay_put(classroom, language):
    teacher, phones = eight_tables(classroom, language)
    classroom.context["locale"] = language
    console = classroom.console()
    places = console.evaluate(PLACES)
    for stage in ("join", "teach", "play", "ceremony"):
        teacher.do("stage", stage=stage)
        expect(console.locator(".stages [aria-current]")).to_have_attribute("value", stage)
        assert console.evaluate("document.documentElement.scrollHeight") <= 768, stage
        assert console.evaluate(PLACES) == places, stage
        text = console.locator("body").inner_text()
        assert [name for name in NAMES[language] if text.count(name) != 1] == [], stage
        if stage == "play":
            console.set_viewport_size({"width": 1366, "height": 650})
            assert console.evaluate("document.documentElement.scrollHeight") <= 650
            console.set_viewport_size({"width": 1366, "height": 768})
            for phone in phones:
                phone.ask("hand", raised="true")
            by_number(classroom, 1)
            teacher.do("remote")
            expect(console.locator(".pairing .qr")).to_be_visible()
            expect(console.locator(".request")).to_have_count(len(phones) + 1)
            assert console.evaluate(PLACES) == places
            for phone in phones:
                phone.ask("hand", raised="false")
            teacher.do(f"requests/{classroom.room.lesson.admission.requests[0].id}/refuse")
    assert len(places) == 8
    console.set_viewport_size({"width": 1024, "height": 768})
    assert console.locator(".top").bounding_box()["height"] < 50


def test_the_focus_stays_on_its_control_as_calls_come_and_go(classroom):
    teacher = classroom.create(game="expedition").facilitator
    ann, bo, _ = (Phone(classroom.server).join(classroom.code, name) for name in ("Ann", "Bo", "Cy"))
    teacher.do("stage", stage="play")
    console = classroom.console()
    bo.ask("hand", raised="true")
    answered = console.locator(".request", has_text="Bo raised").get_by_role("button")
    answered.focus()
    ann.ask("hand", raised="true")
    expect(console.get_by_role("button", name="Answered")).to_have_count(2)
    expect(answered).to_be_focused()
    bo.ask("hand", raised="false")
    expect(answered).to_have_count(0)
    expect(console.get_by_role("button", name="Answered")).not_to_be_focused()

    console.locator("#table-1 header summary").click()
    expect(console.get_by_text("End this turn")).to_have_count(1)
    pause = console.get_by_role("button", name="Pause: eyes front")
    pause.press("Enter")
    expect(console.locator("#next-step")).to_have_text("Resume")
    expect(pause).to_be_focused()


def test_she_pairs_her_phone_and_answers_a_call_from_it_and_from_the_projector(classroom):
    teacher = classroom.create().facilitator
    ann, *_ = (Phone(classroom.server).join(classroom.code, name) for name in ("Ann", "Bo", "Cy"))
    teacher.do("stage", stage="play")
    console = classroom.console()
    console.get_by_role("button", name="Phone remote").click()
    remote = classroom.open(console.locator(".pairing .qr").get_attribute("data-address"), **PHONE)
    remote.get_by_role("button", name="Use this phone").tap()
    console.get_by_label("The number on your phone").fill(remote.locator(".pairing-number").inner_text())
    expect(console.locator(".pairing .qr")).to_have_count(0)
    console.get_by_role("button", name="Connect").click()
    ann.ask("hand", raised="true")
    expect(remote.locator(".request")).to_contain_text("Ann raised a hand")
    assert cut_off(remote, ((360, 640), (320, 568))) == []

    console.goto(f"/projector/{classroom.code}")
    console.get_by_text("1 needs you").click()
    assert cut_off(console, PROJECTORS, ".teachers-corner") == []
    remote.get_by_role("button", name="Answered").tap()
    expect(console.locator(".folded-calls")).to_have_count(0)
    remote.locator("#next-step").tap()
    expect(console.locator("#next-step")).to_have_text("Stop and go to the ceremony")
    teacher.do("remote/cut-off")
    expect(remote.locator("main")).to_contain_text("This phone is not the remote now")
