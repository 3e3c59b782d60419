"""A run as one self-contained page, which a browser prints at true size. It needs no Pango."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from markupsafe import Markup

from workshop.box.kit import Face
from workshop.print.assets import ICON_URL, Assets, font_files, font_rules, media_type
from workshop.print.markup import frame_style, framed, page_rules
from workshop.print.preflight import characters
from workshop.print.renderer import KitRenderer
from workshop.print.sheets.sheet import Placed, Run
from workshop.templating import TEMPLATES

SIGNATURE = '<meta name="generator" content="Workshop">'


def script(name: str) -> str:
    """Returns a print script's source, after that of the preflight that it calls."""
    folder = TEMPLATES / "static" / "print"
    return "".join((folder / each).read_text(encoding="utf-8") for each in ("preflight.js", name))


def policy(script: str) -> str:
    """Returns a security policy that lets a page run this script, and fetch nothing."""
    return (
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; base-uri 'none'; "
        f"form-action 'none'; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    )


_SCRIPT = script("page.js")
# The page carries this itself. A server must send it too, in place of the screens' policy.
POLICY = policy(_SCRIPT)


def make_html(run: Run, assets: Assets, renderer: KitRenderer) -> bytes:
    def place(placed: Placed) -> Markup:
        frame, x, y, turn = placed
        left, top = x - frame.outer.width / 2, y - frame.outer.height / 2
        # A transform keeps the fractions of a pixel that `left` and `top` would lose.
        transform = f"transform:translate({left:.3f}mm,{top:.3f}mm) rotate({turn}deg)"
        return Markup(framed(frame, assets, style=f"{transform};{frame_style(frame, assets)}"))

    sizes = list(dict.fromkeys(sheet.size for sheet in run.sheets))
    css = font_css(assets.fonts(characters(run.faces)), run.faces)
    css += page_rules(run.paper, sizes) + assets.css
    texts = [(text.id, Markup(assets.html(text))) for text in run.texts]
    head = Markup(f"{SIGNATURE}<style>{css}</style><script>{_SCRIPT}</script>")
    page = renderer.face("page", "print/page.html:page", renderer, run, sizes, place, texts, POLICY, head)
    return with_icons(page.html, assets)


def font_css(fonts: dict[int, bytes], faces: Iterable[Face]) -> str:
    files = font_files(fonts, faces)
    return font_rules({style: _data_url("font/ttf", font) for style, font in files.items()})


def with_icons(html: str, assets: Assets) -> bytes:
    icon = cache(lambda name: _data_url(media_type(name), assets.icon(name)))
    return ICON_URL.sub(lambda match: icon(match[1]), html).encode()


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"
