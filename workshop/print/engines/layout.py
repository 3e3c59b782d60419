"""Draws faces with WeasyPrint. Importing this fails where Pango is missing."""

import gc
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from weasyprint import CSS, HTML, Document, Page
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from workshop.print.assets import Assets, font_files, font_rules, media_type
from workshop.print.engines import overflow
from workshop.print.engines.drawn import Drawn
from workshop.print.engines.overflow import OverflowCheck
from workshop.print.markup import frame_style, framed, page_rules
from workshop.print.preflight import Fault
from workshop.print.renderer import ICONS
from workshop.print.sheets.sheet import Run

# Follows the last frame. With no page to go to, what spills from a positioned box would be lost unseen.
_SPARE_PAGE = '<div class="sheet"></div>'
_Render = Callable[[str], Document]


class OwnFiles(URLFetcher):  # type: ignore[misc]
    """Serves our icons and fonts and nothing else, so no text can make the renderer read a file or a URL."""

    def __init__(self, assets: Assets, fonts: dict[str, bytes]) -> None:
        super().__init__(allowed_protocols=(), fail_on_errors=True)
        self.assets = assets
        self.fonts = fonts

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        if url in self.fonts:
            return URLFetcherResponse(url, self.fonts[url])
        if not url.startswith(f"{ICONS}/"):
            raise FileNotFoundError(url)
        icon = self.assets.icon(url.removeprefix(f"{ICONS}/"))
        return URLFetcherResponse(url, icon, {"Content-Type": media_type(url)})


def draw(
    share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None] | None = None
) -> Drawn:
    """Draws each of the run's frames and texts once."""
    drawn = _draw(share, assets, fonts, progress or (lambda done: None))
    gc.collect()  # only now does WeasyPrint delete its copies of the fonts, and an idle worker is killed
    return drawn


def _draw(share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None]) -> Drawn:
    rules, frames = _frames(share, assets)
    render = _renderer(rules, assets, font_files(fonts, share.faces))
    with _counting_steps(lambda steps: progress(min(steps / (len(frames) + 1), 1))):
        sheets = render("".join(frame.html for frame in frames) + _SPARE_PAGE)
    pages = sheets.pages[:-1]
    faults = list(_frame_faults(frames, sheets.pages, render))
    lengths = []
    for text in share.texts:
        check = OverflowCheck(text.id, f'<div class="document numbered">{assets.html(text)}</div>')
        document = render(check.html)
        pages += document.pages
        faults += (fault for page in document.pages for fault in check.overflows(page))
        lengths.append(len(document.pages))
    if faults:
        return Drawn(b"", [], faults)

    for page in pages:
        page.links.clear()  # they were only for the checks
    # Written as one file, the pages share their fonts, which are already cut down.
    return Drawn(sheets.copy(pages).write_pdf(full_fonts=True), lengths, [])


def _frames(share: Run, assets: Assets) -> tuple[str, list[OverflowCheck]]:
    """CSS and HTML that make each frame a page. With no style of their own, like frames are styled once."""
    sizes = list(dict.fromkeys(frame.outer for frame in share.frames))
    looks: dict[str, int] = {}
    frames = []
    for number, frame in enumerate(share.frames):
        look = looks.setdefault(frame_style(frame, assets), len(looks))
        html = framed(frame, assets, f"sheet size-{sizes.index(frame.outer)} look-{look}")
        frames.append(OverflowCheck(frame.face.id, html, number))
    rules = "".join(f".look-{look} {{ {style} }}\n" for style, look in looks.items())
    return page_rules(share.paper, sizes) + rules, frames


def _renderer(rules: str, assets: Assets, files: dict[tuple[str, int], bytes]) -> _Render:
    """All that it lays out shares one stylesheet, and one copy of each font and picture."""
    urls = {(family, weight): f"font:{family}-{weight}" for family, weight in files}
    fetcher = OwnFiles(assets, {urls[style]: font for style, font in files.items()})
    font_config = FontConfiguration()
    rules = font_rules(urls) + rules + assets.css + overflow.CSS
    css = CSS(string=rules, url_fetcher=fetcher, font_config=font_config)
    images: dict[str, object] = {}

    def render(body: str) -> Document:
        html = HTML(string=f'<!doctype html><html lang="zh-Hant">{body}', url_fetcher=fetcher)
        return html.render(font_config=font_config, stylesheets=[css], cache=images)

    return render


def _frame_faults(frames: Sequence[OverflowCheck], pages: Sequence[Page], render: _Render) -> Iterator[Fault]:
    """Each frame has one page. What spills from it lands on the next frame's, or on a new one."""
    if len(pages) == len(frames) + 1:
        for frame, page in zip(frames, pages, strict=False):
            yield from frame.overflows(page)
            yield from frame.strays(other for other in pages if other is not page)
    elif len(frames) == 1:
        yield from frames[0].overflows(pages[0])
        yield from frames[0].strays(pages[1:]) or [frames[0].fault()]
    else:
        # Only alone does a frame show whether the new pages are its own.
        for frame in frames:
            yield from _frame_faults([frame], render(frame.html + _SPARE_PAGE).pages, render)


@contextmanager
def _counting_steps(reached: Callable[[int], None]) -> Iterator[None]:
    """WeasyPrint reports its progress to this logger: a few steps to begin, and then one for each page."""
    logger, steps = logging.getLogger("weasyprint.progress"), count()

    def listen(record: logging.LogRecord) -> bool:
        reached(next(steps))
        return False  # it goes no further, into the server's log

    logger.setLevel(logging.INFO)
    logger.addFilter(listen)
    try:
        yield
    finally:
        logger.removeFilter(listen)
        logger.setLevel(logging.NOTSET)
