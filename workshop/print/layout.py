"""Draws faces with WeasyPrint. Importing this fails where Pango is missing."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from workshop.print import overflow
from workshop.print.assets import Assets, font_files, font_rules, media_type
from workshop.print.markup import framed, page_rules
from workshop.print.preflight import Fault
from workshop.print.press import ICONS
from workshop.print.sheet import Run

_BATCH = 8  # frames between one report of progress and the next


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


@dataclass(frozen=True)
class Drawn:
    """A PDF with a page for each frame, then each text's pages, which `lengths` counts.

    With any `faults`, the PDF is empty.
    """

    pdf: bytes
    lengths: list[int]
    faults: list[Fault]


def draw(
    share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None] | None = None
) -> Drawn:
    """Draws each of the run's frames and texts once."""
    drawn = _draw(share, assets, fonts, progress or (lambda done: None))
    gc.collect()  # only now does WeasyPrint delete its copies of the fonts, and an idle worker is killed
    return drawn


def _draw(share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None]) -> Drawn:
    files = font_files(fonts, share.faces)
    urls = {(family, weight): f"font:{family}-{weight}" for family, weight in files}
    fetcher = OwnFiles(assets, {urls[style]: font for style, font in files.items()})
    font_config = FontConfiguration()
    frames = share.frames
    sizes = list(dict.fromkeys(frame.outer for frame in frames))
    rules = font_rules(urls) + page_rules(share.paper, sizes) + assets.css + overflow.CSS
    css = CSS(string=rules, url_fetcher=fetcher, font_config=font_config)
    gauge = overflow.Gauge()
    images: dict[str, object] = {}

    def render(body: str) -> Any:
        html = HTML(string=f'<!doctype html><html lang="zh-Hant">{body}', url_fetcher=fetcher)
        return html.render(font_config=font_config, stylesheets=[css], cache=images)

    sheets = [
        gauge.frame(frame.face.id, framed(frame, assets, f"sheet size-{sizes.index(frame.outer)}"))
        for frame in frames
    ]
    batches = []
    for start in range(0, len(sheets), _BATCH):
        progress(start / len(sheets))
        batches.append(render("".join(sheets[start : start + _BATCH])))
    texts = [
        render(gauge.document(text.id, f'<div class="document numbered">{assets.html(text)}</div>'))
        for text in share.texts
    ]
    progress(1)

    documents = [*batches, *texts]
    pages = [page for document in documents for page in document.pages]
    if faults := list(gauge.faults(pages)):
        return Drawn(b"", [], faults)
    for page in pages:
        page.links.clear()  # they were only the gauge's
    # Written as one file, the pages share their fonts, which are already cut down.
    pdf = documents[0].copy(pages).write_pdf(full_fonts=True)
    return Drawn(pdf, [len(text.pages) for text in texts], [])
