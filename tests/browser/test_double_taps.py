"""Every button that a lesson shows is tapped twice, and the second tap must reach nothing else."""

from contextlib import nullcontext
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import PHONE
from tests.browser.test_whole_lesson import play_on
from tests.clients import Phone

GAPS = cycle((150, 280, 400))  # ms
# Kept in the session, since the first tap may open another page.
WITNESS = """
const note = (list, entry) =>
  sessionStorage.setItem(list, JSON.stringify([...JSON.parse(sessionStorage.getItem(list) ?? "[]"), entry]));
addEventListener("click", (event) => event.isTrusted && event.detail && note("made", Date.now()), true);
document.addEventListener("click", ({ isTrusted, target }) => {
  const control = target.closest("button, a, summary");
  if (!isTrusted || !control) return;
  note("reached", control.matches("[data-repeat]") && (control.tapped ??= Math.random()));
}, true);

// The page is busy until each request is answered and drawn. A form that changes nothing is never drawn.
const { fetch } = window;
let [open, undrawn, patience] = [0, false];
const mark = () => document.documentElement.toggleAttribute("data-busy", open > 0 || undrawn);
const drawn = () => { undrawn = false; mark(); };
document.addEventListener("updated", drawn);
window.fetch = async (url, options) => {
  clearTimeout(patience);
  open++;
  undrawn ||= options?.method === "POST";
  mark();
  try {
    const response = await fetch(url, options);
    undrawn &&= response.status === 204 || response.redirected;
    return response;
  } finally {
    open--;
    patience = setTimeout(drawn, 3000);
    mark();
  }
};
"""
# The first control in reach of a kind that is not `done`. Those that change the least come first.
# Where there is none, it goes back a step and gives nothing to tap.
NEXT = """([done, spared]) => {
  document.querySelectorAll(".tap-guard").forEach((guard) => guard.remove());
  sessionStorage.removeItem("made");
  sessionStorage.removeItem("reached");
  const kindOf = (control) => [
    control.tagName, control.name, Object.keys(control.dataset), control.dataset.do, control.dataset.go,
    control.name || control.type === "submit" ? control.formAction : control.getAttribute("href"),
    Object.keys(control.dataset).length ? "" : control.textContent.trim(),
  ].join(" ").replace(/\\d+/g, "#");
  const controls = [...document.querySelectorAll("button:enabled, a[href], summary")]
    .filter((one) => !one.matches(spared));
  const BACK = ".pk-back, [data-close-sheet], [data-cancel], [data-open=table], [data-go=home]";
  const harm = (one) => one.matches("summary") + 2 * one.matches(".primary") + 4 * one.matches(BACK);
  for (const control of controls.sort((a, b) => harm(a) - harm(b))) {
    if (done.includes(kindOf(control)) || !control.checkVisibility()) continue;
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = control.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (control.contains(document.elementFromPoint(x, y))) {
      return { kind: kindOf(control), x, y, link: control.matches("a") };
    }
  }
  const back = controls.find((control) => control.matches(BACK) && control.checkVisibility());
  back?.click();
  return back && {};
}"""
READ = "['made', 'reached'].map((list) => JSON.parse(sessionStorage.getItem(list) ?? '[]'))"


class Sweep:
    def __init__(self):
        self.done, self.checked, self.watched = [], [], set()

    def __call__(self, page, spared="a"):
        """Until the page has no new kind of button. What is `spared` would end the scene too soon."""
        if page not in self.watched:
            self.watched.add(page)
            page.add_init_script(WITNESS)
            page.reload()
        home, press = (
            page.url,
            page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click,
        )
        page.wait_for_timeout(200)
        while (control := page.evaluate(NEXT, [self.done, spared])) is not None:
            if not control:
                continue
            self.done.append(control["kind"])
            with page.expect_event("load") if control["link"] else nullcontext():
                press(control["x"], control["y"])
                page.wait_for_timeout(next(GAPS))
                press(control["x"], control["y"])
                page.wait_for_timeout(200)
            expect(page.locator("html[data-busy]")).to_have_count(0)
            page.wait_for_load_state()
            made, reached = page.evaluate(READ)
            # On a busy machine the two may fall too far apart to be a double tap.
            if len(made) < 2 or made[1] - made[0] < 500:
                self.checked.append(control["kind"])
                assert len(reached) <= 1 or (reached[0] and reached[0] == reached[1]), control["kind"]
            if page.url != home:
                page.goto(home)

    def reached(self, *words):
        return all(any(word in kind for kind in self.done) for word in words) and self.checked != []


ELSEWHERE = "a, [name=language], [data-confirm], [name=status], [name=stage]"


def test_the_console_through_a_lesson(classroom):
    sweep, console = Sweep(), classroom.create(table_size=4, **{"options.village.end_after": 1}).console()
    phones = [classroom.phone(name) for name in ("Ann", "Bo", "Cy", "Di")]
    keeps_the_table = f"{ELSEWHERE}, .players .menu *, [data-region^=set-up] *, .add"
    for stage in ("teach", "play"):
        classroom.facilitator.do("stage", stage=stage)
        expect(console.locator(".stages [aria-current]")).to_have_attribute("value", stage)
        if stage == "play":
            play_on(classroom, phones, lambda match: match.moves)
            expect(console.locator("[name=undo]")).to_have_count(1)
            for button in ("[name=undo]", "[action$=end-turn] button"):
                console.locator("#table-1 header .menu").evaluate("(menu) => { menu.open = true; }")
                sweep(console, f":not({button})")
        sweep(console, keeps_the_table)
        classroom.facilitator.do("pause", paused="false")
    play_on(classroom, phones, lambda match: match.result.over)
    expect(console.get_by_role("button", name="Spoken")).to_be_visible()
    sweep(console, keeps_the_table)
    assert len(classroom.room.lesson.table(1).praise) >= 1
    classroom.facilitator.do("pause", paused="false")
    sweep(phones[0], ELSEWHERE)
    sweep(console, "a, [name=language], [name=status]")  # which leaves the page
    wanted = "Next slide", "Pause", "Resume", "End this turn", "undo", "Spoken", "Rename"
    assert sweep.reached(*wanted), "\n".join(sweep.done)


WANTED = {
    ("village", "phones"): ("card", "settle", "raised", "hint"),
    ("village", "paper"): ("project", "initiator", "number", "send", "event"),
    ("expedition", "phones"): ("open", "card"),
    ("expedition", "paper"): ("move", "undo"),
}


@pytest.mark.parametrize(("game", "mode"), WANTED)
def test_a_device_through_a_game(classroom, game, mode):
    sweep = Sweep()
    phone = classroom.create(game=game, mode=mode, table_size=3, hints="true").open("/", **PHONE)
    phone.goto(f"/join/{classroom.code}?table=1")
    phone.locator("#name").fill("Ann")
    phone.locator("button.primary").tap()
    phone.wait_for_url("**/play/**")
    for name in ("Bo", "Cy"):
        Phone(classroom.server).join(classroom.code, name, table=1)
    classroom.facilitator.do("stage", stage="play")
    expect(phone.locator(".table-screen")).to_be_visible()
    menu = "a, .bar *" if (game, mode) != ("village", "phones") else "[name=language], [data-confirm]"
    for _ in range(3):
        sweep(phone, menu)
        room = classroom.room
        if (match := room.live(room.lesson.table(1))) and match.wait.seats:
            classroom.facilitator.do("tables/1", decision=match.decision, move='{"do":"timeout"}')
        phone.reload()
    for _ in range(2):
        classroom.facilitator.do("tables/1/stop")
    if game == "village":  # its ceremony begins by itself
        expect(phone.locator(".bar-clock")).to_have_count(0)
        classroom.facilitator.do("stage", stage="play")
    phone.reload()
    sweep(phone, menu)
    assert sweep.reached("begin", *WANTED[game, mode]), sweep.done
