"""The two languages, and the translations: the shared ones in content/translations, and each game's."""

import locale
import os
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct

from workshop.rules.refusal import Refused
from workshop.rules.text import Text

Language = Literal["zh-Hant", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Text]]:
    for name, value in table.items():
        if isinstance(value.get("en"), str):
            yield prefix + name, Text(**value)
        else:
            yield from _entries(value, f"{prefix}{name}.")


def translation_files() -> list[Path]:
    found = Path(str(files("workshop.content"))).glob("**/translations/*.toml")
    return [file for file in found if not file.name.startswith(".")]  # macOS leaves files of its own


@cache
def translations() -> dict[str, Text]:
    return {
        key: text
        for file in translation_files()
        for key, text in _entries(tomllib.loads(file.read_text(encoding="utf-8")))
    }


class _Blank:
    """Any value, which can also fill `{n:card|cards}`."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __format__(self, spec: str) -> str:
        one, bar, many = spec.partition("|")
        if not bar:
            return format(self.value, spec)
        return one if self.value in (1, "1") else many


class Renaming(Struct, frozen=True, cache_hash=True):
    """What an edition puts in place of standard translations, by their keys, and of icons, by their names."""

    texts: tuple[tuple[str, Text], ...] = ()
    icons: tuple[tuple[str, str], ...] = ()


STANDARD_NAMES = Renaming()


class Words:
    """Says things in one language: `words("common.table", n=5)`.

    In a translation, `{n:card|cards}` picks the word that agrees with n: the first for 1, else the second.
    A detail may be a `Text`, or a list of things to name in a row.
    """

    def __init__(self, language: Language, renaming: Renaming = STANDARD_NAMES) -> None:
        self.language, self.renaming = language, renaming

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {key: self.of(text) for key, text in (*translations().items(), *self.renaming.texts)}

    def renamed(self, renaming: Renaming) -> "Words":
        """Returns the same language, with these names in place of any that it had."""
        return WORDS[self.language] if renaming == STANDARD_NAMES else _renamed(self.language, renaming)

    def renames(self, key: str) -> bool:
        return key in dict(self.renaming.texts)

    def __call__(self, key: str, /, **details: object) -> str:
        text = self._texts[key]
        if "{" not in text and "}" not in text:
            return text
        return text.format_map({name: _Blank(self._said(value)) for name, value in details.items()})

    def knows(self, key: str) -> bool:
        return key in self._texts

    def of(self, text: Text) -> str:
        return text.en if self.language == "en" else text.zh

    def join(self, items: Iterable[object]) -> str:
        return self("common.comma").join(str(self._said(item)) for item in items)

    def refusal(self, refused: Refused) -> str:
        return self(refused.reason, **refused.details)

    def _said(self, value: object) -> object:
        if isinstance(value, Text):
            return self.of(value)
        return self.join(value) if isinstance(value, list | tuple) else value


WORDS: dict[Language, Words] = {language: Words(language) for language in LANGUAGES}


@lru_cache(maxsize=64)
def _renamed(language: Language, renaming: Renaming) -> Words:
    return Words(language, renaming)


def in_both(refused: Refused) -> Text:
    """Words a refusal in both languages, as a detail of another refusal that says where it was met."""
    return Text(WORDS["zh-Hant"].refusal(refused), WORDS["en"].refusal(refused))


def system_language() -> Language:
    """Returns the command line's language.

    Windows names it in the locale, other systems in the environment.
    """
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "zh-Hant" if name.lower().startswith(("zh", "chinese")) else "en"
