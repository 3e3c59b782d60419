"""Finds what is clipped, covered or out of reach on a page."""

from pathlib import Path

SMALL_PHONES = ((320, 568), (375, 553))
LARGER = ((640, 360), (1024, 768), (820, 1180), (1366, 768), (1920, 1080))
PROJECTORS = ((1024, 768), (1920, 1080))
# For each projector, the smallest px of any text, and of names and scores.
BACK_ROW = {(1024, 768): (16, 21), (1280, 720): (16, 20), (1920, 1080): (24, 30)}
NAMES_AND_SCORES = ":is(.arrived, .called, .tile > :not(.tile-title, .tile-event)) bdi, .v-scores b, .sb-scores b, .xr-wins, .points"
BOARDS = ".tile, .arrived section, .called li, .qr, .feat, .standing, .scenery"

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def cut_off(page, sizes=SMALL_PHONES, root="body", in_sight=None, smallest=0, larger=None, boards=None):
    """The faults at each size. With a dialog open, `root` names it, since it covers the rest by design.

    `larger` gives some selectors a smallest size of their own. Each of `boards` must be wholly in view.
    """
    before, faults = page.viewport_size, []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        limits = {"inSight": in_sight, "smallest": smallest, "larger": larger or {}, "boards": boards}
        found = page.evaluate(_SCRIPT, {"root": root, **limits})
        faults += [f"{width}×{height} {fault}" for fault in found]
    page.set_viewport_size(before)
    return faults


def from_the_back_row(page, root="body", crowded=False):
    """The projector's faults at each size. Names and scores are the largest, unless the room is `crowded`."""
    faults = []
    for size, (text, names) in BACK_ROW.items():
        larger = None if crowded else {NAMES_AND_SCORES: names}
        faults += cut_off(page, [size], root, smallest=text - 0.1, larger=larger, boards=BOARDS)
    return faults
