"""The three screens in Chromium, against the real server."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from tests.browser import devices
from tests.clients import Facilitator, Phone

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}

# Runs in the tutorial's frame, before that has loaded anything.
SKIP_THE_TUTORIAL = """if (location.pathname.endsWith("/tutorial")) {
  stop();
  parent.fetch(`${location.pathname}/leave`, { method: "POST" });
}"""
# A page that is wholly transparent is laid out and takes taps as ever, but is not painted.
UNPAINTED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html { opacity: 0; }");
    document.adoptedStyleSheets = [sheet];
}"""
# A button is drawn before its script has come. Playwright does not tap it until this cover has gone.
COVERED_WHILE_LOADING = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html::after { content: ''; position: fixed; inset: 0; z-index: 9999; }");
    document.adoptedStyleSheets.push(sheet);
    addEventListener("DOMContentLoaded", () => { sheet.disabled = true; });
}"""
A_SECOND_LATER = """() => {
    for (const clock of [Date, performance]) {
        const now = clock.now.bind(clock);
        clock.now = () => now() + 1000;
    }
}"""

expect.set_options(timeout=20_000)


@contextmanager
def painted(page):
    """For a screenshot, or a check of its colours."""
    sheets = page.evaluate_handle("document.adoptedStyleSheets.splice(0)")
    yield page
    sheets.evaluate("(sheets) => { document.adoptedStyleSheets = sheets; }")


def after_a_pause(page):
    """Moves the page's clocks on, so that the next key is not the second half of a double press."""
    page.evaluate(A_SECOND_LATER)


def after_a_round_trip(page):
    """Waits until the page has had an answer from the server, in place of a sleep."""
    page.evaluate("fetch('/health').then(() => null)")


class Classroom:
    def __init__(self, chromium, server, locale="en-US", paints=False):
        self.chromium = chromium
        self.server = server
        self.context = {"locale": locale, "reduced_motion": "reduce"}
        self.paints = paints
        self.devices = []
        self.faults = []
        self.code = None
        self.skips_tutorials = True

    def open(self, path, client=None, **options):
        """A page on a device of its own, which has the cookies of any HTTP `client`."""
        options = {"base_url": self.server.url, **LAPTOP, **self.context, **options}
        scripts = [UNPAINTED] * (not self.paints) + [SKIP_THE_TUTORIAL] * self.skips_tutorials
        scripts.append(COVERED_WHILE_LOADING)
        self.devices.append(device := devices.borrow(self.chromium, scripts, options))
        device.faults = self.faults
        if client:
            self.give_cookies(device.page, client.cookies)
        device.page.goto(path)
        return device.page

    def give_cookies(self, page, cookies):
        """As the server would set them."""
        own = {"url": self.server.url, "httpOnly": True, "sameSite": "Lax"}
        page.context.add_cookies([{"name": name, "value": value, **own} for name, value in cookies.items()])

    def create(self, **settings):
        """Creates a lesson without the form. `facilitator` then steers it over HTTP."""
        self.facilitator = Facilitator(self.server)
        self.code = self.facilitator.create(**settings)
        return self

    def fix_deals(self, seed):
        """With a game's `same_deal` option, the deals are then always the same. The lesson is left paused."""
        self.server.kill()
        with self.server.stored() as lessons, lessons.room(self.code).changing() as lesson:
            lesson.seed = seed
        self.server.start()

    def console(self):
        if not self.code:
            return self.open(self.server.console_link, **LAPTOP)
        with closing(Facilitator(self.server)) as teacher:
            return self.open(f"/console/lesson/{self.code}", teacher, **LAPTOP)

    def projector(self):
        page = self.open(f"/projector/{self.code}", **PROJECTOR)
        page.locator("main").click()
        return page

    def show_all_tables(self, projector):
        """Turns to the ceremony's last slide, once it has begun."""
        expect(projector.locator(".ceremony")).to_be_visible()
        Facilitator(self.server).post(f"/console/lesson/{self.code}/slide", data={"slide": 999})
        expect(projector.locator(".tile.honours").first).to_be_visible()

    def phone(self, name):
        """One that has joined over HTTP and left the tutorial, which spares the browser two pages."""
        with closing(Phone(self.server)) as client:
            client.join(self.code, name).ask("tutorial/leave")
            return self.open(client.page, client, **PHONE)

    def phone_by_the_door(self, name):
        page = self.open(f"/join/{self.code}?openExternalBrowser=1", **PHONE)
        page.locator("#name").fill(name)
        page.locator("button.primary").tap()
        page.wait_for_url("**/play/**")
        if self.skips_tutorials:
            expect(page.locator(".tutorial-frame")).to_have_count(0)
        return page

    @property
    def room(self):
        return self.server.room(self.code)

    def close(self):
        for device in self.devices:
            device.give_back()
