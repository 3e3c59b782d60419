"""Finds what is clipped, covered, too small or out of reach on a page."""

from pathlib import Path

SMALL_PHONES = ((320, 568), (375, 553))
LARGER = ((640, 360), (1024, 768), (820, 1180), (1366, 768), (1920, 1080))
PROJECTORS = ((1024, 768), (1920, 1080))
# For each projector, the smallest px of any text, and of names and scores.
BACK_ROW = {(1024, 768): (16, 21), (1280, 720): (16, 20), (1920, 1080): (24, 30)}
NAMES_AND_SCORES = (
    ":is(.arrived, .called, .tile > :not(.tile-title, .tile-event)) bdi,"
    ".v-scores b, .sb-scores b, .sb-total, .xr-wins, .points"
)
BOARDS = ".tile, .arrived section, .called li, .qr, .feat, .standing, .scenery, .roll bdi, .roll .award"

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def size_of(page):
    return page.viewport_size["width"], page.viewport_size["height"]


def resize(page, size):
    """Returns once the page's scripts have heard of it."""
    if size != size_of(page):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate("new Promise(requestAnimationFrame)")


def faults_at(page, size, root="body", in_sight=None, smallest=0, larger=None, boards=None):
    """Leaves the page at that size. With a dialog open, `root` names it, since it covers the rest by design.

    `larger` gives some selectors a smallest size of their own. Each of `boards` must be wholly in view.
    """
    resize(page, size)
    limits = {"root": root, "inSight": in_sight, "smallest": smallest, "larger": larger, "boards": boards}
    return [f"{size[0]}×{size[1]} {fault}" for fault in page.evaluate(SCRIPT, limits)]


def cut_off(page, sizes=SMALL_PHONES, root="body", in_sight=None, **limits):
    """The faults at each size. The page is left at the size that it had."""
    before = size_of(page)
    page.evaluate("new Promise(requestAnimationFrame)")
    faults = [fault for size in sizes for fault in faults_at(page, size, root, in_sight, **limits)]
    resize(page, before)
    return faults


def from_the_back_row(page, root="body"):
    """The projector's faults at each size. With up to eight tables, names and scores must be larger."""
    faults, crowded = [], page.locator(".tile, .arrived section").count() > 8
    for size in sorted(BACK_ROW, key=lambda size: size != size_of(page)):
        text, names = BACK_ROW[size]
        larger = None if crowded else {NAMES_AND_SCORES: names}
        faults += faults_at(page, size, root, smallest=text - 0.1, larger=larger, boards=BOARDS)
    return faults
