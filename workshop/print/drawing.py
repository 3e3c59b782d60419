"""Gets a drawing of each of a run's faces: from the cache, or else from an engine."""

from collections.abc import Callable
from functools import partial

from workshop.print import preflight
from workshop.print.assets import Assets
from workshop.print.engines import engine_choice
from workshop.print.engines.drawn import Drawing, Drawn
from workshop.print.engines.fingerprints import Fingerprints
from workshop.print.face_cache import FaceCache
from workshop.print.sheets.sheet import Item, Run, face_of

Progress = Callable[[float], None]


def drawings(run: Run, assets: Assets, progress: Progress, cache: FaceCache | None) -> dict[Item, Drawing]:
    """Returns a drawing of each of a run's faces, refusing if anything would print wrongly.

    Private faces are drawn apart, since even the fonts of an entry tell which characters were used.
    """
    private = [item for item in run.items if not cache or face_of(item).private]
    share = 1 - len(private) / max(1, len(run.items))

    def between(start: float, end: float, done: float) -> None:
        progress(start + (end - start) * done)

    kept = through_cache(run, assets, partial(between, 0, share), cache) if cache else Drawn()
    fresh = engine_choice.draw(run.only(private), assets, partial(between, share, 1))
    preflight.refuse([*kept.faults, *fresh.faults])
    return kept.drawings | fresh.drawings


def through_cache(run: Run, assets: Assets, progress: Progress, cache: FaceCache) -> Drawn:
    """Returns the faces that are not private, drawing and caching those that the cache lacks."""
    prints = Fingerprints(assets, run.paper)
    keys = {item: prints.of(item) for item in run.items if not face_of(item).private}
    found = cache.find(prints.shared, keys.values())
    lacking = [item for item, key in keys.items() if key not in found]
    drawn = engine_choice.draw(run.only(lacking), assets, progress)
    new = {keys[item]: drawing for item, drawing in drawn.drawings.items()}
    cache.keep(prints.shared, new)
    found |= new
    return Drawn({item: found[key] for item, key in keys.items() if key in found}, drawn.faults)
