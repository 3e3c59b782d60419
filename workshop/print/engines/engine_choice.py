"""Chooses what draws faces: WeasyPrint or, where Pango is missing, an installed browser.

The server imports this module, so neither engine is loaded until something is drawn.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from workshop.print import preflight
from workshop.print.assets import Assets
from workshop.print.engines import chromium, pango, second_core
from workshop.print.engines.drawn import Drawn
from workshop.print.engines.pango import has_pango
from workshop.print.sheets.sheet import Item, Run, face_of

PATIENCE = 120  # seconds, for all the browsers together
# Work is counted in HTML tags. A page of its own, and the second process's late start, each cost so many.
_PAGE_WORK, _START_WORK = 14, 300
_WORTH_SHARING = 2000


def can_make_pdf() -> bool:
    """Whether there is anything to try with. A browser may yet refuse."""
    return has_pango() or any(map(chromium.prints, chromium.installed()))


def draw(
    run: Run,
    assets: Assets,
    progress: Callable[[float], None] = lambda done: None,
    seconds: float = PATIENCE,
) -> Drawn:
    """Draws each frame and text once. With no Pango, and no browser that prints, it raises `NotPrinted`."""
    if not run.items:
        return Drawn()
    fonts = assets.fonts(preflight.characters(run.faces))
    # The quick question comes first, so that both processes load WeasyPrint at the same time.
    if (pango.versions() or has_pango()) and (drawn := _with_weasyprint(run, assets, fonts, progress)):
        return drawn
    from workshop.print.engines import headless

    return headless.draw(run.only(run.items), assets, fonts, progress, seconds)


def _with_weasyprint(
    run: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None]
) -> Drawn | None:
    ours, theirs = _shares(run)
    if not theirs.items:
        return _lay_out(ours, assets, fonts, progress)
    with second_core.started(partial(_lay_out, theirs, assets, fonts)) as result:
        if not (first := _lay_out(ours, assets, fonts, progress)) or not (second := result()):
            return None
    # Another process gives back copies of the faces: all of them in their order, or none.
    drawings = dict(zip(theirs.items, second.drawings.values(), strict=False))
    return Drawn(first.drawings | drawings, first.faults + second.faults)


def _lay_out(
    share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None] = lambda done: None
) -> Drawn | None:
    with _collecting_at_the_end():
        if not has_pango():
            return None
        from workshop.print.engines import layout

        return layout.draw(share, assets, fonts, progress)


@contextmanager
def _collecting_at_the_end() -> Iterator[None]:
    """Puts off garbage collection until the block ends. Collecting sooner makes WeasyPrint a fifth slower."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect()  # only now does WeasyPrint delete its copies of the fonts, and an idle worker is killed


def _shares(run: Run) -> tuple[Run, Run]:
    """Splits the work between this process and a second one, which a small job does without.

    It depends on nothing but the run, so every computer makes the same bytes.
    """

    def work(item: Item) -> int:
        return _PAGE_WORK + face_of(item).html.count("<")

    ours = run.items
    theirs: list[Item] = []
    lead = sum(map(work, ours)) - _START_WORK
    if lead > _WORTH_SHARING:
        while len(ours) > 1 and work(ours[-1]) < lead:
            theirs.insert(0, ours.pop())
            lead -= 2 * work(theirs[0])
    return run.only(ours), run.only(theirs)
