"""Chooses what draws faces: WeasyPrint or, where Pango is missing, an installed browser.

The server imports this module, so neither engine is loaded until something is drawn.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from workshop.box.kit import Face
from workshop.print import preflight
from workshop.print.assets import Assets
from workshop.print.engines import chromium, second_core
from workshop.print.engines.drawn import Drawn
from workshop.print.engines.pango import has_pango
from workshop.print.sheets.sheet import Frame, Run, alone

PATIENCE = 120  # seconds, for all the browsers together
# Work is counted in HTML tags. A page of its own, and the second process's late start, each cost so many.
_PAGE_WORK, _START_WORK = 14, 800
_WORTH_SHARING = 2000


def can_make_pdf() -> bool:
    """Whether there is anything to try with. A browser may yet refuse."""
    return has_pango() or any(map(chromium.prints, chromium.installed()))


def draw(
    run: Run,
    assets: Assets,
    progress: Callable[[float], None] = lambda done: None,
    seconds: float = PATIENCE,
) -> list[tuple[Run, Drawn]]:
    """Draws each frame and text once, in one share of the run or two. Browsers may raise `NotPrinted`."""
    fonts = assets.fonts(preflight.characters(run.faces))
    if not has_pango():
        from workshop.print.engines import headless

        whole = replace(run, texts=list(dict.fromkeys(run.texts)))
        return [(whole, headless.draw(whole, assets, fonts, progress, seconds))]
    from workshop.print.engines import layout

    ours, theirs = _shares(run)
    if not theirs.faces:
        return [(ours, layout.draw(ours, assets, fonts, progress))]
    with second_core.started(partial(layout.draw, theirs, assets, fonts)) as result:
        return [(ours, layout.draw(ours, assets, fonts, progress)), (theirs, result())]


def _shares(run: Run) -> tuple[Run, Run]:
    """The work for this process and for a second one, which a small job does without.

    It depends on nothing but the run, so every computer makes the same bytes.
    """

    def work(item: Frame | Face) -> int:
        return _PAGE_WORK + (item.face if isinstance(item, Frame) else item).html.count("<")

    def share(items: list[Frame | Face]) -> Run:
        sheets = [alone(item) for item in items if isinstance(item, Frame)]
        return Run(run.title, run.paper, sheets, [item for item in items if isinstance(item, Face)])

    ours: list[Frame | Face] = [*run.frames, *dict.fromkeys(run.texts)]
    theirs: list[Frame | Face] = []
    lead = sum(map(work, ours)) - _START_WORK
    if lead > _WORTH_SHARING:
        while len(ours) > 1 and work(ours[-1]) < lead:
            theirs.insert(0, ours.pop())
            lead -= 2 * work(theirs[0])
    return share(ours), share(theirs)
