"""Lays out faces with WeasyPrint. Importing this fails where Pango is missing."""

from collections.abc import Sequence
from typing import Any

from weasyprint import CSS, HTML
from weasyprint.images import SVGImage
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from workshop.print.assets import Assets, font_rules
from workshop.print.kit import Face, Size
from workshop.print.markup import framed, page_rules
from workshop.print.preflight import characters
from workshop.print.press import ICONS
from workshop.print.sheet import Frame, Run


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
        return URLFetcherResponse(url, icon, {"Content-Type": "image/svg+xml"})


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


class Typesetter:
    """Shares one stylesheet, one pair of fonts and the icons among all of a run's faces."""

    def __init__(self, run: Run, assets: Assets) -> None:
        self.assets = assets
        fonts = assets.fonts(characters(run.faces))
        urls = {weight: f"font:{weight}" for weight in fonts}
        self.fetcher = OwnFiles(assets, {urls[weight]: font for weight, font in fonts.items()})
        self.fonts = FontConfiguration()
        self.images = _Images()
        self.sizes: list[Size] = list(dict.fromkeys(frame.outer for frame in run.frames))
        css = font_rules(urls) + page_rules(run.paper, self.sizes) + assets.css
        self.css = CSS(string=css, url_fetcher=self.fetcher, font_config=self.fonts)

    def frames(self, frames: Sequence[Frame]) -> Any:
        """A WeasyPrint document with one page for each frame."""
        return self._render(
            "".join(
                f'<div class="sheet size-{self.sizes.index(frame.outer)}">{framed(frame, self.assets)}</div>'
                for frame in frames
            )
        )

    def text(self, face: Face) -> Any:
        return self._render(f'<div class="document numbered">{self.assets.html(face)}</div>')

    def _render(self, body: str) -> Any:
        html = HTML(string=f'<!doctype html><html lang="zh-Hant">{body}', url_fetcher=self.fetcher)
        return html.render(font_config=self.fonts, stylesheets=[self.css], cache=self.images)
