"""Draws faces with WeasyPrint. Importing this fails where Pango is missing."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from weasyprint import CSS, HTML
from weasyprint.images import SVGImage
from weasyprint.logger import PROGRESS_LOGGER
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from workshop.print.assets import Assets, font_files, font_rules, media_type
from workshop.print.forms import Forms, pages_as_forms
from workshop.print.markup import framed, page_rules
from workshop.print.preflight import Fault, overflows
from workshop.print.press import ICONS
from workshop.print.sheet import Run


class OwnFiles(URLFetcher):  # type: ignore[misc]
    """Serves our icons and fonts and nothing else, so no text can make the renderer read a file or a URL."""

    def __init__(self, assets: Assets, fonts: dict[str, bytes]) -> None:
        # The base class's handlers, for files and the network, are never set up.
        self._fail_on_errors = True
        self.assets = assets
        self.fonts = fonts

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        if url in self.fonts:
            return URLFetcherResponse(url, self.fonts[url])
        if not url.startswith(f"{ICONS}/"):
            raise FileNotFoundError(url)
        icon = self.assets.icon(url.removeprefix(f"{ICONS}/"))
        return URLFetcherResponse(url, icon, {"Content-Type": media_type(url)})


class _Icon:
    """An SVG image that is drawn once and then reused. WeasyPrint would draw it afresh at every use."""

    def __init__(self, image: SVGImage) -> None:
        self.image = image
        self.get_intrinsic_size = image.get_intrinsic_size
        self.forms: dict[tuple[int, float], str] = {}

    def draw(self, stream: Any, width: float, height: float, style: object) -> None:
        shape = round(height / width, 3)
        key = (id(stream._resources), shape)
        if key not in self.forms:
            form = stream.add_group(0, 0, 100, 100 * shape)
            del form.extra["Group"]  # printers turn transparency groups into pixels
            self.image.draw(form, 100, 100 * shape, style)
            self.forms[key] = form.id
        stream.transform(a=width / 100, d=width / 100)
        stream.draw_x_object(self.forms[key])


class _Images(dict[str, Any]):
    def __setitem__(self, url: str, image: Any) -> None:
        super().__setitem__(url, _Icon(image) if isinstance(image, SVGImage) else image)


@dataclass(frozen=True)
class Drawn:
    """A form for each frame, then for each page of each text. `lengths` counts each text's pages."""

    forms: Forms
    lengths: list[int]
    faults: list[Fault]


def draw(
    share: Run, assets: Assets, fonts: dict[int, bytes], progress: Callable[[float], None] | None = None
) -> Drawn:
    """Draws each of the run's frames and texts once."""
    font_config = FontConfiguration()
    try:
        return _draw(share, assets, fonts, font_config, progress or (lambda done: None))
    finally:
        font_config.__del__()  # removes its temporary files, which would otherwise wait for the collector


def _draw(
    share: Run, assets: Assets, fonts: dict[int, bytes], font_config: Any, progress: Callable[[float], None]
) -> Drawn:
    files = font_files(fonts, share.faces)
    urls = {(family, weight): f"font:{family}-{weight}" for family, weight in files}
    fetcher = OwnFiles(assets, {urls[style]: font for style, font in files.items()})
    images = _Images()
    frames = share.frames
    sizes = list(dict.fromkeys(frame.outer for frame in frames))
    rules = font_rules(urls) + page_rules(share.paper, sizes) + assets.css
    css = CSS(string=rules, url_fetcher=fetcher, font_config=font_config)

    def render(body: str) -> Any:
        html = HTML(string=f'<!doctype html><html lang="zh-Hant">{body}', url_fetcher=fetcher)
        return html.render(font_config=font_config, stylesheets=[css], cache=images)

    # In one document, frames that are alike share their computed styles.
    with _counting_pages(lambda page: progress(min(page / max(len(frames), 1), 1))):
        document = render(
            "".join(framed(frame, assets, f"sheet size-{sizes.index(frame.outer)}") for frame in frames)
        )
    pages = list(zip((frame.face for frame in frames), document.pages, strict=bool(frames)))
    lengths = []
    for text in share.texts:
        leaves = render(f'<div class="document numbered">{assets.html(text)}</div>').pages
        pages += [(text, leaf) for leaf in leaves]
        lengths.append(len(leaves))

    forms = []

    def take_forms(_: object, pdf: Any) -> None:
        forms.append(pages_as_forms(pdf))
        del pdf.objects[3:]  # all but the bare file, which WeasyPrint insists on writing

    document.copy([page for _, page in pages]).write_pdf(finisher=take_forms, full_fonts=True)
    return Drawn(forms[0], lengths, [fault for face, page in pages for fault in overflows(face, page)])


@contextmanager
def _counting_pages(reached: Callable[[int], None]) -> Iterator[None]:
    """WeasyPrint tells of its progress only in its log."""

    def listen(record: logging.LogRecord) -> bool:
        if str(record.msg).endswith("Page %d"):
            reached(int(record.getMessage().split()[-1]))
        return False

    PROGRESS_LOGGER.setLevel(logging.INFO)
    PROGRESS_LOGGER.addFilter(listen)
    try:
        yield
    finally:
        PROGRESS_LOGGER.removeFilter(listen)
        PROGRESS_LOGGER.setLevel(logging.NOTSET)
