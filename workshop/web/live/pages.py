"""Jinja for the three screens."""

from functools import cache, lru_cache
from typing import Any

import msgspec

from workshop.box import Boxes, Mode, Wording
from workshop.language import LANGUAGES, WORDS, Language
from workshop.lesson.players.avatars import AVATARS
from workshop.model import names
from workshop.short_names import shortened, width
from workshop.templating import environment, static_files
from workshop.web.live.layout import Layout, PaperLayout
from workshop.web.live.regions import place_region, placeholder
from workshop.web.projector.paging import page_of


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _game_files(game: str, *names: str) -> list[str]:
    """The addresses of those that this game has."""
    return [f"/static/{game}/{name}" for name in names if f"{game}/{name}" in static_files()]


class Pages:
    """The screens in one language."""

    def __init__(self, boxes: Boxes, language: Language) -> None:
        self._boxes, self._words = boxes, WORDS[language]
        self.macros = cache(self._macros)
        self.layout = cache(self._layout)
        self.wording = lru_cache(maxsize=32)(self._wording)
        self._jinja = environment(language, icons="/icons")
        self._jinja.filters["as_tuple"] = tuple
        self._jinja.filters["json"] = _as_json
        self._jinja.filters["in_full"] = names.on_the_list  # a player, for the console alone
        self._jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # for `tojson`
        self._jinja.globals.update(
            page_of=page_of,
            avatars=AVATARS,
            shortened=shortened,
            width=width,
            boxes=boxes,
            games=tuple(boxes),
            game_files=_game_files,
            languages=LANGUAGES,
            other_language=next(other for other in LANGUAGES if other != language),
            # In both, since such a browser may not manage the switch.
            too_old={each: WORDS[each]("browser.too_old") for each in LANGUAGES},
            region=place_region,
            placeholder=placeholder,
            macros=self.macros,
            wording=self.wording,
        )

    def render(self, template: str, /, **context: Any) -> str:
        return self._jinja.get_template(template).render(context)

    def _macros(self, folder: str, part: str) -> Any:
        """Those of templates/<folder>/<part>.html."""
        return self._jinja.get_template(f"{folder}/{part}.html").module

    def _wording(self, game: str, pack: object) -> Wording:
        return self._boxes[game].wording(pack, self._words)

    def _layout(self, game: str, mode: Mode) -> Layout:
        load = self._boxes[game].layout
        kind = load() if load and mode == "phones" else PaperLayout
        return kind(lambda part: self.macros(game, part))
