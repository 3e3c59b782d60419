"""The screens' templates, without a server."""

from workshop.catalog import BOXES
from workshop.language import LANGUAGES
from workshop.web.live.pages import Pages

PAGES = {language: Pages(BOXES, language) for language in LANGUAGES}


def macros(language, folder, part):
    return PAGES[language].macros(folder, part)


def game_regions(language, scene, viewer):
    layout = PAGES[language].layout(scene.seating.game, scene.seating.mode)
    return layout.table(scene) | layout.seat(scene, viewer)
