"""Star Expedition on phones, by taps alone."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.expedition import Crew, card, move_button, moves_of, trick_where
from tests.clients import LESSON
from tests.games.expedition.bots.games import GAME
from workshop.games.expedition.bots.solver import solve
from workshop.rules.expedition.clocks import default_move
from workshop.rules.expedition.facts import TaskTaken
from workshop.rules.expedition.moves import Answer, Assign, HandOver, Play, Sideline, Signal
from workshop.rules.expedition.signals import signal_kind

COLOURS = {"B": "blue", "G": "green", "Y": "yellow", "P": "purple", "R": "rocket"}
FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")
NO_WINDOW = {"signal_window": 0}


def named(id):
    return f"the {COLOURS[id[0]]} {id[1]}"


def status(phone):
    return phone.locator('.xs-now [role="status"]')


def place(phone, seat):
    return phone.locator(f'[data-seat="{seat}"]')


def refused(crew, target, reason):
    """A tap on something that is not allowed says why, and changes nothing."""
    before = crew.match.decision
    expect(target.page.locator(".tap-guard")).to_have_count(0)
    expect(target).to_have_attribute("aria-disabled", "true")
    target.tap(force=True)
    expect(target.page.locator("#notice.refused")).to_contain_text(reason)
    assert crew.match.decision == before


def signal_button(phone):
    return phone.locator('[data-switch="signal"]')


def test_a_first_turn_is_coached_and_slips_are_refused(classroom):
    crew = Crew(classroom, timers={"signal_window": 600}, hints="true")
    crew.facilitator.do("stage", stage="play")
    briefing = crew.phones[0].locator('[data-pane="briefing"]')
    expect(briefing).to_be_visible()
    for words in (
        "Ignition Test",
        "light one engine",
        "1 task",
        "A trick is one",
        "never played",
        "No talking",
    ):
        expect(briefing).to_contain_text(words)

    state = crew.state
    first, second = state.commander, (state.commander + 1) % 3
    leader, follower = crew.phone(first), crew.phone(second)
    fullest = crew.phone(max(range(3), key=lambda seat: len(state.hands[seat])))
    boxes = [button.bounding_box() for button in fullest.locator("[data-card]").all()]
    assert len(boxes) == 14
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= 360 - box["width"] and box["y"] + box["height"] <= 640

    expect(place(follower, first)).to_contain_text("Commander")
    expect(leader.locator(".xs-coach")).to_contain_text("Tap a task")
    refused(crew, follower.locator("[data-task]"), f"it is {crew.names[first]}'s turn to pick")
    leader.get_by_role("button", name="Hint").tap()
    expect(leader.locator("[data-confirms]")).to_have_text(f"Take {named(state.tasks[0].card)}")
    assert crew.state.phase == "pick"
    follower.get_by_role("button", name="Signal next").tap()
    expect(follower.locator(".xs-coach")).to_contain_text("The crew will wait for you")
    leader.locator("[data-confirms]").tap()

    expect(follower.locator("[data-confirms]:visible")).to_have_text("Tap a card to show the crew")
    expect(follower.locator(".xs-now [role=timer]")).to_have_text(re.compile(r"(10:00|9:\d\d)"))
    refused(crew, card(crew.phone(first), "R4"), "a crewmate has a moment to decide")
    signal_button(leader).tap()
    refused(crew, card(leader, "R4"), "A rocket can't be signalled")
    middle = next(id for id in state.hands[first] if id[0] != "R" and not signal_kind(state.hands[first], id))
    refused(crew, card(leader, middle), f"{named(middle)} is in between")
    leader.get_by_role("button", name="Cancel").tap()

    shown = next(move for move in moves_of(crew.state, Signal) if move.seat == second)
    crew.do(shown)
    expect(place(leader, second)).to_contain_text(signal_kind(state.hands[second], shown.card))
    refused(crew, signal_button(crew.phone(second)), "already used your one signal")

    expect(status(leader)).to_have_text("Your turn: lead any card")
    expect(leader.locator(".xs-coach")).to_contain_text("A trick is one card from each")
    lead, other = Play(first, middle), state.hands[first][0]
    card(leader, other).dblclick()
    expect(leader.locator("[data-confirms]:visible")).to_have_text(f"Play {named(other)}")
    assert crew.state.trick.cards == ()
    crew.do(lead)

    expect(status(follower)).to_have_text(f"Your turn: play a {COLOURS[middle[0]]} card")
    raised = follower.locator('[data-card][aria-disabled="false"]')
    assert [button.get_attribute("data-card") for button in raised.all()] == [
        id for id in state.hands[second] if id[0] == middle[0]
    ]
    off_suit = next(id for id in state.hands[second] if id[0] != middle[0])
    refused(crew, card(follower, off_suit), f"you must play a {COLOURS[middle[0]]} card")

    follower.reload()
    expect(follower.locator(".xs-hand")).to_be_visible()
    follower.get_by_role("button", name="Briefing").tap()
    expect(follower.get_by_text("light one engine")).to_be_visible()


def test_a_win_unlocks_a_mission_that_outlasts_a_restart_and_a_loss_is_explained(classroom):
    crew = Crew(classroom, timers=NO_WINDOW)
    crew.facilitator.do("stage", stage="play")
    projector, phone = classroom.projector(), crew.phones[0]
    crew.pick_tasks()
    tile = projector.locator(".tile")
    expect(tile).to_contain_text("Try 1 · 0/1 tasks")
    expect(projector.locator(".xcard, .xchip")).to_have_count(0)
    start = float(projector.locator(".xr-ship").get_attribute("x").rstrip("%"))

    crew.do(*solve(crew.state, range(100_000)).line)
    expect(status(phone)).to_have_text("Mission accomplished!")
    expect(projector.locator("#announcement")).to_contain_text("Mission 1 accomplished: Ignition Test!")
    assert float(projector.locator(".xr-ship").get_attribute("x").rstrip("%")) > start

    classroom.server.restart()
    crew.facilitator.do("pause", paused="false")
    phone.reload()
    phone.get_by_text("Choose a mission").tap()
    expect(phone.locator('[name="begin"][value="2"]')).to_contain_text("Leaving the Atmosphere")
    refused(crew, phone.locator('[name="begin"][value="3"]'), "Mission 3 is locked")
    expect(phone.get_by_role("button", name="On to mission 2")).to_be_visible()
    crew.facilitator.do("tables/1", begin=2)
    expect(phone.get_by_role("heading", name="Leaving the Atmosphere")).to_be_visible()

    crew.pick_tasks()
    expect(phone.locator(".xs-coach")).to_have_count(0)
    assert solve(crew.state, range(100_000)).verdict == "winnable"
    crew.do(*trick_where(crew.state, lambda then: then.ending and not GAME.result(then).winners))
    state = crew.state
    slip = state.ending.slip
    assert isinstance(slip, TaskTaken)
    why = f"{crew.names[slip.winner]} won {named(slip.card)}, but that was {crew.names[slip.owner]}'s task."
    expect(phone.locator(".xs-verdict")).to_contain_text(why)
    expect(phone.locator(".xs-hands i")).to_have_count(37)

    phone.get_by_role("link", name="Where was it lost?").tap()
    expect(phone.get_by_text("could still be won in trick 1")).to_be_visible()
    expect(phone.get_by_text("needed every hand open")).to_be_visible()
    phone.get_by_role("button", name="trick by trick").tap()
    expect(phone.locator(".xs-trick:visible")).to_contain_text("changed")
    while (onward := phone.get_by_role("button", name="Next trick")).count():
        onward.tap()
    expect(phone.get_by_text("That would have won the mission.")).to_be_visible()
    phone.locator("a.back").tap()
    expect(phone.get_by_role("button", name="Try again")).to_be_visible()
    crew.facilitator.do("tables/1", begin=2)
    expect(phone.locator(".xs-title")).to_contain_text("Mission 2 · Try 2")
    expect(phone.locator(".xs-hand")).to_be_visible()  # the briefing has been read


def test_a_second_tap_on_a_missions_last_card_does_nothing(classroom):
    crew = Crew(classroom, FIVE, timers=NO_WINDOW)  # above one row of cards, Play is where Try again will be
    crew.facilitator.do("stage", stage="play")
    crew.pick_tasks()
    *plays, last = trick_where(crew.state, lambda then: then.ending)
    crew.do(*plays)
    phone, sent = crew.phone(last.seat), []
    card(phone, last.card).tap()
    expect(phone.locator(".tap-guard")).to_have_count(0)
    box = phone.locator("[data-confirms]:visible").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] - 10
    phone.on("request", lambda request: request.url.endswith("/table") and sent.append(request))
    # The page's timers follow this clock, so a busy machine cannot stretch the gap.
    phone.clock.install()
    phone.clock.pause_at(datetime.now() + timedelta(seconds=5))
    phone.touchscreen.tap(*spot)
    expect(phone.locator(".xs-verdict")).to_be_visible()
    again = phone.locator("button.primary[name=begin]").bounding_box()
    assert again["y"] < spot[1] < again["y"] + again["height"]
    for later in (150, 250):
        phone.clock.run_for(later)
        phone.touchscreen.tap(*spot)
    phone.get_by_text("Choose a mission").tap(position={"x": 5, "y": 20})
    expect(phone.locator('[name="begin"][value="1"]')).to_be_visible()
    assert len(sent) == 1


# As a browser's translator does: each text is rewritten inside <font>, and again when the page changes it.
TRANSLATOR = """() => {
  const translate = () => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), fresh = [];
    while (texts.nextNode()) fresh.push(texts.currentNode);
    for (const text of fresh.filter((text) => text.data.trim() && !text.parentElement.closest("font"))) {
      const outer = document.createElement("font"), inner = outer.appendChild(document.createElement("font"));
      inner.textContent = `«${[...text.data].reverse().join("")}»`;
      text.replaceWith(outer);
    }
  };
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(translate).observe(document.body, changes);
  translate();
}"""


def test_a_translated_page_takes_every_tap_and_stays_translated(classroom):
    crew = Crew(classroom, timers={"signal_window": 600})
    crew.facilitator.do("stage", stage="play")
    for phone in crew.phones:
        phone.locator(".xs").wait_for()
        phone.evaluate(TRANSLATOR)
        phone.locator('[data-open="table"]:visible font font').tap()
    crew.pick_tasks()
    leader = crew.phone(crew.state.turn)
    leader.locator('[data-switch="signal"] font font').tap()
    shown = next(move for move in moves_of(crew.state, Signal) if move.seat == crew.state.turn)
    card(leader, shown.card).locator("font font").tap()
    label = leader.locator("[data-confirms]:visible font font")
    expect(label).to_contain_text(named(shown.card)[::-1])
    words = label.element_handle()
    expect(status(crew.phone(shown.seat - 1))).to_contain_text("A crewmate has asked"[::-1])
    leader.evaluate("document.dispatchEvent(new Event('updated'))")
    assert words.evaluate("font => font.isConnected")
    label.tap()
    expect(place(leader, shown.seat).locator(".xsignal")).to_be_visible()
    crew.do(*trick_where(crew.state, lambda then: then.ending))
    expect(leader.locator(".xs-verdict")).to_be_visible()


def static(crew):
    crew.choose(7)
    crew.pick_tasks()
    shown = moves_of(crew.state, Signal)[0]
    kind = signal_kind(crew.state.hands[shown.seat], shown.card)
    crew.do(shown)
    expect(place(crew.phone(shown.seat), shown.seat)).to_contain_text(kind)
    heard = place(crew.phone(shown.seat + 1), shown.seat)
    expect(heard).to_contain_text("not told")
    assert kind not in heard.inner_html()


def delay(crew):
    crew.choose(12)
    crew.pick_tasks()
    for _ in range(2):
        refused(crew, signal_button(crew.phone(0)), "wait until trick 3")
        plays = trick_where(crew.state, lambda then: then.ending is None)
        crew.do(*plays)
    phone = crew.phone(0)
    phone.get_by_role("button", name="Previous trick").tap()
    shown = [id.get_attribute("aria-label") for id in phone.locator(".xs-trick .xcard").all()]
    assert shown == [named(play.card) for play in plays]
    crew.do(moves_of(crew.state, Signal)[0])
    expect(place(phone, 0).locator(".xsignal")).to_be_visible()


def silence(crew):
    crew.choose(17)
    crew.pick_tasks()
    refused(crew, signal_button(crew.phone(0)), "Radio silence")


def assign(crew):
    crew.choose(18)
    first = crew.state.commander
    second, commander = (first + 1) % 3, crew.phone(first)
    expect(commander.locator(".xs-pool").get_by_alt_text("a face-down task")).to_have_count(4)
    expect(status(crew.phone(second))).to_have_text("Could you do this task?")
    crew.do(Answer(second, False))
    expect(place(commander, second)).to_contain_text("Says no")
    crew.do(Answer(second, True))
    expect(place(commander, second)).to_contain_text("Says yes")
    crew.do(Assign(first, second))
    refused(crew, move_button(crew.phone(first), Assign(first, second)), "already has more tasks")
    crew.do(Assign(first, first))
    assert [task.owner for task in crew.state.tasks] == [second, first, None, None, None]


def solo(crew):
    crew.choose(10)
    first = crew.state.commander
    second, commander = (first + 1) % 3, crew.phone(first)
    expect(commander.locator(".xs-pool").get_by_alt_text("a face-down task")).to_have_count(2)
    expect(move_button(commander, Assign(first, first))).to_have_count(0)
    crew.do(Answer(second, True), Assign(first, second))
    expect(place(commander, second).locator(".xtask b")).to_have_text([t.card[1] for t in crew.state.tasks])


def sideline(crew):
    crew.choose(14)
    first = crew.state.commander
    resting = (first + 1) % 3
    crew.do(Sideline(first, resting))
    expect(place(crew.phone(first), resting)).to_contain_text("Sidelined")
    refused(crew, crew.phone(resting).locator("[data-task]").first, "is sidelined, and takes no task")
    crew.pick_tasks()
    crew.do(*trick_where(crew.state, lambda then: then.previous.winner == resting))
    why = f"{crew.names[resting]} was sidelined, and won a trick."
    expect(crew.phones[0].locator(".xs-verdict")).to_contain_text(why)


def test_each_of_the_six_rules(classroom):
    crew = Crew(classroom, timers=NO_WINDOW)
    crew.facilitator.do("stage", stage="play")
    crew.facilitator.do("tables/1/crew/unlock", level=18)
    for rule in (static, delay, silence, assign, solo, sideline):
        rule(crew)


def test_five_players_hand_a_task_over_and_then_run_out_of_time(classroom):
    crew = Crew(classroom, FIVE, timers={"signal_window": 600})
    crew.facilitator.do("tables/1/crew/unlock", level=15)
    crew.facilitator.do("stage", stage="play")
    crew.pick_tasks()
    leader = crew.phone(crew.state.turn)
    giver = crew.phone((crew.state.turn + 1) % 5)
    giver.get_by_role("button", name="Hand over").tap()
    refused(crew, card(leader, "R4"), "a crewmate has a moment to decide")
    giver.get_by_role("button", name="Keep my tasks").tap()
    giver.get_by_role("button", name="Ready").tap()
    expect(leader.locator(".xs-now")).to_contain_text("Before you lead")
    expect(leader.locator(".xs-coach")).to_contain_text("Your first card ends the crew's chance")
    gift = moves_of(crew.state, HandOver)[0]
    crew.do(gift)
    crew.phone(gift.seat).get_by_role("button", name="Cancel").tap()  # the crew waits in case she signals too
    phone = crew.phone(gift.to)
    expect(phone.locator(".xs-news")).to_contain_text(f"handed {named(gift.card)} over to")
    expect(place(phone, gift.to).locator(".xtask")).to_have_count(2)
    expect(phone.get_by_role("button", name="Hand over")).to_have_count(0)
    expect(crew.phones[gift.seat].locator(".xs-hand")).to_be_visible()
    expect(leader.locator(".xs-now")).to_contain_text("Your turn: lead any card")

    played = default_move(crew.state)
    crew.facilitator.do("settings", **LESSON | {"game": "expedition", "timers.expedition.play": 2})
    expect(phone.get_by_text("Play had to go on, so the game chose for")).to_be_visible()
    assert crew.match.steps[7].happened[1].card == played.card
