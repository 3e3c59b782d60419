"""Puts an edition's names in place of the standard ones, in every translation that has any.

So a translation names a job, a card or a category exactly as the standard pack does, capitals included.
What people type is never searched.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from workshop.games.village.pack import categories_of, edition_of, standard_categories, standard_pack
from workshop.language import STANDARD_NAMES, WORDS, Renaming, Words, translations
from workshop.rules.text import Text
from workshop.rules.village.cards import CATEGORIES, JOBS, Edition, Pack

_OURS = ("village.", "pack.help.", "pack.village.")
# These credit the original game, or teach the real ideas behind it.
_KEPT = (
    *("village.edition.", "village.picture.", "village.kit.credit.", "village.face.credit"),
    *(f"village.concept.{idea}." for idea in (*CATEGORIES, "licences")),
)
_WITHOUT_SOURCE = "village.edition.without_source."
_EXAMPLES = 2  # projects that stand for a category with no sentence
_TUTORIALS_PROJECT = "mask_map"


@lru_cache(maxsize=128)
def renaming(pack: Pack) -> Renaming:
    if pack is standard_pack():
        return STANDARD_NAMES
    texts = _swapped(dict(_names(pack))) | {key: _as_it_is(text) for key, text in _own_texts(pack)}
    if _is_renamed(pack, _TUTORIALS_PROJECT):  # the standard prompt calls it a real project
        texts["village.tutorial.story.text"] = translations()["village.edition.story"]
    return Renaming(tuple(texts.items()), tuple(_icons(pack)))


def _is_renamed(pack: Pack, id: str) -> bool:
    return id in pack.card and pack.card[id].name != standard_pack().card[id].name


def _names(pack: Pack) -> Iterator[tuple[Text, Text]]:
    """Pairs each standard name with the pack's.

    One that stays is listed too, since it may hold a shorter one.
    """
    usual, title = translations(), edition_of(pack).name
    yield usual["village.name"], title
    if pack.edition and title != usual["village.name"]:
        yield usual["village.edition.short_name"], title
    for id, card in standard_pack().card.items():
        yield card.name, pack.card.get(id, card).name
    for category in categories_of(pack):
        yield (name := usual[f"village.category.{category.id}"]), category.name
        if category.id == "source" and category.name != name:
            for key in usual:
                if key.startswith(_WITHOUT_SOURCE) and key.endswith(".usual"):
                    yield usual[key], usual[key.removesuffix("usual") + "plain"]


def _swapped(names: Mapping[Text, Text]) -> dict[str, Text]:
    if all(usual == own for usual, own in names.items()):
        return {}
    zh = _swapper({usual.zh: _as_it_is(own).zh for usual, own in names.items()}, "{}")
    en = _swapper({usual.en: _as_it_is(own).en for usual, own in names.items()}, r"(?<!\w)(?:{})(?!\w)")
    return {
        key: new
        for key, text in translations().items()
        if key.startswith(_OURS) and not key.startswith(_KEPT)
        if (new := Text(zh(text.zh), en(text.en))) != text
    }


def _swapper(names: Mapping[str, str], pattern: str) -> Callable[[str], str]:
    """Returns a function that swaps names in one pass, so that a new name is never renamed again."""
    found = re.compile(pattern.format("|".join(map(re.escape, sorted(names, key=len, reverse=True)))))
    return lambda text: found.sub(lambda match: names[match[0]], text)


def _as_it_is(text: Text) -> Text:
    """Escapes the braces in a teacher's words, so that they are not read as blanks."""
    return Text(*(words.replace("{", "{{").replace("}", "}}") for words in (text.zh, text.en)))


def _in_both(say: Callable[[Words], str]) -> Text:
    return Text(say(WORDS["zh-Hant"]), say(WORDS["en"]))


def _own_texts(pack: Pack) -> Iterator[tuple[str, Text]]:
    """Yields an edition's texts for the credits and the slides, which need more than a new name."""
    usual = translations()
    if pack.edition:
        yield "village.edition.byline", _in_both(lambda words: _byline(edition_of(pack), words))
        yield "village.kit.credit.game", _in_both(lambda words: credit(edition_of(pack), words))
        yield "village.kit.credit.ours", usual["village.edition.ours"]
        yield "village.face.credit", usual["village.edition.foot"]
        yield "village.concept.licences.example", usual["village.edition.gpl"]
    for category in (each for each in pack.categories if each not in standard_categories()):
        names = [project.name for project in pack.projects if project.category == category.id]
        names = sorted(names, key=lambda name: len(name.en))[:_EXAMPLES]
        examples = Text(WORDS["zh-Hant"].join(names), WORDS["en"].join(names))
        yield "village.concept.kinds.title", usual["village.edition.kinds"]
        yield f"village.concept.kinds.{category.id}.name", category.name
        yield f"village.concept.kinds.{category.id}.text", category.about or examples


def _byline(edition: Edition, words: Words) -> str:
    maker = words("village.edition.by", author=edition.author) if edition.author else ""
    licence = words(f"licence.{edition.licence}.name") if edition.licence else ""
    return " · ".join(filter(None, (maker, licence))) or words("village.edition.byline")


def credit(edition: Edition, words: Words) -> str:
    """Words an edition's credit: whose it is, what others may do with it, and what it is based on."""
    opening = "village.edition.title_by" if edition.author else "village.edition.title"
    sentences = [words(opening, title=edition.name, author=edition.author)]
    if edition.licence:
        name, allows = (words(f"licence.{edition.licence}.{part}") for part in ("name", "allows"))
        sentences.append(words("village.edition.licence", licence=name, allows=allows))
    return (" " if words.language == "en" else "").join([*sentences, words("village.edition.based_on")])


def _icons(pack: Pack) -> Iterator[tuple[str, str]]:
    """Yields the icons that an edition replaces. A job's picture stands for its badge and for its alien."""
    if not pack.pictures:
        return
    from workshop.games.village import pictures  # finding the games loads none of `packs`

    ids = {category: pictures.of_category(category) for category in CATEGORIES}
    for name, id in (*ids.items(), *((name, job) for job in JOBS for name in (job, f"alien-{job}"))):
        if id in pack.picture:
            yield name, pictures.chosen_art(pack, id)
