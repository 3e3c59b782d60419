"""Keeps a paper Village table's score, by taps alone."""

from playwright.sync_api import expect


class Scorekeeper:
    """On a phone, or with a `table`, on the console's page of paper tables. It counts its `taps`."""

    def __init__(self, page, table=None):
        self.root = page.locator(f"#table-{table} .table-screen" if table else ".table-screen")
        self.pane = self.root.locator("[data-pane]:visible")
        self.touch = table is None
        self.taps = 0

    def tap(self, *selectors):
        for selector in selectors:
            button = self.pane.locator(selector)
            (button.tap if self.touch else button.click)()
            self.taps += 1

    def press(self, *names):
        self.tap(*(f'role=button[name="{name}"]' for name in names))

    def enter(self, name):
        """Presses a button that makes an entry, and waits until the screen has it."""
        decision = self.root.locator("[name=decision]")
        before = decision.input_value()
        self.press(name)
        expect(decision).not_to_have_value(before)

    def count(self, *numbers):
        self.tap(*(f'[data-number="{number}"]' for number in numbers))

    def begin_closing(self, project, initiator, *sums):
        self.press("Close a project", project, initiator)
        self.count(*sums)

    def close(self, project, initiator, *sums):
        self.begin_closing(project, initiator, *sums)
        self.enter("Score it")
        self.press("Carry on")

    def expect_scores(self, *scores):
        expect(self.pane.locator(".v-scores b")).to_have_text([str(score) for score in scores])
