"""Turns template macros into faces, in a kit's language or languages."""

from functools import lru_cache

from jinja2 import Environment

from workshop.box.kit import Face
from workshop.language import STANDARD_NAMES, WORDS, Language, Renaming
from workshop.print.options import Options
from workshop.templating import environment

ICONS = "icon:"


@lru_cache(maxsize=8)
def _templates(language: Language, renaming: Renaming) -> Environment:
    return environment(language, ICONS, renaming)


class KitRenderer:
    """The `FaceMaker` for one set of options. `words` has one speaker for each language, Chinese first."""

    def __init__(self, options: Options, renaming: Renaming = STANDARD_NAMES) -> None:
        self.options, self.languages, self._renaming = options, options.languages, renaming
        self.words = [WORDS[language].renamed(renaming) for language in options.languages]

    def say(self, key: str, /, **details: object) -> str:
        """Words a short phrase in each language, on one line."""
        return " ".join(dict.fromkeys(self.each(key, **details)))

    def each(self, key: str, /, **details: object) -> list[str]:
        return [words(key, **details) for words in self.words]

    def face(
        self,
        id: str,
        macro: str,
        *arguments: object,
        ground: str = "white",
        language: Language | None = None,
        private: bool = False,
    ) -> Face:
        template, name = macro.split(":")

        def draw() -> str:
            templates = _templates(language or self.options.languages[0], self._renaming)
            return str(getattr(templates.get_template(template).module, name)(*arguments))

        return Face(id, draw, ground, private)
