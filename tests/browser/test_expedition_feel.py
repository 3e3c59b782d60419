"""A crew's device under the hand: taps on a slow network, the keyboard, motion and sound."""

from playwright.sync_api import expect

from tests.browser.expedition import Crew, card, moves_of
from workshop.games.expedition.bots.solver import solve
from workshop.rules.expedition.moves import Play, Signal

WATCH = """() => {
  window.heard = [], window.moved = [];
  document.addEventListener("sound", ({ detail }) => heard.push(detail));
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    moved.push(this.className);
    return animate.apply(this, how);
  };
}"""
# The tap and the look share one task, so nothing can have come from the network in between.
CONFIRM = "button => (button.click(), document.querySelectorAll('.xs-pending').length)"


def test_a_confirmed_card_is_on_its_way_at_once_and_comes_back_if_refused(classroom):
    crew = Crew(classroom, timers={"signal_window": 0})
    crew.facilitator.do("stage", stage="play")
    seat, held = crew.state.turn, []
    phone = crew.phone(seat)
    pending = phone.locator(".xs-pending")

    def confirm(choice):
        """The network holds the request, and any repeat of it, until `release`."""
        phone.route("**/table", lambda route: held.append(route))
        choice.dispatch_event("click")
        assert phone.locator("[data-confirms]:visible").evaluate(CONFIRM) == 1
        while not held:
            expect(pending).to_be_visible()

    def release(lose_the_answer=False):
        while held:
            request = held.pop()
            if lose_the_answer:
                request.fetch()
                request.abort()
            else:
                request.continue_()
        phone.unroute("**/table")

    confirm(phone.locator("[data-task]"))
    release()
    expect(pending).to_have_count(0)
    expect(phone.locator(".xs-at0 .xtask")).to_have_count(1)

    shown = next(move for move in moves_of(crew.state, Signal) if move.seat == seat)
    phone.locator('[data-switch="signal"]').tap()
    confirm(card(phone, shown.card))
    release(lose_the_answer=True)
    expect(phone.locator(".xs-at0 .xsignal")).to_be_visible()
    expect(pending).to_have_count(0)

    confirm(card(phone, "R4"))
    expect(phone.locator(".xs-ring .xs-pending .xcard")).to_have_attribute("aria-label", "the rocket 4")
    expect(phone.locator('[data-card][aria-disabled="false"]')).to_have_count(0)
    crew.do(next(move for move in moves_of(crew.state, Signal) if move.seat != seat))
    expect(phone.locator(".xsignal")).to_have_count(2)
    expect(pending).to_be_visible()
    crew.facilitator.do("pause", paused="true")
    release()
    expect(phone.locator("#notice.refused")).to_contain_text("paused")
    expect(phone.locator(".xs-pending, .xs-sent")).to_have_count(0)
    expect(card(phone, "R4")).to_have_attribute("aria-disabled", "false")
    assert crew.state.trick.cards == ()


def test_a_mission_is_won_by_keyboard_with_motion_only_for_those_who_want_it(classroom):
    crew = Crew(classroom, timers={"signal_window": 0})
    crew.facilitator.do("stage", stage="play")
    seat = crew.state.turn
    laptop, calm = crew.phone(seat), crew.phone(seat - 1)
    laptop.set_viewport_size({"width": 1366, "height": 768})
    laptop.emulate_media(reduced_motion="no-preference")
    for page in (laptop, calm):
        page.evaluate(WATCH)

    def press_for(choice):
        expect(choice).to_have_attribute("aria-disabled", "false")
        for _ in range(15):
            laptop.keyboard.press("ArrowRight")
            if choice.evaluate("button => button.matches(':focus-visible')"):
                break
        laptop.keyboard.press("Enter")
        expect(laptop.locator("[data-confirms]:visible")).to_be_focused()
        with laptop.expect_response("**/table"):
            laptop.keyboard.press("Enter")

    press_for(laptop.locator("[data-task]"))
    for move in solve(crew.state, range(100_000)).line:
        press_for(card(laptop, move.card)) if isinstance(move, Play) and move.seat == seat else crew.do(move)

    for page in (laptop, calm):
        expect(page.locator(".xs-won")).to_be_visible()
        heard = page.evaluate("heard")
        assert "place" in heard and heard.count("win") == 1
    moved = " ".join(laptop.evaluate("moved"))
    assert "xcard" in moved and "xs-confetti" in moved
    assert calm.evaluate("moved") == []
    assert "turn" in calm.evaluate("heard")
    expect(laptop.locator(".xs-floating")).to_have_count(0)
