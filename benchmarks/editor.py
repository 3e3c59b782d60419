"""The card editor: how soon a keystroke shows on the face, and whether its flags are those of printing.

Run it as `python -m benchmarks.editor`. It needs Chromium, and Pango for the flags.
"""

import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from tests.browser.classroom import LAPTOP, Classroom
from tests.conftest import chromium_on_path
from tests.server import running
from workshop.catalog import BOXES
from workshop.features.studio import fit
from workshop.packs.checks import Place
from workshop.rules.text import Text

BOX = BOXES["village"]
STANDARD = BOX.standard_pack()
KEYS = 40
PROSE = Text(*(" ".join(getattr(each.about, side) for each in STANDARD.projects) for side in ("zh", "en")))
# Lengths on both sides of each limit.
LENGTHS = {
    ("name", "zh"): range(34, 46, 2),
    ("name", "en"): range(55, 85, 5),
    ("about", "zh"): range(90, 138, 8),
    ("about", "en"): range(170, 260, 15),
}
# From the key going down to the end of the first frame whose face shows it.
STOPWATCH = """() => {
  window.times = [];
  const face = document.querySelector("[data-size=full] kit-face[data-lang=en]").shadowRoot;
  addEventListener("keydown", ({ timeStamp, target, key }) => {
    const wanted = target.value + key;
    const look = () => face.textContent.includes(wanted)
      ? setTimeout(() => times.push(performance.now() - timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}"""
MEASURED = """() => [...document.querySelectorAll("kit-face")].flatMap(
  (each) => each.overflows().map((field) => [each.face.size, each.face.lang, field]))"""


def typing(page, projects):
    page.get_by_label("English name").fill("A")  # the costliest text, since the rules quote names
    page.wait_for_selector("[data-checked=page]")
    page.evaluate(STOPWATCH)
    for n in range(KEYS):
        page.keyboard.type("abcdefgh"[n % 8])
        page.wait_for_function(f"() => times.length > {n}")
    times = page.evaluate("times")
    p95 = quantiles(times, n=20)[-1]
    print(f"{projects} projects: median {median(times):.0f} ms, 95% {p95:.0f} ms, most {max(times):.0f} ms")


def flags(page):
    """The page's own measure of each face, against WeasyPrint's."""
    page.route("**/fit", lambda route: route.abort())
    found, first = Counter(), STANDARD.projects[0]
    for (field, side), lengths in LENGTHS.items():
        entry = page.locator(f"[data-column={field}_{side}] [lang]")
        for length in lengths:
            entry.fill(text := getattr(PROSE, side)[:length].strip())
            page.wait_for_selector("#studio:not(.unsaved) [data-checked=page]")
            ours = set(map(tuple, page.evaluate(MEASURED)))
            card = replace(first, **{field: replace(getattr(first, field), **{side: text})})
            pack = replace(STANDARD, projects=(card, *STANDARD.projects[1:]))
            theirs = set(fit.check(BOX, pack, Place("projects", 0), sound=False).overflows)
            found.update(faces=4, refused=len(theirs), missed=len(theirs - ours), extra=len(ours - theirs))
        entry.fill(getattr(getattr(first, field), side))
    print(dict(found))


def main():
    many = [replace(each, id=f"{each.id}_{n}") for n in range(28) for each in STANDARD.projects]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder, "data")) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_on_path(), args=["--disable-gpu"]) as chromium,
    ):
        with server.stored() as lessons:
            for pack in (STANDARD, STANDARD, replace(STANDARD, projects=tuple(many))):
                lessons.store.save_card_set("village", "Cards", pack)
        page = Classroom(chromium, server, paints=True).open(server.console_link, **LAPTOP)
        for id, projects in ((1, len(STANDARD.projects)), (3, len(many))):
            page.goto(f"/console/studio/{id}")
            page.wait_for_selector("[data-checked=printer]")
            typing(page, projects)
            began = time.perf_counter()
            for _ in range(10):
                page.request.post(f"/console/studio/{id}")
            print(f"  a request takes {100 * (time.perf_counter() - began):.0f} ms")
        page.goto("/console/studio/2")
        flags(page)


if __name__ == "__main__":
    main()
