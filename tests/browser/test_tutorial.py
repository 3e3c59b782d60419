"""The tutorials, played by tapping only what the guide points at."""

import time

from playwright.sync_api import expect

from workshop.catalog import BOXES

# Taps the middle of the ring, or else Next, and gives the prompt's name. A moved ring must settle first.
FOLLOW_THE_GUIDE = """() => {
  const [guide, ring] = [document.querySelector(".guide"), document.querySelector(".guide-ring")];
  if (!guide) return "over";
  const box = ring.getBoundingClientRect();
  const [before, now] = [window.ringed, JSON.stringify([guide.dataset.prompt, box])];
  window.ringed = now;
  if (ring.hidden || before !== now || document.querySelector(".pending")) return "";
  window.ringed = undefined;
  const ringed = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  (guide.querySelector("button") ?? ringed).click();
  return guide.dataset.prompt;
}"""


def follow(screens):
    """Side by side, since most of the time goes on the others' moves. Gives each one's prompts."""
    seen, deadline = {name: [] for name in screens}, time.monotonic() + 90
    while going := [name for name in screens if "over" not in seen[name]]:
        assert time.monotonic() < deadline, seen
        for name in going:
            prompt = screens[name].evaluate(FOLLOW_THE_GUIDE)
            if prompt and prompt not in seen[name]:
                seen[name].append(prompt)
        screens[going[0]].wait_for_timeout(130)
    return seen


def test_a_student_and_a_teacher_follow_the_pointer_to_the_end(classroom):
    classroom.skips_tutorials = False
    laptop = classroom.console()
    laptop.get_by_role("link", name="Try it Star Expedition").click()
    phone = classroom.create().phone_by_the_door("Amy")
    expect(phone.frame_locator(".tutorial-frame").locator(".guide")).to_be_visible()
    expect(laptop.locator(".guide")).to_be_visible()
    frame = phone.frames[1]
    for game, prompts in follow({"village": frame, "expedition": laptop}).items():
        assert prompts == [*(prompt.name for prompt in BOXES[game].tutorial().prompts), "over"]
    for screen in (laptop, frame):
        screen.get_by_role("button", name="Practise against bots").click()
    expect(laptop.locator('.xs[data-mission="1"]')).to_be_visible()
    expect(frame.locator(".practice-note")).to_be_visible()
    console = classroom.facilitator.get(classroom.facilitator.page).text
    assert "Tutorial: 1 of 1 finished" in console and "tag offline" not in console

    for _ in range(2):
        classroom.facilitator.do("tables/1/bot")
    classroom.facilitator.do("stage", stage="play")
    expect(phone.locator('.v-phone[data-coaching="extras"]')).to_be_visible()
    expect(phone.locator(".tutorial-frame")).to_have_count(0)
