"""Lends pages that each have a browser profile of their own, and wipes them for the next test.

A new one costs three times as much: it starts a process, and fetches and compiles every script.
"""

import re
from contextlib import suppress

from playwright.sync_api import Error

MOST_SPARE = 16
# What a test does with a page's or a context's methods of these names would outlast it.
LASTING = re.compile(r"(?!add_cookies|set_viewport)(add_|emulate_|expose_|grant_|new_|on$|once$|route|set_)")

_spare = []


class Device:
    def __init__(self, browser, scripts, options):
        self.kind, self.options = (browser, scripts, options), options
        self.faults = []  # script errors, and anything that the content security policy blocked
        self.is_altered = False  # it is then thrown away
        self.context = browser.new_context(**options)
        self.page = self.context.new_page()
        for script in scripts:
            self.page.add_init_script(script)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.faults.append(line.text)
        )
        for part in (self.page, self.context):
            for name in filter(LASTING.match, dir(part)):
                self._watch(part, name)
        for name in ("install", "pause_at", "set_fixed_time", "set_system_time", "fast_forward", "run_for"):
            self._watch(self.context.clock, name)
        for part in (self.page.keyboard, self.page.mouse):
            self._watch(part, "down")

    def _watch(self, part, name):
        method = getattr(part, name)

        def altering(*arguments, **options):
            self.is_altered = True
            return method(*arguments, **options)

        setattr(part, name, altering)

    def give_back(self):
        """Its server should still be running, since only a page of that origin can clear its storage."""
        if not self.is_altered:
            with suppress(Error):
                self._wipe()
                if self.context.pages == [self.page]:
                    _spare.append(self)
        if self not in _spare:
            self.context.close()
        elif len(_spare) > MOST_SPARE:
            _spare.pop(0).context.close()

    def _wipe(self):
        self.page.goto("/health")
        self.page.evaluate("localStorage.clear(); sessionStorage.clear(); window.name = ''")
        self.context.clear_cookies()
        if self.page.viewport_size != self.options["viewport"]:
            self.page.set_viewport_size(self.options["viewport"])


def borrow(browser, scripts, options):
    """Each of `scripts` runs before every page. The `options` are those of Playwright's `new_context`."""
    for device in reversed(_spare):
        if device.kind == (browser, scripts, options):
            _spare.remove(device)
            return device
    return Device(browser, scripts, options)
