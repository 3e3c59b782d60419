"""A kit's stylesheet, icons and fonts, in colour or in greys that save ink."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from string import printable

from workshop.box.kit import Face
from workshop.packs import images
from workshop.print.fonts import emoji, typesetting
from workshop.print.fonts.font_files import REGULAR, WEIGHTS, own
from workshop.print.renderer import ICONS
from workshop.templating import icon_files, static_files

ICON_URL = re.compile(f'(?:(?<=src=")|(?<=href=")){ICONS}/([^"]*)')

_HEX = re.compile(r"#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")
_DECLARATION = re.compile(r"([\w-]+)\s*:[^;{}]*(?=[;}])")
_PAINT = re.compile(r'\b(fill|stroke)="#\w+"')
_ALWAYS = "•◦▪〓"  # bullets, and what holds an emoji's place


def _text(name: str) -> str:
    return static_files()[name].read_text(encoding="utf-8")


@cache
def _theme() -> dict[str, str]:
    return dict(re.findall(r"--([\w-]+):\s*([^;]+);", _text("theme.css")))


def has_icon(file_name: str) -> bool:
    return file_name in icon_files()


def _grey(role: str, colour: str) -> str:
    """Turns a colour grey.

    Text and outlines go dark and surfaces pale, so light text on the night sky stays readable.
    """
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    light = round(0.3 * red + 0.59 * green + 0.11 * blue)
    if role == "color":
        light = light if light < 110 else 0
    elif colour == _theme()["ink"] and not role.startswith("background"):
        light = 0
    elif colour in (_theme()["night"], _theme()["dusk"]) and role.startswith(("background", "fill")):
        light = 255
    elif role.startswith(("border", "stroke", "outline")):
        light = min(light, 190)
    elif light > 220:
        light = 255
    elif light > 110 or role.startswith("background"):
        light = 255 - (255 - light) // 3
    return f"#{light:02x}{light:02x}{light:02x}"


class Assets:
    def __init__(self, stylesheets: Sequence[str], greyscale: bool, own: images.Images | None = None) -> None:
        self.greyscale, self.own_images = greyscale, own or {}
        css = "\n".join(map(_text, ("theme.css", "print/kit.css", *stylesheets)))
        # Filling in the theme here lets greys be chosen by use, and spares WeasyPrint a slow path.
        css = re.sub(r":root\s*{[^}]*}|/\*.*?\*/", "", css, flags=re.DOTALL)
        values = {**_theme(), "font": "Kit"}
        css = re.sub(r"var\(--([\w-]+)\)", lambda match: values.get(match[1], match[0]), css)
        self.css = self._tinted(_DECLARATION, css)

    def html(self, face: Face) -> str:
        return self._tinted(_PAINT, typesetting.typeset(face.html))

    def ground(self, face: Face) -> str:
        colour = _theme().get(face.ground, face.ground)
        return _HEX.sub(lambda match: _grey("background", match[0]), colour) if self.greyscale else colour

    def icon(self, file_name: str) -> bytes:
        if emoji.FILE_NAME.fullmatch(file_name):
            return emoji.png(file_name, self.greyscale)
        if image := self.own_images.get(file_name):
            return images.in_grey(image) if self.greyscale else image
        if not has_icon(file_name):
            raise FileNotFoundError(file_name)
        return self._tinted(_PAINT, icon_files()[file_name].read_text(encoding="utf-8")).encode()

    def fonts(self, characters: Iterable[str]) -> dict[int, bytes]:
        """Returns the kit's fonts by weight, with only these characters so that they load quickly."""
        wanted = {*characters, *self.css, *printable, *_ALWAYS}
        return {weight: own(weight).unshaped_subset(wanted) for weight in WEIGHTS}

    def _tinted(self, uses: re.Pattern[str], text: str) -> str:
        if not self.greyscale:
            return text
        return uses.sub(lambda use: _HEX.sub(lambda colour: _grey(use[1], colour[0]), use[0]), text)


def media_type(file_name: str) -> str:
    return {"png": "image/png", "webp": images.MEDIA_TYPE}.get(file_name.rpartition(".")[2], "image/svg+xml")


def font_files(kit: dict[int, bytes], faces: Iterable[Face]) -> dict[tuple[str, int], bytes]:
    """Returns font files by family and weight: the kit's own, and what these faces borrow of the laptop's."""
    files = {("Kit", weight): font for weight, font in kit.items()}
    for family, letters in typesetting.letters(face.html for face in faces).items():
        if (family.name, REGULAR) not in files:
            files.update({(family.name, weight): family.at(weight).subset(letters) for weight in WEIGHTS})
    return files


def font_rules(urls: dict[tuple[str, int], str]) -> str:
    return "".join(
        f'@font-face {{ font-family: {family}; font-weight: {weight}; src: url("{url}"); }}\n'
        for (family, weight), url in urls.items()
    )
