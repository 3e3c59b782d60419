"""What axe-core finds wrong with a page."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.classroom import painted

# Preloading copies stylesheets inline, which the content security policy forbids.
# The rule `region` is slow, and what it finds is never more than moderate.
RUN = """async () => {
  const options = { resultTypes: ["violations"], preload: false, selectors: false };
  const { violations } = await axe.run({ ...options, rules: { region: { enabled: false } } });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 2).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""


def serious(page):
    page.wait_for_load_state()
    if page.evaluate("!window.axe"):
        page.evaluate(AXE_SCRIPT)
    with painted(page):
        return [f"{page.url}: {fault}" for fault in page.evaluate(RUN)]
