"""The three screens in Chromium, against the real server."""

from playwright.sync_api import expect

from tests.clients import Facilitator

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}

# Runs in the tutorial's frame, before that has loaded anything.
SKIP_THE_TUTORIAL = """if (location.pathname.endsWith("/tutorial")) {
  stop();
  parent.fetch(`${location.pathname}/leave`, { method: "POST" });
}"""

expect.set_options(timeout=20_000)


class Classroom:
    def __init__(self, chromium, server, locale="en-US", **context):
        self.chromium = chromium
        self.server = server
        self.context = {"locale": locale, "reduced_motion": "reduce", **context}
        self.pages = []
        self.faults = []  # script errors, and anything that the content security policy blocked
        self.code = None
        self.skips_tutorials = True

    def open(self, path, **device):
        """A page on a device of its own."""
        page = self.chromium.new_context(base_url=self.server.url, **self.context | device).new_page()
        if self.skips_tutorials:
            page.add_init_script(SKIP_THE_TUTORIAL)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.goto(path)
        self.pages.append(page)
        return page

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
        page = self.open(self.server.console_link, **LAPTOP)
        if self.code:
            page.goto(f"/console/lesson/{self.code}")
        return page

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
        for page in self.pages:
            page.context.close()
