"""No test finds on a lent device what another has left there."""

import pytest

from tests.browser.classroom import PHONE, Classroom

LEFT = """() => [document.cookie, localStorage.length, sessionStorage.length, innerWidth, window.left ?? null,
    navigator.onLine, new Date().getFullYear() > 2001]"""
CLEAN = ["", 0, 0, 360, None, True, True]
ALTERATIONS = {
    "script": lambda page: page.add_init_script("window.left = 1"),
    "route": lambda page: page.context.route("**/*", lambda route: route.abort()),
    "offline": lambda page: page.context.set_offline(True),
    "clock": lambda page: page.clock.set_fixed_time("2001-01-01"),
    "tab": lambda page: page.context.new_page(),
    "popup": lambda page: page.evaluate("void window.open(location.href)"),
    "key": lambda page: page.keyboard.down("Shift"),
    "closed": lambda page: page.close(),
}


def used(classroom, use):
    earlier = Classroom(classroom.chromium, classroom.server)
    use(page := earlier.open("/", **PHONE))
    earlier.close()
    return page


def test_a_device_is_wiped_and_lent_again(classroom):
    def use(page):
        page.evaluate("document.cookie = 'a=1'; localStorage.a = sessionStorage.a = window.left = 1")
        page.set_viewport_size({"width": 500, "height": 500})

    page = used(classroom, use)
    assert classroom.open("/", **PHONE) is page
    assert page.evaluate(LEFT) == CLEAN


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_a_device_that_cannot_be_wiped_is_thrown_away(classroom, alteration):
    assert used(classroom, ALTERATIONS[alteration]).is_closed()
