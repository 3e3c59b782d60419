"""Jinja for the three screens."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import Any

import msgspec

from workshop.box import Boxes, Mode, Wording, renaming_of
from workshop.box.layout import Layout, Macros
from workshop.box.regions import GAME, Regions, placeholder
from workshop.box.scene import TableScene, Viewer
from workshop.language import LANGUAGES, STANDARD_NAMES, WORDS, Language, Renaming, translations
from workshop.lesson.players.avatars import AVATARS
from workshop.model import names
from workshop.short_names import shortened, width
from workshop.templating import environment, static_files
from workshop.web.contexts import Context
from workshop.web.live.regions import place_region, regions_of
from workshop.web.projector.paging import page_of
from workshop.web.urls import on, urls


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _game_files(game: str, *names: str) -> list[str]:
    """Returns the addresses of those of these static files that the game has."""
    return [urls.static(f"{game}/{name}") for name in names if f"{game}/{name}" in static_files()]


def _for_the_room(key: str, on_a_call: bool) -> str:
    """Picks a sentence's key: `<key>_on_a_call`, if players are on one and the sentence differs there."""
    return variant if on_a_call and (variant := f"{key}_on_a_call") in translations() else key


class PaperLayout(Layout):
    """A paper table's layout. Its entries are few, so the console's template makes its own regions."""

    def __init__(self, macros: Macros) -> None:
        self._screen = macros("paper").screen

    def table(self, scene: TableScene) -> Regions:
        return {}

    def seat(self, scene: TableScene, viewer: Viewer) -> Regions:
        return regions_of(GAME, partial(self._screen, scene, viewer))


class Pages:
    """The screens in one language, and with one edition's names."""

    def __init__(self, boxes: Boxes, language: Language, renaming: Renaming = STANDARD_NAMES) -> None:
        self._boxes, self.words = boxes, WORDS[language].renamed(renaming)
        self._editions = lru_cache(maxsize=16)(partial(Pages, boxes, language))
        self.macros = cache(self._macros)
        self.layout = cache(self._layout)
        self.wording = lru_cache(maxsize=32)(self._wording)
        self._jinja = environment(language, "/icons", renaming)
        self._jinja.filters["as_tuple"] = tuple
        self._jinja.filters["on"] = on
        self._jinja.filters["json"] = _as_json
        self._jinja.filters["in_full"] = names.on_the_list  # a player, for the console alone
        self._jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # for `tojson`
        self._jinja.globals.update(
            page_of=page_of,
            avatars=AVATARS,
            shortened=shortened,
            width=width,
            boxes=boxes,
            urls=urls,
            games=tuple(boxes),
            for_the_room=_for_the_room,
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

    def of(self, packs: Mapping[str, Any]) -> "Pages":
        """Returns the screens for a room that plays with these packs."""
        renaming = renaming_of(self._boxes, packs)
        return self if renaming == self.words.renaming else self._editions(renaming)

    def render(self, template: str, *contexts: Context) -> str:
        variables = {name: value for context in contexts for name, value in vars(context).items()}
        return self._jinja.get_template(template).render(variables)

    def _macros(self, folder: str, part: str) -> Any:
        """Returns the macros of templates/<folder>/<part>.html."""
        return self._jinja.get_template(f"{folder}/{part}.html").module

    def _wording(self, game: str, pack: object) -> Wording:
        return self._boxes[game].wording(pack, self.words)

    def _layout(self, game: str, mode: Mode) -> Layout:
        load = self._boxes[game].layout
        kind = load() if load and mode == "phones" else PaperLayout
        return kind(lambda part: self.macros(game, part))
