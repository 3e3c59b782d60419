"""When a crew waits for a player: for a signal, between missions, and at the bell."""

import pytest
from playwright.sync_api import expect

from tests.browser.cut_off import SMALL_PHONES, cut_off
from tests.browser.expedition import Crew, card, moves_of, tap_move, to_table, trick_where
from tests.clients import Phone
from workshop.language import WORDS
from workshop.rules.expedition.moves import Signal

# For each card that is chosen in turn, the others whose numbers it covers.
COVERED = """() => {
  const hand = [...document.querySelectorAll("[data-card]")];
  hand.forEach((button) => button.setAttribute("aria-disabled", false));
  const overlap = (a, b, grown) => a.left - grown < b.right && b.left < a.right + grown
    && a.top - grown < b.bottom && b.top < a.bottom + grown;
  return hand.flatMap((chosen) => {
    hand.forEach((button) => button.setAttribute("aria-pressed", button === chosen));
    const covers = (other) => {
      const number = other.querySelector("b").getBoundingClientRect();
      const raised = getComputedStyle(chosen).zIndex !== "auto" || hand.indexOf(chosen) > hand.indexOf(other);
      const digit = DOMRect.fromRect({ x: number.x + number.width / 4, y: number.y + number.height / 6,
        width: number.width / 2, height: number.height * 0.7 });
      return other !== chosen && raised && overlap(chosen.firstChild.getBoundingClientRect(), digit, 4);
    };
    return hand.filter(covers).map((other) => `${chosen.dataset.card} covers ${other.dataset.card}`);
  });
}"""


def test_a_signal_is_booked_on_a_shared_device_and_outlasts_a_reload(classroom):
    crew = Crew(classroom, ("Ann", "Bo", "Cy"), timers={"signal_window": 600})
    shared = crew.phones[0]
    shared.goto(f"/join/{classroom.code}?another")
    shared.locator("#name").fill("Di")
    shared.locator("button.primary").press("Enter")
    shared.wait_for_url("**/play/**")
    crew.facilitator.do("stage", stage="play")
    shared.get_by_role("button", name="I am Di").tap()
    to_table(shared)
    shared.get_by_role("button", name="Signal next").tap()
    expect(shared.locator(".xs-book")).to_have_attribute("aria-pressed", "true")
    shared.reload()
    shared.get_by_role("button", name="I am Di").tap()
    expect(shared.locator(".xs-book")).to_have_attribute("aria-pressed", "true")
    shared.locator(".bar-pass").tap()
    shared.get_by_role("button", name="I am Ann").tap()
    to_table(shared)
    expect(shared.locator(".xs-book")).to_have_attribute("aria-pressed", "false")

    crew.facilitator.do("tables/1", move='{"do": "timeout"}', decision=crew.match.decision)
    shared.locator(".strip.urgent", has_text="Di").get_by_role("link").tap()
    shared.get_by_role("button", name="I am Di").tap()
    expect(shared.locator(".xs-now")).to_contain_text("The crew is waiting")
    tap_move(shared, next(move for move in moves_of(crew.state, Signal) if move.seat == 3))
    expect(crew.phone(1).locator('[data-seat="3"] .xsignal')).to_be_visible()
    expect(crew.phone(1).locator(".xs-now")).not_to_contain_text("asked for a moment")


def test_a_chosen_card_covers_no_other_cards_number(classroom):
    crew = Crew(classroom)
    crew.facilitator.do("stage", stage="play")
    crew.pick_tasks()
    phone = crew.phone(crew.state.turn)
    expect(card(phone, "R4")).to_have_attribute("aria-disabled", "false")
    for width, height in (*SMALL_PHONES, (360, 640), (640, 360)):
        phone.set_viewport_size({"width": width, "height": height})
        phone.evaluate("dispatchEvent(new Event('resize'))")
        assert phone.evaluate(COVERED) == []


def test_between_missions_a_player_comes_back_from_a_stand_in_and_is_told_her_own_choice(classroom):
    crew = Crew(classroom, ("Ann", "Bo", "Cy", "Di", "Ed"))
    crew.facilitator.do("tables/1/crew/unlock", level=5)
    crew.facilitator.do("stage", stage="play")
    crew.pick_tasks()
    crew.do(*trick_where(crew.state, lambda then: then.ending))
    ann, bo, *_ = crew.phones
    players = {player.name: player.id for player in classroom.room.lesson.players.values()}
    for name in ("Ann", "Bo"):
        crew.facilitator.do(f"players/{players[name]}/stand-in", on="true")

    bo.get_by_role("button", name="Take my seat back").tap()
    expect(bo.get_by_text("A bot is playing for you")).to_have_count(0)
    bo.get_by_text("Choose a mission").tap()
    bo.locator('[name="begin"][value="1"]').tap()
    expect(bo.locator("[data-rematch]")).to_contain_text("Mission 1: you are ready")

    expect(ann.get_by_text("A bot is playing for you")).to_be_visible()
    ann.get_by_role("button", name="Try again").tap()
    expect(ann.locator("[data-rematch]")).to_contain_text("Mission 5: you are ready. Waiting for Cy")
    expect(ann.get_by_text("A bot is playing for you")).to_have_count(0)
    expect(bo.locator("[data-rematch]")).to_contain_text("You chose Mission 1, but Mission 5 is ahead")


@pytest.mark.parametrize(
    ("game", "mode", "language"),
    [("village", "phones", "en"), ("expedition", "phones", "zh-Hant"), ("scoreboard", "paper", "en")],
)
def test_tables_that_will_stop_at_once_are_warned(classroom, game, mode, language):
    settings = {"game": game, "mode": mode, "language": language, "at_zero": "stop", "minutes.play": 6}
    teacher, words = classroom.create(table_size=3, **settings).facilitator, WORDS[language]
    phone, projector = classroom.phone("Alexandria Woodhouse"), classroom.projector()
    if mode == "paper":
        phone.locator('[name="table"][value="1"]').tap()
        expect(phone.locator(".people")).to_be_visible()
    for name in ("Bo", "Cy"):
        Phone(classroom.server).join(classroom.code, name, table=1)
    teacher.do("stage", stage="play")
    expect(phone.locator(".bar-clock")).to_be_visible()
    expect(phone.locator(".stopping")).to_have_count(0)
    teacher.do("minutes", minutes=-1)
    expect(phone.locator("#notice")).to_have_text(words("phone.stops_soon"))
    expect(phone.locator(".bar-clock")).to_contain_text(words("phone.stops_in"))
    expect(projector.locator(".flag")).to_have_text(words("projector.stops_soon"))
    assert cut_off(phone, root=".bar") == []
