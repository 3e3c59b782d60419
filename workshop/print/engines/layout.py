"""Draws faces with WeasyPrint. Importing this fails where Pango is missing."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, count, groupby

from weasyprint import CSS, HTML, Document, Page
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from workshop.box.kit import Face
from workshop.print.assets import Assets, font_files, font_rules, media_type
from workshop.print.engines import overflow
from workshop.print.engines.drawn import Drawing, Drawn
from workshop.print.engines.overflow import OverflowCheck
from workshop.print.markup import end_mark, frame_style, framed, page_rules
from workshop.print.preflight import Fault
from workshop.print.renderer import ICONS
from workshop.print.sheets.sheet import Run
from workshop.print.sheets.stacking import Block

# Follows the last frame. With no page to go to, what spills from a positioned box would be lost unseen.
_SPARE_PAGE = '<div class="sheet"></div>'
_PIXELS_PER_MM = 96 / 25.4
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


def draw(share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None]) -> Drawn:
    """Draws each of the run's frames and texts once. The drawings are in the order of its items."""
    rules, frames = _frames(share, assets)
    render = _renderer(rules, assets, font_files(fonts, share.faces))
    with _counting_pages(lambda pages: progress(min(pages / len(share.items), 1))):
        sheets = render("".join(frame.html for frame in frames) + _SPARE_PAGE)
        faults = list(_frame_faults(frames, sheets.pages, render))
        laid_out = [([page], 0.0) for page in sheets.pages[:-1]]
        for check, own, end in _texts(share.texts, assets, render):
            laid_out.append((own, end))
            faults += (fault for page in own for fault in check.overflows(page))
    if faults:
        return Drawn({}, faults)

    pages = [page for own, _ in laid_out for page in own]
    for page in pages:
        page.links.clear()  # they were only for the checks
    # Written as one file, the pages share their fonts, which are already cut down.
    pdf = sheets.copy(pages).write_pdf(full_fonts=True)
    firsts = accumulate((len(own) for own, _ in laid_out), initial=0)
    drawings = (
        Drawing(pdf, first, len(own), end) for first, (own, end) in zip(firsts, laid_out, strict=False)
    )
    return Drawn(dict(zip(share.items, drawings, strict=True)))


def _texts(
    texts: Sequence[Face], assets: Assets, render: _Render
) -> Iterator[tuple[OverflowCheck, list[Page], float]]:
    """Lays out texts, yielding each one's pages and where a block ends.

    One with page numbers goes by itself.
    """
    for are_blocks, group in groupby(texts, lambda text: isinstance(text, Block)):
        if are_blocks:
            yield from _blocks(list(group), assets, render)
        else:
            for text in group:
                check = OverflowCheck(text.id, f'<div class="document numbered">{assets.html(text)}</div>')
                yield check, render(check.html).pages, 0


def _blocks(
    blocks: Sequence[Face], assets: Assets, render: _Render
) -> Iterator[tuple[OverflowCheck, list[Page], float]]:
    checks = [
        OverflowCheck(
            block.id, f'<div class="document">{assets.html(block)}{end_mark(f"end-{number}")}</div>', number
        )
        for number, block in enumerate(blocks)
    ]
    pages = iter(render("".join(check.html for check in checks)).pages)
    for number, check in enumerate(checks):
        own = [next(pages)]
        while not (end := own[-1].anchors.get(f"end-{number}")):
            own.append(next(pages))
        yield check, own, end[1] / _PIXELS_PER_MM


def _frames(share: Run, assets: Assets) -> tuple[str, list[OverflowCheck]]:
    """Returns CSS and HTML that make each frame a page. Like frames share a class, and are styled once."""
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
    """Returns a function that lays out HTML, sharing one stylesheet and one copy of each font and image."""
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
    """Yields the frames' overflows.

    Each frame has one page. What spills from it lands on the next frame's, or on a new one.
    """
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
def _counting_pages(reached: Callable[[int], None]) -> Iterator[None]:
    """Calls `reached` for each page that WeasyPrint lays out, by listening to its progress logger."""
    logger, pages = logging.getLogger("weasyprint.progress"), count(1)

    def listen(record: logging.LogRecord) -> bool:
        if "Page" in record.msg:
            reached(next(pages))
        return False  # it goes no further, into the server's log

    logger.setLevel(logging.INFO)
    logger.addFilter(listen)
    try:
        yield
    finally:
        logger.removeFilter(listen)
        logger.setLevel(logging.NOTSET)
