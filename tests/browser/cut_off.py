"""Finds what is clipped, covered or out of reach on a page."""

from pathlib import Path

SMALL_PHONES = ((320, 568), (375, 553))
LARGER = ((640, 360), (1024, 768), (820, 1180), (1366, 768), (1920, 1080))
PROJECTORS = ((1024, 768), (1920, 1080))
ALL_PROJECTORS = ((1024, 768), (1366, 768), (1920, 1080))

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def cut_off(page, sizes=SMALL_PHONES, root="body", in_sight=None, smallest=0):
    """The faults at each size. With a dialog open, `root` names it, since it covers the rest by design."""
    before, faults = page.viewport_size, []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        found = page.evaluate(_SCRIPT, {"root": root, "inSight": in_sight, "smallest": smallest})
        faults += [f"{width}×{height} {fault}" for fault in found]
    page.set_viewport_size(before)
    return faults


def from_the_back_row(page, root="body"):
    """The projector's faults at each size. Its type scales with it, and is 24 px at least at the largest."""
    return cut_off(page, ALL_PROJECTORS[:-1], root) + cut_off(page, ALL_PROJECTORS[-1:], root, smallest=23.9)
